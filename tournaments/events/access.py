from django.core.exceptions import PermissionDenied

from foundation.accounts.actors import Actor
from tournaments.events.models import Event


def require_staff(actor: Actor, event: Event) -> None:
    if not event.is_run_by(actor):
        raise PermissionDenied("Only this event's staff may do this.")
