"""Who plays in an event, and with which deck."""

from collections.abc import Iterable

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction

from decks.builder.models import Deck
from foundation.accounts.actors import Actor, require_user
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import lock_row
from tournaments.events.access import require_staff
from tournaments.events.models import Entry, Event

MAX_PLAYERS = 512
MAX_NAME_LENGTH = 60


@transaction.atomic
def sign_up(*, event: Event, deck: Deck | None = None, by: Actor) -> Entry:
    user = require_user(by)
    lock_row(event)
    if event.state != Event.State.OPEN:
        raise Refused("The event has begun. Ask its staff to add you.")
    if event.entries.filter(user=user).exists():
        raise Refused("You have already entered.")
    if event.entries.filter(name__iexact=user.username).exists():
        raise Refused(
            f"The staff have added a player named {user.username}. Ask them to drop that entry, then enter."
        )
    [entry] = _add(event, [Entry(event=event, name=user.username, user=user)], by)
    if deck:
        register_deck(entry=entry, deck=deck, by=by)
    return entry


@transaction.atomic
def add_players(*, event: Event, names: Iterable[str], by: Actor) -> list[Entry]:
    """Players without accounts. Blank names are passed over."""
    require_staff(by, event)
    lock_row(event)
    _require_unfinished(event)
    tidied = [" ".join(name.split()) for name in names if name.strip()]
    if long := next((name for name in tidied if len(name) > MAX_NAME_LENGTH), None):
        raise Refused(f"“{long[:20]}…” is longer than {MAX_NAME_LENGTH} characters. Give one name a line.")
    return _add(event, [Entry(event=event, name=name) for name in tidied], by)


def _add(event: Event, entries: list[Entry], by: Actor) -> list[Entry]:
    taken = {name.casefold() for name in event.entries.values_list("name", flat=True)}
    if len(taken) + len(entries) > MAX_PLAYERS:
        raise Refused(f"An event can have {MAX_PLAYERS} players.")
    for entry in entries:
        if entry.name.casefold() in taken:
            raise Refused(f"The event would have two players named {entry.name}. Nobody was added.")
        taken.add(entry.name.casefold())
    Entry.objects.bulk_create(entries)
    audit(by, "added players", event, names=[entry.name for entry in entries])
    return entries


@transaction.atomic
def register_deck(*, entry: Entry, deck: Deck, by: Actor) -> None:
    """Freeze the deck as it is now. Once the event has begun, only staff replace one deck with another."""
    event = entry.event
    is_staff = _require_player_or_staff(by, entry)
    _lock_for_a_change(entry)
    lock_row(deck)
    if not Deck.objects.visible_to(by).contains(deck):
        raise PermissionDenied("That deck is private.")
    if not (is_staff or entry.is_open_to_a_deck):
        raise Refused("The event has begun. Only its staff can change a deck now.")
    revision = deck.latest()
    verdict = revision.contents(event.format).verdict(event.date)
    if not verdict.legal:
        raise Refused(
            f"{deck} is not legal in {event.format}. " + " ".join(p.message for p in verdict.problems)
        )
    if not verdict.verified and not is_staff:
        raise Refused(f"Only staff can accept {deck}. " + " ".join(w.message for w in verdict.warnings))
    entry.revision, entry.verdict = revision, msgspec.to_builtins(verdict)
    entry.save(update_fields=["revision", "verdict"])
    audit(by, "registered a deck", event, entry=entry.pk, revision=revision.pk)


@transaction.atomic
def drop(*, entry: Entry, by: Actor) -> None:
    """Before round one the entry goes. After it, results stay and the player is paired no more."""
    event = entry.event
    _require_player_or_staff(by, entry)
    _lock_for_a_change(entry)
    audit(by, "dropped", event, entry=entry.pk, name=entry.name)
    if event.state == Event.State.OPEN:
        entry.delete()
    else:
        entry.dropped = True
        entry.save(update_fields=["dropped"])


@transaction.atomic
def reinstate(*, entry: Entry, by: Actor) -> None:
    require_staff(by, entry.event)
    _lock_for_a_change(entry)
    entry.dropped = False
    entry.save(update_fields=["dropped"])
    audit(by, "reinstated", entry.event, entry=entry.pk, name=entry.name)


def _require_player_or_staff(actor: Actor, entry: Entry) -> bool:
    is_staff = entry.event.is_run_by(actor)
    if not is_staff and not entry.belongs_to(actor):
        raise PermissionDenied("Only this player and the event's staff may do this.")
    return is_staff


def _lock_for_a_change(entry: Entry) -> None:
    lock_row(entry.event)
    _require_unfinished(entry.event)
    lock_row(entry)


def _require_unfinished(event: Event) -> None:
    if event.state == Event.State.FINISHED:
        raise Refused("The event is over.")
