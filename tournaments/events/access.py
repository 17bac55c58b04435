"""The two steps with which every change to an event begins."""

from django.core.exceptions import PermissionDenied

from foundation.accounts.actors import Actor
from tournaments.events.models import Event


def require_staff(actor: Actor, event: Event) -> None:
    if not event.is_run_by(actor):
        raise PermissionDenied("Only this event's staff may do this.")


def lock(event: Event) -> None:
    """Changes to one event take turns, and each sees those before it."""
    event.refresh_from_db(from_queryset=Event.objects.select_for_update())
