"""A real SMTP server on loopback."""

from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.ports import reserve_port


class Mailbox:
    def __init__(self):
        self.received, self.refusals = [], []

    async def handle_DATA(self, server, session, envelope):
        if self.refusals:
            return self.refusals.pop(0)
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def mail_server(mailbox=Mailbox):
    server = Controller(mailbox(), "127.0.0.1", reserve_port(), server_hostname="localhost", ready_timeout=60)
    server.start()
    try:
        yield server
    finally:
        server.stop()
