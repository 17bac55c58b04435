"""Single changes to a deck's cards. Each is saved as a revision.

A difference, such as one more copy, is right whatever happened in another tab. Any other change names the
revision that it starts from, and is refused if that is no longer the latest.
"""

from dataclasses import replace

from django.db import transaction

from decks.builder.lines import Line, at_home, merged, moved, vacated, with_flag_raised
from decks.builder.models import Deck, Revision
from decks.builder.reading import read_deck
from decks.builder.services import add_revision, lock_deck
from decks.cards.models import Printing
from decks.formats.rules import MAIN
from foundation.accounts.actors import Actor
from foundation.errors import Refused


@transaction.atomic
def change_count(*, deck: Deck, card: str, change: int, zone: str = "", by: Actor) -> None:
    """`card` is a number. Without a zone, it goes where it belongs."""
    lock_deck(deck, by)
    lines = deck.contents().lines
    _change(deck, lines, _line_for(deck, lines, card, zone), change, by)


@transaction.atomic
def set_count(*, deck: Deck, card: str, count: int, zone: str = "", revision: int, by: Actor) -> None:
    lock_deck(deck, by, seen=revision)
    lines = deck.contents().lines
    line = _line_for(deck, lines, card, zone)
    _change(deck, lines, line, count - line.count, by)


def _change(deck: Deck, lines: list[Line], line: Line, change: int, by: Actor) -> None:
    if max(0, line.count + change) == line.count:
        return
    rules = deck.format.rules
    if change > 0 and line.count + change > 1 and rules.holds_one(line.zone):
        raise Refused(f"The {rules.places[line.zone]} is one card.")
    lines = merged(
        [*(lines if line.count else vacated(lines, line.zone, rules)), replace(line, count=change)]
    )
    is_new_flag = not line.count and line.has(rules.flag_zone)
    add_revision(deck, with_flag_raised(lines, rules) if is_new_flag else lines, by)


def _find(lines: list[Line], card: str, zone: str) -> Line | None:
    return next((line for line in lines if (line.reference, line.zone) == (card, zone)), None)


def _line_for(deck: Deck, lines: list[Line], card: str, zone: str) -> Line:
    """The deck's line, or a new one with no copies."""
    if line := _find(lines, card, zone or MAIN):
        return line
    _require_place(deck, zone or MAIN)
    printing = Printing.objects.filter(game=deck.format.game, number=card).select_related("card").order_by()
    if not printing:
        raise Refused(f"There is no card numbered “{card}”.")
    new = at_home(Line(0, zone or MAIN, printing[0]), deck.format.rules)
    return _find(lines, card, new.zone) or new


def _held_line(lines: list[Line], card: str, zone: str) -> Line:
    if line := _find(lines, card, zone):
        return line
    raise Refused(f"“{card}” is no longer there.")


def _require_place(deck: Deck, zone: str) -> None:
    if zone not in deck.format.rules.places:
        raise Refused(f"{deck.format} has no zone “{zone}”.")


@transaction.atomic
def move_card(*, deck: Deck, card: str, zone: str, to: str, revision: int, by: Actor) -> None:
    """One copy. A buddy is a card of its own, so the deck keeps its copies."""
    lock_deck(deck, by, seen=revision)
    _require_place(deck, to)
    rules, lines = deck.format.rules, deck.contents().lines
    line, target = _held_line(lines, card, zone), rules.zone(to)
    if to != zone:
        lines = vacated(lines, to, rules)
        is_extra = target and target.apart and to != rules.flag_zone
        add_revision(
            deck,
            merged([*lines, replace(line, count=1, zone=to)]) if is_extra else moved(lines, line, to),
            by,
        )


@transaction.atomic
def add_provisional(*, deck: Deck, name: str, count: int = 1, zone: str = "", by: Actor) -> None:
    """A card that is newer than the library. It is matched when it arrives."""
    lock_deck(deck, by)
    _require_place(deck, zone or MAIN)
    lines = vacated(deck.contents().lines, zone, deck.format.rules)
    add_revision(
        deck, merged([*lines, replace(_one_line(deck, name), count=count, zone=zone or MAIN, unknown="")]), by
    )


@transaction.atomic
def resolve_line(*, deck: Deck, card: str, zone: str, to: str, revision: int, by: Actor) -> None:
    """Say which card a line means, by name or number. With none, it is kept as provisional."""
    lock_deck(deck, by, seen=revision)
    lines = deck.contents().lines
    old = _held_line(lines, card, zone)
    new = replace(_one_line(deck, to), count=old.count, zone=zone) if to else replace(old, unknown="")
    add_revision(deck, merged(new if line is old else line for line in lines), by)


def _one_line(deck: Deck, written: str) -> Line:
    lines = read_deck(f"1 {' '.join(written.split())}", deck.format).lines
    if not (lines and any(map(str.isalpha, lines[0].name))):
        raise Refused(f"“{written}” is no name for a card.")
    return lines[0]


@transaction.atomic
def undo(*, deck: Deck, revision: int, by: Actor) -> None:
    lock_deck(deck, by, seen=revision)
    earlier = _revision(deck, deck.latest().undo_to, "There is nothing to undo.")
    _bring_back(deck, earlier, by, steps=(earlier.undo_to, revision))


@transaction.atomic
def redo(*, deck: Deck, revision: int, by: Actor) -> None:
    lock_deck(deck, by, seen=revision)
    undone = _revision(deck, deck.latest().redo_to, "There is nothing to redo.")
    _bring_back(deck, undone, by, steps=(revision, undone.redo_to))


@transaction.atomic
def restore(*, deck: Deck, number: int, revision: int, by: Actor) -> None:
    lock_deck(deck, by, seen=revision)
    _bring_back(deck, _revision(deck, number, f"The deck has no revision {number}."), by, steps=None)


def _revision(deck: Deck, number: int | None, otherwise: str) -> Revision:
    if found := deck.revisions.filter(number=number or 0).first():
        return found
    raise Refused(otherwise)


def _bring_back(
    deck: Deck, earlier: Revision, by: Actor, *, steps: tuple[int | None, int | None] | None
) -> None:
    deck.name, deck.notes, deck.format = earlier.name, earlier.notes, earlier.format or deck.format
    add_revision(deck, earlier.contents(deck.format).lines, by, steps=steps)
