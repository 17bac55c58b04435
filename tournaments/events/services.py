"""An event as a whole."""

import datetime

from django.db import transaction

from decks.formats.models import Format
from foundation.accounts.actors import Actor, require_user
from foundation.accounts.models import User
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import lock_row
from tournaments.events.access import require_staff
from tournaments.events.models import Event, Membership, Organisation
from tournaments.events.rounds import require_all_results


@transaction.atomic
def create_event(
    *,
    name: str,
    format: Format,
    date: datetime.date,
    organisation: str = "",
    best_of: int = 1,
    tiebreaks: str = Event.Tiebreaks.OMW,
    by: Actor,
) -> Event:
    """`organisation` names one of the user's own, or else a new one."""
    host = _own_organisation(require_user(by), organisation)
    event = host.events.create(name=name, format=format, date=date, best_of=best_of, tiebreaks=tiebreaks)
    audit(by, "created", event)
    return event


def _own_organisation(user: User, name: str) -> Organisation:
    name = name or user.username
    if existing := user.organisations.filter(name=name).first():
        return existing
    organisation = Organisation.objects.create(name=name, is_sample=user.is_sample)
    Membership.objects.create(organisation=organisation, user=user, role=Membership.Role.OWNER)
    return organisation


@transaction.atomic
def finish_event(*, event: Event, by: Actor) -> None:
    require_staff(by, event)
    lock_row(event)
    if event.state != Event.State.RUNNING:
        raise Refused("Only a running event can be finished.")
    require_all_results(event)
    event.state = Event.State.FINISHED
    event.save(update_fields=["state"])
    audit(by, "finished", event)


@transaction.atomic
def publish_lists(*, event: Event, published: bool, by: Actor) -> None:
    require_staff(by, event)
    lock_row(event)
    event.lists_published = published
    event.save(update_fields=["lists_published"])
    audit(by, "published the deck lists" if published else "hid the deck lists", event)


@transaction.atomic
def delete_event(*, event: Event, by: Actor) -> None:
    require_staff(by, event)
    lock_row(event)
    if event.state != Event.State.OPEN:
        raise Refused("An event that has begun is kept, with its results.")
    audit(by, "deleted", event, name=event.name)
    event.delete()
