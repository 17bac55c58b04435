"""Adding and correcting cards in the site. What an editor says outranks every file, and has a history."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import ProtectedError

from decks.cards.access import require_may_add, require_may_correct
from decks.cards.changes import lock_library
from decks.cards.claims import read_name, read_numbers, read_text
from decks.cards.drafts import Draft
from decks.cards.models import Card, Correction, Printing
from decks.cards.statements import EDITOR, NOT_FACTS, SWITCHED_OFF, Statement
from decks.games.base import Game, Reading
from decks.games.fields import NONE, UNKNOWN, BadValue
from decks.games.names import name_key
from foundation.accounts.actors import Actor, is_editor, user_of
from foundation.audit.services import audit
from foundation.errors import Conflict, Refused
from foundation.files.text import is_text

MAX_CARDS_PER_AUTHOR = 500
Cells = Mapping[str, object]  # by field, as in a card file; a blank one leaves the field to the files


@transaction.atomic
def add_card(*, game: Game, cells: Cells, by: Actor) -> Card:
    require_may_add(by, game)
    lock_library(game.slug)
    if not is_editor(by) and Printing.objects.filter(author=user_of(by)).count() >= MAX_CARDS_PER_AUTHOR:
        raise Refused(f"A player can add {MAX_CARDS_PER_AUTHOR} cards.")
    statement = read_cells(game, cells)
    if "name" not in statement:
        raise Refused("A card needs a name.")
    _require_free_name(game, statement["name"])
    try:
        numbers = read_numbers(game, cells.get("number"), _unnumbered_name(game, statement["name"]))
    except BadValue as fault:
        raise _refusal(fault) from None
    draft = Draft(game)
    draft.load(numbers)
    for number in numbers:
        if number in draft.sheets:
            raise Refused(f"{number} is already “{draft.printed(number).name}”. Correct that card instead.")
        _state(draft, number, statement)
    draft.changes().write()
    printings = Printing.objects.filter(game=game.slug, number__in=numbers)
    printings.update(author=user_of(by))
    record(list(printings), _differences(game, {}, statement), "Added", by)
    return printings[0].card


@transaction.atomic
def correct_cards(*, corrections: Sequence[tuple[Card, Cells]], note: str = "", by: Actor) -> list[Card]:
    """Of one game. Only the fields that are given change, so two editors do not undo each other."""
    if not corrections:
        return []
    game = corrections[0][0].of_game
    lock_library(game.slug)
    draft, firsts = Draft(game), []
    for card, cells in corrections:
        require_may_correct(by, card)
        printings = printings_of(card)
        firsts.append(printings[0].pk)
        _correct(draft, card, printings, cells, note, by)
    draft.changes().write()
    return [Printing.objects.get(pk=pk).card for pk in firsts]


def printings_of(card: Card) -> list[Printing]:
    if not (printings := list(card.printings.all())):
        raise Conflict(f"{card} has just been changed by somebody else. Open it again.")
    return printings


def _correct(draft: Draft, card: Card, printings: list[Printing], cells: Cells, note: str, by: Actor) -> None:
    draft.load(printing.number for printing in printings)
    stated = read_cells(draft.game, cells)
    if "name" in stated and name_key(stated["name"]) != card.name_key:
        _require_free_name(draft.game, stated["name"])
    replaced = cells.keys() - {SWITCHED_OFF}  # which is no field, and not for a card's author to clear
    for printing in printings:
        said = draft.sheets[printing.number].statements
        kept = {key: value for key, value in said.get(EDITOR, {}).items() if key not in replaced}
        if "name" not in kept | stated and said.keys() == {EDITOR}:
            raise Refused("A card needs a name.")
        _state(draft, printing.number, kept | stated)
    before = {"name": card.name, "text": card.printed_text} | card.facts
    after = draft.printed(printings[0].number).as_statement()
    if changes := _differences(draft.game, before, {key: after.get(key, UNKNOWN) for key in cells}):
        record(printings, changes, note, by)


def _require_free_name(game: Game, name: str) -> None:
    """Cards of one name may be joined and share their limit, so one player's would change another's."""
    if game.is_home_made and (other := Card.objects.filter(game=game.slug, name_key=name_key(name)).first()):
        raise Refused(f"There is already a card called “{other.name}”. Choose another name.")


def _unnumbered_name(game: Game, name: str) -> str:
    """A home-made card's number comes from its name, and a card that was renamed keeps its own."""
    printings = Printing.objects.filter(game=game.slug)
    while game.is_home_made and printings.filter(number__in=read_numbers(game, None, name)).exists():
        name += " again"
    return name


def _is_blank(cell: object) -> bool:
    return cell is None or str(cell).strip() in ("", UNKNOWN)


def _refusal(fault: object) -> Refused:
    return Refused(f"This cannot be saved: {fault}.")


def read_cells(game: Game, cells: Cells) -> Statement:
    cells = {key: cell for key, cell in cells.items() if not _is_blank(cell)}
    scratch = Reading({}, [], [])
    try:
        if not all(is_text(str(cell)) for cell in cells.values()):
            raise BadValue("it holds control characters")
        if strange := cells.keys() - {"name", "text", "number", *game.field_of}:
            raise BadValue(f"a card of {game.name} has no {min(strange)}")
        statement = {
            key: game.field_of[key].read(cell) for key, cell in cells.items() if key in game.field_of
        }
        if "name" in cells:
            statement["name"] = read_name(cells["name"], scratch)
        if "text" in cells:
            statement["text"] = read_text(cells["text"], scratch)
    except BadValue as fault:
        raise _refusal(fault) from None
    return {key: value for key, value in statement.items() if value != UNKNOWN}


def _state(draft: Draft, number: str, statement: Statement) -> None:
    """An editor is held to what a file is, but is told rather than mended."""
    draft.state(number, EDITOR, statement)
    said = {key: value for key, value in statement.items() if key not in NOT_FACTS}
    reading = Reading(draft.printed(number).facts | said, [], [])
    try:
        draft.game.repair(reading)
    except BadValue as fault:
        raise _refusal(fault) from None
    if mended := [key for key in said if reading.facts.get(key, UNKNOWN) != said[key]]:
        field = draft.game.field_of[mended[0]]
        meant = f"; is it {field.write(reading.facts[field.key])}?" if field.key in reading.facts else "."
        raise Refused(
            f"This card cannot have “{field.write(said[field.key])}” as its {field.label.lower()}{meant}"
        )


def cell_of(game: Game, key: str, value: object) -> str:
    """A name, text or fact, as an editor would type it."""
    if key in game.field_of:
        return UNKNOWN if value == UNKNOWN else game.field_of[key].write(value)
    return UNKNOWN if value is None else str(value) or NONE


def _differences(game: Game, before: Statement, after: Statement) -> list[tuple[str, str, str]]:
    labels = {"name": "Name", **{field.key: field.label for field in game.fields}, "text": "Text"}
    shown = (
        (label, cell_of(game, key, before.get(key, UNKNOWN)), cell_of(game, key, after[key]))
        for key, label in labels.items()
        if key in after
    )
    return [(label, old, new) for label, old, new in shown if old != new]


def record(printings: list[Printing], changes: list[tuple[str, str, str]], note: str, by: Actor) -> None:
    Correction.objects.create(by=user_of(by), changes=changes, note=note).printings.set(printings)
    audit(by, "corrected", printings[0], changes=changes)


@transaction.atomic
def remove_card(*, card: Card, by: Actor) -> None:
    """One that was added by mistake."""
    require_may_correct(by, card)
    lock_library(card.game)
    audit(by, "removed", card, name=card.name)
    try:
        card.printings.all().delete()
    except ProtectedError:
        raise Refused(
            f"{card} is or was in a deck, so it stays. A copy limit of 0 keeps it out of play."
        ) from None
    draft = Draft(card.of_game)
    draft.derive_name_again(card.name_key)
    draft.changes().write()
