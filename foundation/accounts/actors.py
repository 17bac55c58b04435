"""Whoever reads or changes something: a user, a visitor, or the system itself."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied

from foundation.accounts.models import User


class System:
    """Commands and the scheduler, which act with the host's authority."""


class Visitor(AnonymousUser):
    """Somebody without an account, whose browser's session holds the key to what they have made."""

    def __init__(self, key: str, links: Sequence[str] = ()) -> None:
        self.key = key
        self.links = links


SYSTEM: Final = System()
Actor: TypeAlias = User | AnonymousUser | System


def user_of(actor: Actor) -> User | None:
    return actor if isinstance(actor, User) else None


def links_of(actor: Actor) -> Sequence[str]:
    """The private links that the actor's browser has opened. Each stands in for an account, for one thing."""
    return getattr(actor, "links", ())


def runs_the_site(actor: Actor) -> bool:
    return actor is SYSTEM or (isinstance(actor, User) and actor.is_superuser)


def require_user(actor: Actor) -> User:
    if not isinstance(actor, User):
        raise PermissionDenied("Sign in first.")
    return actor


def require_owner(actor: Actor) -> None:
    if not runs_the_site(actor):
        raise PermissionDenied("Only the site's owner may do this.")


def is_editor(actor: Actor) -> bool:
    return actor is SYSTEM or (isinstance(actor, User) and actor.edits_cards)


def require_editor(actor: Actor) -> None:
    if not is_editor(actor):
        raise PermissionDenied("Only the site's owner and its card editors may do this.")


def is_judge(actor: Actor) -> bool:
    """Of rules, for the whole site. An organisation's judges are not: anybody can found one."""
    return actor is SYSTEM or (isinstance(actor, User) and actor.judges_rules)


def require_judge(actor: Actor) -> None:
    if not is_judge(actor):
        raise PermissionDenied("Only the site's owner and its rules judges may do this.")


def require_steward(actor: Actor) -> None:
    """An organiser is not one: anybody can found an organisation, and any account may enter its events."""
    if not (actor is SYSTEM or (isinstance(actor, User) and actor.resets_passwords)):
        raise PermissionDenied("Only the site's owner and its stewards may do this.")
