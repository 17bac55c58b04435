"""From a position's file to a draft. Cards and lists stay the site's: a file's own could do anything."""

import json
from collections.abc import Iterator
from typing import Final

from msgspec import structs

from engine.core import positions
from engine.core.boards import Pool
from engine.core.decks import MAX_DECK_SIZE
from engine.core.errors import BadPosition, Malformed
from engine.core.positions import AnyPosition, Move
from engine.core.trees import as_data
from engine.core.walks import walk
from engine.rulesets import RULE_SETS
from foundation.errors import Refused, Unreadable
from foundation.files.text import Source, decode
from foundation.wording import printable
from tournaments.disputes.editor.courses import Course, move_of
from tournaments.disputes.editor.drafts import Draft

MAX_BYTES: Final = 1_000_000  # room for the longest position in UTF-32


def load_file(draft: Draft, source: Source) -> None:
    text = decode(source)
    try:
        load(draft, positions.decode(text, RULE_SETS))
    except (Malformed, Refused) as error:
        raise Unreadable(source.name, printable(str(error))) from None


def load(draft: Draft, position: AnyPosition) -> None:
    """An impossible table is taken too, so that it can be put right."""
    _require_to_fit(draft, position)
    begun = draft.opening()["board"]["sides"]
    draft.take({"board": as_data(position.board)})
    _require_a_place_for_each_card(draft, position)
    for seat, side in enumerate(draft.sides):
        if draft.owned(seat).total() > MAX_DECK_SIZE:
            raise BadPosition(f"board.sides[{seat}]", f"a player has at most {MAX_DECK_SIZE} cards.")
        for slot in draft.layout.slots(side):
            if not slot.read(side) and (of_the_list := slot.read(begun[seat])):
                slot.write(side, of_the_list)
    if strangers := sorted(key for key in draft.named() if not draft.stock.definition(key)):
        raise BadPosition("board", f"the library has no card “{strangers[0][:100]}”.")
    draft.settle()
    draft.moves = [structs.replace(move, refused=None, note="", expect={}) for move in position.actions]
    if Course(draft).game:
        draft.moves = list(_spelt_out(draft, position))


def _require_to_fit(draft: Draft, position: AnyPosition) -> None:
    rules, board = draft.table.rules, position.board
    if position.rules != rules.name:
        raise BadPosition(
            "rules", f"it is a position of {position.rules}, and this is a game of {rules.name}."
        )
    if len(board.sides) != len(draft.seats):
        raise BadPosition("board.sides", f"this table has {len(draft.seats)} seats, not {len(board.sides)}.")
    seats = {"board.turn_seat": board.turn_seat}
    seats |= {f"actions[{index}].seat": move.seat for index, move in enumerate(position.actions)}
    for place, seat in seats.items():
        if seat not in draft.seats:
            raise BadPosition(place, f"there is no seat {seat}.")
    if "\\u0000" in json.dumps(as_data([board, position.actions])):
        raise Malformed("The position holds a NUL character.")


def _require_a_place_for_each_card(draft: Draft, position: AnyPosition) -> None:
    """One on a misspelt circle would be on no mat, where nobody could see it or take it away."""
    places = {
        ("sides", seat, *place.path)
        for seat, side in enumerate(draft.sides)
        for place in draft.layout.places(side)
    }
    for holding in draft.table.rules.holdings(position.board, Pool({})):
        match holding.path:
            case ("sides", _, _, str()) if holding.keys and holding.path not in places:
                raise BadPosition(printable(holding.place)[:100], "this table has no such place.")


def _spelt_out(draft: Draft, position: AnyPosition) -> Iterator[Move]:
    """A file may leave out lone options, and the parts of a move that only one option fits."""
    moves = [structs.replace(move, expect={}) for move in position.actions]
    for frame in walk(draft.table.rules, draft.position(moves)).frames:
        yield from (move_of(answer.action, answer.prompt) for answer in frame.answers)
        if frame.refusal and frame.action:
            yield move_of(frame.action, frame.prompt)
            return
