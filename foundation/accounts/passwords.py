"""New passwords, and the links with which stewards let a player choose one without any e-mail."""

from collections.abc import Callable, Iterable
from typing import Final

from django.core.exceptions import PermissionDenied
from django.db import transaction

from foundation.accounts import mail
from foundation.accounts.actors import Actor, require_steward, require_user
from foundation.accounts.models import EmailLink, PasswordLink, User
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import lock_row
from foundation.throttles.counting import spend
from foundation.throttles.limits import PASSWORD_LINKS

# Each names what an account may do and others may not, as in "ada may …". Apps add these beside their routes.
POWERS: Final[list[Callable[[User], Iterable[str]]]] = []


@transaction.atomic
def save_new_password(user: User, verb: str) -> None:
    """Of a user whose `set_password` has been called, which is too slow to hold a lock for.

    It ends all that whoever knew the old one may have left behind. Django ends the other sessions.
    """
    hashed = user.password
    lock_row(user)
    if user.has_usable_password():
        user.api_tokens.all().delete()
        EmailLink.objects.filter(user=user).delete()
    else:
        verb = "set a password"
    PasswordLink.objects.filter(user=user).delete()
    user.password = hashed
    user.save(update_fields=["password"])
    audit(user, verb, user)
    mail.send("password_changed", user.email, user=user)


def objection(user: User, steward: User) -> str:
    """Why the steward may not make a link for this account, if so. Whoever makes one could use it."""
    if not (steward.is_active and steward.resets_passwords):
        return "Only the site's owner and its stewards may make a password link."
    if user == steward:
        return "Change your own password on your account's page."
    if user.is_superuser:
        return "The owner's password is reset on the site's machine, with “cardsite changepassword”."
    if not user.is_active:
        return f"{user} is suspended."
    if steward.is_superuser:
        return ""
    if user.is_steward:
        return f"{user} is a steward too, so only the site's owner may make the link."
    if greater := sorted(_powers_of(user) - _powers_of(steward)):
        return f"{user} may {greater[0]} and you may not, so ask the site's owner to make the link."
    return ""


def may_make_link(user: User | None, by: Actor) -> bool:
    return user is not None and isinstance(by, User) and not (user.is_sample or objection(user, by))


def _powers_of(user: User) -> set[str]:
    of_the_site = {"import cards": user.edits_cards, "publish rulings": user.judges_rules}
    return {power for power, has in of_the_site.items() if has}.union(*(hook(user) for hook in POWERS))


@transaction.atomic
def issue_link(*, user: User, by: Actor) -> tuple[PasswordLink, str]:
    """The old password holds until the link is used."""
    require_steward(by)
    steward = require_user(by)
    lock_row(user)
    if reason := objection(user, steward):
        raise Refused(reason)
    if not steward.is_superuser:
        spend(PASSWORD_LINKS, steward.pk)
    PasswordLink.objects.filter(user=user).delete()
    link = PasswordLink(user=user, issued_by=steward)
    secret = link.issue()
    audit(by, "made a password link", user)
    mail.send("password_link", user.email, user=user, steward=steward)
    return link, secret


def open_link(**where: object) -> PasswordLink | None:
    """It holds only for as long as its maker could make it again."""
    link = PasswordLink.objects.select_related("user", "issued_by").filter(**where).first()
    return None if link is None or link.has_expired or objection(link.user, link.issued_by) else link


def use_link(*, link: PasswordLink, password: str) -> User:
    link.user.set_password(password)
    with transaction.atomic():
        lock_row(User(pk=link.user_id))
        if open_link(digest=link.digest) is None:
            raise Refused("This link has been used or replaced, or is too old.")
        save_new_password(link.user, "chose a new password with the link")
    return link.user


@transaction.atomic
def cancel_link(*, user: User, by: Actor) -> None:
    if by != user:
        require_steward(by)
        if reason := objection(user, require_user(by)):
            raise PermissionDenied(reason)
    if PasswordLink.objects.filter(user=user).delete()[0]:
        audit(by, "cancelled the password link", user)
