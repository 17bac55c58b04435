"""E-mail leaves from a thread of its own, so that no page waits for the mail server or fails with it.

It is no job, as its links would then be stored, and a slow server would hold up a worker. So what is unsent
when the process stops is lost; each message can be asked for again.
"""

import logging
import smtplib
import threading
import time
from functools import partial
from queue import Full, Queue
from typing import Final

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction
from django.template.loader import render_to_string

log = logging.getLogger(__name__)

PAUSES: Final = (5, 30, 120)  # seconds, before each further try

outbox: Final[Queue[EmailMessage]] = Queue(maxsize=5_000)
_sender_lock: Final = threading.Lock()  # held for good by the one thread that sends


def send(template: str, to: str, **context: object) -> None:
    """Once the transaction is committed. The template's first line is the subject."""
    if not (settings.SENDS_EMAIL and to):
        return
    # Never the request's own address, which whoever sends the request can choose.
    text = render_to_string(f"accounts/mail/{template}.txt", {**context, "site": settings.SITE_URL})
    subject, _, body = text.strip().partition("\n")
    message = EmailMessage(subject, body.lstrip(), to=[to], headers={"Auto-Submitted": "auto-generated"})
    message.connection = get_connection()
    transaction.on_commit(partial(_post, message))


def _post(message: EmailMessage) -> None:
    try:
        outbox.put_nowait(message)
    except Full:
        log.error("An e-mail was dropped, as %s are waiting for the mail server", outbox.maxsize)
    if _sender_lock.acquire(blocking=False):
        threading.Thread(target=_keep_sending, name="mail", daemon=True).start()


def _keep_sending() -> None:
    while True:
        _deliver(outbox.get())
        outbox.task_done()


def _deliver(message: EmailMessage) -> None:
    for pause in (*PAUSES, None):
        try:
            message.send()
        except Exception as error:  # whatever is wrong with this one, the thread must live to send the next
            if pause is None or not _may_pass(error):
                log.error("The e-mail “%s” could not be sent: %r", message.subject, error)
                return
            time.sleep(pause)
        else:
            return


def _may_pass(error: Exception) -> bool:
    """Whether it is the server's trouble. One that turns a recipient away must not hold up the others."""
    if isinstance(error, smtplib.SMTPResponseException):
        return error.smtp_code < 500
    return isinstance(error, OSError) and not isinstance(error, smtplib.SMTPRecipientsRefused)
