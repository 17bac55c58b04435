"""Tables outside events: against bots, or against whoever is sent the address."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from itertools import chain, count
from typing import Final, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from decks.builder.models import Deck
from decks.formats.models import Format
from decks.games.base import StarterDeck
from engine.bots.players import BOTS
from foundation.accounts.actors import Actor, user_of
from foundation.audit.services import audit
from foundation.errors import Conflict, Refused
from foundation.locks import lock_row, take_lock
from foundation.wording import one_of
from tournaments.events.models import Event
from tournaments.events.models.entries import new_link
from tournaments.events.names import key_of, tidy
from tournaments.online import limits, pacing
from tournaments.online.decks import for_a_challenge
from tournaments.online.models import Chair, Table
from tournaments.online.moves import lock_for_a_player
from tournaments.online.refereeing import begin_if_ready
from tournaments.play.contests import rule_set_for

_OPENER: Final = 0


class Other(NamedTuple):
    """A chair for a person, or else for this bot."""

    bot: str = ""
    deck: Deck | StarterDeck | None = None


def playable_formats() -> list[Format]:
    return [each for each in Format.objects.all() if each.rule_set]


@transaction.atomic
def open_table(
    *,
    format: Format,
    deck: Deck | StarterDeck,
    others: Sequence[Other] = (),
    name: str = "",
    best_of: int = 1,
    hands: str = Event.Hands.OPEN,
    minutes: int | None = None,
    days: int | None = None,
    by: Actor,
) -> Chair:
    """The opener has seat 0, and `others` follow, a partner first. Any left out are for people."""
    if not format.rule_set:
        raise Refused(f"The engine does not play {format}.")
    _require_sound_terms(best_of, hands, minutes, days)
    table = Table(
        format=format, rule_set=rule_set_for(format, hands), best_of=best_of, minutes=minutes, days=days
    )
    chairs = [Chair(table=table, number=number) for number in table.rules.seating.seats]
    if len(others) >= len(chairs):
        raise Refused(f"{format} has {len(chairs)} seats, and one is yours.")
    _seat_person(chairs[_OPENER], deck, name, by)
    for chair, other in zip(chairs[1:], others, strict=False):
        if other.bot:
            _seat_bot(chair, other, by)
            _tell_apart(chair, chairs)
    _lay(table, chairs, by)
    return chairs[_OPENER]


def _require_sound_terms(best_of: int, hands: str, minutes: int | None, days: int | None) -> None:
    if best_of not in Event.BestOf.values:
        raise Refused("A match is the best of one game or of three.")
    if hands not in Event.Hands.values:
        raise Refused("Hands are open or closed.")
    if minutes is not None and days is not None:
        raise Refused("A clock gives minutes or days, not both.")
    if minutes is not None and not 1 <= minutes <= limits.MAX_MINUTES:
        raise Refused(f"A clock has from 1 to {limits.MAX_MINUTES} minutes.")
    if days is not None and not 1 <= days <= limits.MAX_DAYS:
        raise Refused(f"A move can have from 1 to {limits.MAX_DAYS} days.")


def _lay(table: Table, chairs: list[Chair], by: Actor) -> None:
    _require_room(by, opens=True)
    table.save()
    Chair.objects.bulk_create(chairs)
    table.games.create()
    audit(by, "opened", table)
    begin_if_ready(table)


def _require_room(by: Actor, *, opens: bool = False) -> None:
    user, challenges = user_of(by), Table.objects.filter(match=None).unfinished()
    take_lock(f"tables of {user.pk if user else 'guests'}")
    most = limits.MAX_PER_USER if user else limits.MAX_PER_GUEST
    if challenges.of(by).count() >= most:
        raise Refused(f"You have {most} unfinished games. Finish, concede or leave one first.")
    if opens and not user:
        in_use = challenges.filter(changed_at__gt=timezone.now() - timedelta(days=1))
        if in_use.filter(chairs__number=_OPENER, chairs__user=None).count() >= limits.MAX_OF_ALL_GUESTS:
            raise Refused("All the tables for visitors are in use. Try again later, or sign in.")


def _seat_person(chair: Chair, deck: Deck | StarterDeck, name: str, by: Actor) -> None:
    chair.user = user_of(by)
    chair.name = str(chair.user) if chair.user else tidy(name) if name.strip() else "Guest"
    chair.link = "" if chair.user else new_link()
    chair.deck, chair.deck_name = for_a_challenge(deck, chair.table.format, by), deck.name
    chair.is_ready = True


def _seat_bot(chair: Chair, other: Other, by: Actor) -> None:
    table = chair.table
    if other.bot not in BOTS:
        raise Refused(f"A bot is {one_of(sorted(BOTS))}.")
    deck, chair.deck = _bots_deck(other, table.format, by)
    chair.bot, chair.deck_name, chair.is_ready = other.bot, deck.name, True
    chair.name = "Bot" if other.bot == "standard" else f"{other.bot.capitalize()} bot"
    if len(table.rules.seating.seats) > 2:
        chair.name += f" {chair.number}"


def _tell_apart(chair: Chair, chairs: Sequence[Chair]) -> None:
    """The log and the chat know a player only by name."""
    taken = {key_of(other.name) for other in chairs if other is not chair}
    names = chain([chair.name], (f"{chair.name} {number}" for number in count(2)))
    chair.name = next(name for name in names if key_of(name) not in taken)


def _bots_deck(other: Other, format_: Format, by: Actor) -> tuple[Deck | StarterDeck, str]:
    if other.deck:
        return other.deck, for_a_challenge(other.deck, format_, by)
    starters = format_.of_game.starter_decks
    for starter in secrets.SystemRandom().sample(starters, len(starters)):
        try:
            return starter, for_a_challenge(starter, format_, by)
        except Refused:
            continue
    raise Refused(f"No starter deck is legal in {format_}. Choose a deck for the bot.")


@transaction.atomic
def join_table(
    *, table: Table, deck: Deck | StarterDeck, name: str = "", number: int | None = None, by: Actor
) -> Chair:
    """Somebody who has a chair there already gets that one."""
    lock_row(table)
    if chair := table.chair_of(by):
        return chair
    chair = _free_chair(table, number)
    _require_room(by)
    _seat_person(chair, deck, name, by)
    _tell_apart(chair, table.seated)
    chair.save()
    audit(by, "joined", table, seat=chair.number)
    begin_if_ready(table)
    return chair


@transaction.atomic
def seat_bot(
    *, table: Table, number: int, bot: str, deck: Deck | StarterDeck | None = None, by: Actor
) -> None:
    if lock_for_a_player(table, by).number != _OPENER:
        raise PermissionDenied("Only whoever opened the table may seat a bot.")
    chair = _free_chair(table, number)
    _seat_bot(chair, Other(bot, deck), by)
    _tell_apart(chair, table.seated)
    chair.save()
    begin_if_ready(table)


def _free_chair(table: Table, number: int | None) -> Chair:
    if table.match:
        raise Refused("The event's pairing says who plays here.")
    if table.halt:
        raise Refused("This challenge has been withdrawn.")
    for chair in table.seated:
        if not chair.is_taken and number in (None, chair.number):
            return chair
    raise Conflict("Every seat is taken." if number is None else "That seat is not free.")


@transaction.atomic
def leave_table(*, table: Table, by: Actor) -> None:
    """Before play begins. At an event the player keeps their chair, and is only no longer ready."""
    chair = lock_for_a_player(table, by)
    if table.state != Table.State.WAITING:
        raise Refused("Play has begun. To leave now, concede.")
    chair.is_ready = False
    if not table.match and chair.number == _OPENER:
        table.halt, table.note = Table.Halt.CLOSED, "The challenge was withdrawn."
    elif not table.match:
        chair.said.all().delete()
        chair.user, chair.name, chair.link, chair.deck, chair.deck_name = None, "", "", "", ""
    chair.save()
    pacing.wait(table)


@transaction.atomic
def rematch(*, table: Table, by: Actor) -> Table:
    """The same players, decks and terms. It begins once each has asked for it, or is ready there."""
    own = lock_for_a_player(table, by)
    if table.match or table.state != Table.State.OVER:
        raise Refused("Only a challenge that is over can have a rematch.")
    if not all(chair.bot or chair.user_id or chair.link for chair in table.seated):
        raise Refused("One of the players has deleted their account, so there can be no rematch.")
    if again := table.rematch:
        lock_row(again)
        if again.stage == Table.State.WAITING and (chair := again.chair_of(by)):
            chair.is_ready = True
            chair.save(update_fields=["is_ready"])
            begin_if_ready(again)
        if again.halt != Table.Halt.CLOSED:
            return again
    terms = ("format", "rule_set", "best_of", "minutes", "days")
    again, chairs = Table(**{term: getattr(table, term) for term in terms}), list(table.chairs.all())
    for chair in chairs:
        chair.pk, chair.table, chair.passes = None, again, []
        chair.is_ready = bool(chair.bot) or chair.number == own.number
    _lay(again, chairs, by)
    table.rematch = again
    table.publish()
    return again
