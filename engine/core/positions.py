"""A position as a file: a board, moves from there, and what should follow."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Final, Generic, TypeAlias, TypeVar

from msgspec import Meta, Struct, structs

from engine.core.boards import UNKNOWN, Board, Pool
from engine.core.decks import D
from engine.core.errors import BadPosition, Malformed
from engine.core.files import FileKind, Header
from engine.core.game import AnyGame, AnyRules, Game
from engine.core.lists import Fault, faults_in_lists, ledgers_of
from engine.core.messages import Action
from engine.core.records import DeckList
from engine.core.rules import Fact
from engine.core.trees import as_data

POSITION: Final = FileKind("position", format="cardsite-position", version=1)
MAX_CHARACTERS: Final = 200_000
MAX_MOVES: Final = 200
GAME: Final = "game"
_LINE_WIDTH: Final = 110

B = TypeVar("B", bound=Board)
Short = Annotated[str, Meta(max_length=200)]
# By GAME or a seat's number, then by the name of a fact: {"1": {"damage": 5}, "game": {"result": "open"}}.
Expected: TypeAlias = dict[Short, dict[Short, Fact]]


class Move(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An action, which may leave out any field that only one option fits."""

    seat: int
    do: Short
    card: Short | None = None
    at: Short | None = None
    to: Short | None = None
    owner: int | None = None
    ability: int | None = None
    when: Short | None = None  # the prompt that it answers, where that could be in doubt
    refused: Short | None = None  # the rule by which the engine must refuse it
    note: Annotated[str, Meta(max_length=1000)] = ""
    expect: Expected = {}

    @property
    def action(self) -> Action:
        return Action(self.seat, self.do, self.card, self.at, self.to, self.owner, self.ability)


class Position(Header, Generic[D, B], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    board: B
    names: tuple[Short, ...] = ()  # of the seats
    seed: Short = ""  # for shuffles, dice and coins
    cards: tuple[D, ...] = ()  # those that are not in the starter pool, or are to differ from it
    decks: tuple[DeckList, ...] = ()  # one a seat, to deal its unknown cards from; empty if it has none
    actions: Annotated[tuple[Move, ...], Meta(max_length=MAX_MOVES)] = ()
    expect: Expected = {}  # after the last action


AnyPosition = Position[Any, Any]
Library: TypeAlias = Callable[[str], Any]  # the definition of the card with a key, or None


def decode(text: str, rule_sets: Mapping[str, AnyRules]) -> AnyPosition:
    if len(text) > MAX_CHARACTERS:
        raise Malformed(f"A position has at most {MAX_CHARACTERS:,} characters.")
    rules = POSITION.rules_of(text, rule_sets)
    return POSITION.read(text, Position[rules.card_type, rules.board_type])  # type: ignore[name-defined]


def from_data(data: Mapping[str, Any], rule_sets: Mapping[str, AnyRules]) -> AnyPosition:
    """A position that is part of something else, and so has no `format` and `version` of its own."""
    return decode(json.dumps({"format": POSITION.format, "version": POSITION.version, **data}), rule_sets)


def encode(position: AnyPosition) -> str:
    """JSON that breaks its lines only where they would be long, so that a person can edit it."""
    return _laid_out(as_data(position), "") + "\n"


def _laid_out(value: object, indent: str) -> str:
    flat, inner = json.dumps(value, ensure_ascii=False), indent + "  "
    if len(flat) + len(indent) <= _LINE_WIDTH or not isinstance(value, dict | list):
        return flat
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"
    pairs = (f"{inner}{_laid_out(key, '')}: {_laid_out(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(pairs) + f"\n{indent}}}"


def pool_of(rules: AnyRules, position: AnyPosition, library: Library | None = None) -> Pool[Any]:
    """A name means the position's own card, else the starter pool's, else the library's."""
    own: dict[str, Any] = {}
    for index, card in enumerate(position.cards):
        if card.key in own or card.key == UNKNOWN:
            raise BadPosition(f"cards[{index}]", f"the key “{card.key[:100]}” is taken.")
        own[card.key] = card
    return Pool({**rules.starter_cards, **own, UNKNOWN: rules.unknown_card}, library)


def keys_named(rules: AnyRules, board: Any, pool: Pool[Any]) -> set[str]:
    return {key for holding in rules.holdings(board, pool) for key in holding.keys} - {UNKNOWN}


def standalone(rules: AnyRules, position: AnyPosition, library: Library | None) -> AnyPosition:
    """With the library's cards copied in, so that it needs no library and no later import changes it."""
    pool = pool_of(rules, position, library)
    keys = keys_named(rules, position.board, pool).union(*(deck.cards for deck in position.decks))
    keys |= {move.card for move in position.actions if move.card}
    keys -= {UNKNOWN, *rules.starter_cards, *(card.key for card in position.cards)}
    borrowed = [card for key in sorted(keys) if (card := pool.find(key))]
    return structs.replace(position, cards=(*position.cards, *borrowed))


def faults_before_laying_out(rules: AnyRules, position: AnyPosition, pool: Pool[Any]) -> list[Fault]:
    """Those of its seats, or else those of its counts against the lists."""
    return [*_faults_in_seats(rules, position), *faults_in_lists(position.decks)] or [
        fault
        for ledger in ledgers_of(rules, position.board, position.decks, pool)
        for fault in ledger.faults()
    ]


def _faults_in_seats(rules: AnyRules, position: AnyPosition) -> Iterator[Fault]:
    board, seats = position.board, rules.seating.seats
    if len(board.sides) != len(seats):
        yield Fault("board.sides", f"{rules.name} has {len(seats)} seats, not {len(board.sides)}.")
    if board.turn_seat not in seats:
        yield Fault("board.turn_seat", f"there is no seat {board.turn_seat}.")
    for field, noun, given in (("names", "name", position.names), ("decks", "list", position.decks)):
        if given and len(given) != len(seats):
            yield Fault(field, f"give a {noun} to each of the {len(seats)} seats, or to none.")


def board_of(rules: AnyRules, position: AnyPosition, pool: Pool[Any]) -> Any:
    """The board, with whatever it leaves to the deck lists filled in. Unknown cards stay unknown."""
    for fault in faults_before_laying_out(rules, position, pool):
        raise BadPosition(fault.place, fault.reason)
    board = position.board
    for ledger in ledgers_of(rules, board, position.decks, pool):
        board = ledger.filled_in(board)
    return board


def game_at(rules: AnyRules, position: AnyPosition, pool: Pool[Any]) -> AnyGame:
    """The game at the position's board, before any of its actions."""
    return Game(rules, rules.lay_out(board_of(rules, position, pool), pool, position.seed))
