"""Registering decks."""

import re

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction

from decks.builder.contents import Contents
from decks.builder.models import Deck
from decks.builder.starters import own_copy
from decks.cards.models import Library
from decks.formats.verdicts import Finding, Verdict
from decks.games.base import StarterDeck
from foundation.accounts.actors import Actor
from foundation.errors import Refused
from foundation.locks import fingerprint, lock_row
from tournaments.events.access import require_holder_or_staff, require_judge
from tournaments.events.locking import lock_seat
from tournaments.events.log import log
from tournaments.events.models import Event, Seat

_DECK_FIELDS = ["revision", "verdict", "deck_log", "deck_accepted"]
_NOT_AUTOMATED = "not-automated"


def verdict_on(contents: Contents, event: Event) -> Verdict:
    """By the format, and by what the event asks besides."""
    verdict = contents.verdict(event.date)
    if not (manual := event.needs_automation and contents.unplayable):
        return verdict
    message = f"The event takes only cards that the engine plays. Not automated: {'; '.join(manual)}."
    problem = Finding(_NOT_AUTOMATED, message, tuple(manual))
    return msgspec.structs.replace(verdict, legal=False, problems=(*verdict.problems, problem))


@transaction.atomic
def register_deck(*, seat: Seat, deck: Deck | StarterDeck, by: Actor) -> None:
    """Freeze the deck as it is now. One that cannot be checked in full waits for the staff to accept it."""
    is_staff = _lock_for_a_deck(seat, by)
    event = seat.event
    if isinstance(deck, StarterDeck):
        deck = own_copy(starter=deck, format=event.format, by=by)
    lock_row(deck)
    if not Deck.objects.visible_to(by).contains(deck):
        raise PermissionDenied("That deck is private.")
    revision = deck.latest()
    verdict = verdict_on(revision.contents(event.format), event)
    if not verdict.legal:
        where = "at this event" if verdict.problems[0].code == _NOT_AUTOMATED else f"in {event.format}"
        raise Refused(f"{deck} is not legal {where}. " + " ".join(p.message for p in verdict.problems))
    seat.revision, seat.verdict, seat.deck_log = revision, _as_stored(verdict, event), ""
    seat.deck_accepted = verdict.verified or is_staff
    seat.save(update_fields=_DECK_FIELDS)
    log(by, event, "registered a deck for", seat, concerns=[seat.entry], revision=revision.pk)


@transaction.atomic
def register_deck_log(*, seat: Seat, code: str, by: Actor) -> None:
    """The code of a list on Bushiroad's Deck Log, or its address. Cardsite cannot read that list."""
    is_staff = _lock_for_a_deck(seat, by)
    _require_readable_lists(seat.event)
    found = re.fullmatch(r"(?:https?://\S+/view/)?([0-9A-Za-z]{3,12})/?", code.strip())
    if not found:
        raise Refused("A Deck Log code is 3 to 12 letters and digits.")
    seat.revision, seat.verdict, seat.deck_log, seat.deck_accepted = None, None, found[1].upper(), is_staff
    seat.save(update_fields=_DECK_FIELDS)
    log(by, seat.event, "registered a Deck Log code for", seat, concerns=[seat.entry])


def _require_readable_lists(event: Event) -> None:
    if event.needs_automation:
        raise Refused("The engine must read every deck of this event, and it cannot read a Deck Log code.")


def _lock_for_a_deck(seat: Seat, by: Actor) -> bool:
    is_staff = require_holder_or_staff(by, seat)
    lock_seat(seat)
    if not (is_staff or seat.is_open_to_a_deck):
        raise Refused("Deck registration has closed. Only the event's staff can change a deck now.")
    return is_staff


@transaction.atomic
def accept_deck(*, seat: Seat, by: Actor) -> None:
    require_judge(by, seat.event)
    event = lock_seat(seat)
    if not seat.has_deck:
        raise Refused(f"{seat} has registered no deck.")
    if seat.revision is None:
        _require_readable_lists(event)
    else:  # judged afresh, as a card may have been switched on or off since
        verdict = verdict_on(seat.revision.contents(event.format), event)
        if not verdict.legal:
            why = " ".join(problem.message for problem in verdict.problems)
            raise Refused(f"The deck of {seat} is not legal on {event.date}. {why}")
        seat.verdict = _as_stored(verdict, event)
    seat.deck_accepted = True
    seat.save(update_fields=_DECK_FIELDS)
    log(by, event, "accepted the deck of", seat, concerns=[seat.entry])


def judge_again(event: Event) -> None:
    """Since a deck was registered, the date may have moved, a list come out or a card been switched off."""
    seats, lists = Seat.objects.filter(entry__event=event), _lists_in_force(event)
    if event.needs_automation:
        seats.exclude(deck_log="").update(deck_accepted=False)
    for seat in seats.exclude(revision=None).exclude(verdict__lists=lists).select_related("revision"):
        assert seat.revision
        verdict = verdict_on(seat.revision.contents(event.format), event)
        seat.verdict = _as_stored(verdict, event)
        seat.deck_accepted = verdict.legal and (verdict.verified or seat.deck_accepted)
        seat.save(update_fields=_DECK_FIELDS)


def _as_stored(verdict: Verdict, event: Event) -> dict[str, object]:
    return {**msgspec.to_builtins(verdict), "lists": _lists_in_force(event)}


def _lists_in_force(event: Event) -> str:
    format_ = event.format
    cards = event.needs_automation and Library.objects.get(game=format_.game).version
    return fingerprint([event.date, format_.definition, format_.restrictions_on(event.date), cards])
