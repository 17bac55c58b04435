"""Who may do what to an event."""

from django.core.exceptions import PermissionDenied

from foundation.accounts.actors import Actor
from tournaments.events.models import Entry, Event, Organisation, Role, Seat

_WHO = {Role.OWNER: "owners", Role.ORGANISER: "organisers", Role.JUDGE: "organisers and judges"}


def require_role(actor: Actor, organisation: Organisation, role: Role) -> None:
    if not organisation.grants(actor, role):
        raise PermissionDenied(f"Only the {_WHO[role]} of {organisation} may do this.")


def require_organiser(actor: Actor, event: Event) -> None:
    require_role(actor, event.organisation, Role.ORGANISER)


def require_judge(actor: Actor, event: Event) -> None:
    require_role(actor, event.organisation, Role.JUDGE)


def require_holder_or_staff(actor: Actor, held: Entry | Seat) -> bool:
    """Says whether the actor is staff."""
    is_staff = held.event.is_judged_by(actor)
    if not is_staff and not held.belongs_to(actor):
        raise PermissionDenied(f"Only {held} and the event's staff may do this.")
    return is_staff
