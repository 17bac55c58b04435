"""A table while it is being set up. Unlike a position, it may be unfinished or impossible."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Final

from msgspec import convert

from decks.games.dials import Data, Dial
from decks.games.layouts import Pile, Place
from engine.core import positions
from engine.core.boards import UNKNOWN
from engine.core.errors import Malformed
from engine.core.positions import AnyPosition, Move
from engine.core.trees import as_data
from engine.rulesets import RULE_SETS
from foundation.errors import Conflict, Refused
from tournaments.disputes.editor.stock import Stock
from tournaments.disputes.table import Table

USUAL_TURN: Final = 5  # past the first turns, which have rules of their own
TURN: Final = Dial("Turn", ("turn",), least=1, most=1000)


class Draft:
    def __init__(self, table: Table) -> None:
        self.table, self.layout, self.stock = table, table.game.layout, Stock(table)
        self.seats = table.rules.seating.seats
        self.take(self.opening())

    def opening(self, counts: Sequence[int] = ()) -> Data:
        """`counts` are a score pad's, by seat."""
        sides = []
        for deck in self.stock.lists:
            roles = {role: keys[0] for role, keys in deck.roles.items() if len(keys) == 1}
            sides.append(self.layout.opening(roles, self.stock.facts_of))
        for side, count in zip(sides, counts, strict=False):
            self.layout.count(side, count)
        return {"board": {"turn": USUAL_TURN, "phase": self.layout.usual_phase, "sides": sides}}

    def take(self, written: Data) -> None:
        """`written` has a position's `board` and `actions`."""
        self.turn: Data = {"turn_seat": 0} | deepcopy(written["board"])
        self.sides = [
            {"deck": self.layout.usual_deck} | self.layout.unfolded(side, self.stock.facts_of)
            for side in self.turn.pop("sides")
        ]
        self.moves = convert(written.get("actions", []), list[Move])
        self.stock.cards(self.named())
        self._fill_decks()

    def written(self) -> Data:
        sides = [{"deck": 0} | self.layout.folded(deepcopy(side), self.stock.facts_of) for side in self.sides]
        return {"board": self.turn | {"sides": sides}, "actions": as_data(self.moves)}

    def settle(self) -> None:
        """After a change: drop what spoke of a card that has gone, and count the decks again."""
        self.take(self.written())

    def has_list(self, seat: int) -> bool:
        return bool(self.stock.lists[seat].cards)

    def can_resize(self, seat: int, place: Place) -> bool:
        is_the_rest = place is self.layout.deck and self.has_list(seat)
        return isinstance(place, Pile) and place.takes_unknown and not is_the_rest

    def side(self, seat: int) -> Data:
        if seat not in self.seats:
            raise Refused(f"There is no seat {seat} at this table.")
        return self.sides[seat]

    def place(self, seat: int, key: str) -> Place:
        for place in self.layout.places(self.side(seat)):
            if place.key == key:
                return place
        raise Conflict(f"{self.table.names[seat]} has no place “{key}” now.")

    def owner(self, seat: int, place: Place, key: str) -> int:
        """Whose card it is, if it lies there."""
        is_theirs = key != UNKNOWN and place.is_theirs(self.stock.facts_of(key))
        return self.table.rules.seating.facing[seat] if is_theirs else seat

    def _placed(self) -> Iterator[tuple[int, Place, str]]:
        for seat, side in enumerate(self.sides):
            for place in self.layout.places(side):
                yield from ((seat, place, key) for key in place.read(side))

    def named(self) -> set[str]:
        return {key for _, _, key in self._placed()} - {UNKNOWN}

    def owned(self, seat: int) -> Counter[str]:
        """The seat's cards, wherever they lie. Those without a name count under UNKNOWN."""
        return Counter(key for at, place, key in self._placed() if self.owner(at, place, key) == seat)

    def _list(self, seat: int) -> Counter[str]:
        cards = self.stock.lists[seat].cards
        return Counter({key: count for key, count in cards.items() if key not in self.layout.supplied})

    def left(self, seat: int) -> dict[str, int]:
        """Of each card of the seat's list, the copies that are named nowhere. It may be below zero."""
        owned = self.owned(seat)
        return {key: count - owned[key] for key, count in self._list(seat).items()}

    def _fill_decks(self) -> None:
        """With a list, the deck is whatever lies nowhere else."""
        for seat in filter(self.has_list, self.seats):
            side, deck = self.sides[seat], self.layout.deck
            top = deck.read(side)
            while top and top[-1] == UNKNOWN:
                top.pop()
            deck.write(side, top)
            deck.write(side, top + [UNKNOWN] * (self._list(seat).total() - self.owned(seat).total()))

    def gaps(self) -> list[tuple[int, Place]]:
        """The places that must be filled before the engine can look at the table."""
        return [
            (seat, slot)
            for seat, side in enumerate(self.sides)
            for slot in self.layout.slots(side)
            if slot.is_required and not slot.read(side)
        ]

    def position(self, moves: Sequence[Move] = ()) -> AnyPosition:
        """It stands alone, with the lists and the cards as the library has them today."""
        for seat, slot in self.gaps():
            raise Refused(f"{self.table.names[seat]} has no {slot.label.lower()} yet.")
        rules, lists = self.table.rules, self.stock.lists
        keys = self.named().union(*(deck.cards for deck in lists), (move.card for move in moves if move.card))
        cards = filter(None, map(self.stock.definition, sorted(keys)))
        data = {
            "rules": rules.name,
            "names": self.table.names,
            "board": self.written()["board"],
            "actions": moves,
            "cards": [card for card in cards if card != rules.starter_cards.get(card.key)],
            "decks": lists if any(deck.cards for deck in lists) else (),
        }
        try:
            return positions.from_data(as_data(data), RULE_SETS)
        except Malformed as error:
            raise Refused(str(error)) from None
