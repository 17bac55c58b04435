"""An account's e-mail address. Several accounts may share one, so nothing tells whether one is in use."""

from django.conf import settings
from django.db import transaction

from foundation.accounts import mail
from foundation.accounts.actors import Actor, require_user
from foundation.accounts.models import EmailLink
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import lock_row
from foundation.throttles.counting import spend
from foundation.throttles.limits import CONFIRMATION_MAILS, CONFIRMATIONS


@transaction.atomic
def propose(*, email: str, by: Actor) -> None:
    """The present address holds until the new one is confirmed."""
    user, email = require_user(by), email.lower()
    if not settings.SENDS_EMAIL:
        raise Refused("This site sends no e-mail.")
    lock_row(user)
    spend(CONFIRMATIONS, user.pk)
    spend(CONFIRMATION_MAILS, email)
    EmailLink.objects.filter(user=user).delete()
    secret = EmailLink(user=user, email=email).issue()
    audit(by, "asked to confirm an e-mail address", user)
    mail.send("confirm_address", email, user=user, secret=secret, days=EmailLink.lifetime.days)


def link_of(actor: Actor, secret: str | None = None) -> EmailLink | None:
    """Only its own account can use one, or whoever got the mail for a mistyped address could take it over."""
    links = EmailLink.objects.filter(user=require_user(actor))
    link = (links if secret is None else links.filter(digest=EmailLink.digest_of(secret))).first()
    return None if link is None or link.has_expired else link


@transaction.atomic
def confirm(*, secret: str, by: Actor) -> None:
    lock_row(require_user(by))
    link = link_of(by, secret)
    if link is None:
        raise Refused("This link has been used or replaced, or is too old.")
    _replace(link.email, "confirmed an e-mail address", by)


@transaction.atomic
def remove(*, by: Actor) -> None:
    lock_row(require_user(by))
    _replace("", "removed the e-mail address", by)


def _replace(email: str, verb: str, by: Actor) -> None:
    user = require_user(by)
    if user.email != email:
        mail.send("address_changed", user.email, user=user)
    user.email = email
    user.save(update_fields=["email"])
    EmailLink.objects.filter(user=user).delete()
    audit(by, verb, user)
