"""A board beside its deck lists: whether they agree, and which cards the unknown ones must be."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, structs

from engine.core.boards import UNKNOWN, Holding, Pool
from engine.core.decks import MAX_DECK_SIZE
from engine.core.game import AnyRules
from engine.core.records import DeckList


class Fault(Struct, frozen=True):
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


class Ledger:
    """One seat's cards on a board, counted against its list."""

    __slots__ = ("deck_list", "held", "listed", "named", "seat")

    def __init__(self, seat: int, deck_list: DeckList, listed: Counter[str], held: Sequence[Holding]) -> None:
        self.seat = seat
        self.deck_list = deck_list
        self.listed = listed
        self.held = [self._with_its_role(holding) for holding in held]
        self.named = Counter(key for holding in self.held for key in holding.keys if key != UNKNOWN)
        rest = max(0, listed.total() - self._size)
        self.held = [
            structs.replace(holding, cards=rest) if holding.cards is None and not holding.role else holding
            for holding in self.held
        ]

    def _with_its_role(self, holding: Holding) -> Holding:
        meant = self.deck_list.roles.get(holding.role, ())
        return structs.replace(holding, cards=meant[0]) if holding.cards is None and meant else holding

    @property
    def _size(self) -> int:
        return sum(len(holding.keys) for holding in self.held)

    @property
    def left_over(self) -> Counter[str]:
        return self.listed - self.named

    def faults(self) -> Iterator[Fault]:
        title, total = f"“{self.deck_list.name[:100]}”", self.listed.total()
        for key, copies in self.named.items():
            if copies > (allowed := self.listed[key]):
                place = next(holding.place for holding in reversed(self.held) if key in holding.keys)
                excess = f"there are {copies} of “{key[:100]}”, and the list {title} has {allowed}."
                yield Fault(place, excess if allowed else f"“{key[:100]}” is not in the list {title}.")
        for holding in self.held:
            meant = self.deck_list.roles.get(holding.role, ())
            if holding.cards is None:
                yield Fault(holding.place, f"the list {title} names no {holding.role}, so name it here.")
            elif meant and holding.cards not in meant and holding.keys[0] in self.listed:
                yield Fault(holding.place, f"the {holding.role} of the list {title} is “{meant[0][:100]}”.")
        if self._size != total:
            gap = f"{abs(self._size - total)} too {'many' if self._size > total else 'few'}"
            reason = f"it has {self._size} cards, and the list {title} has {total}: {gap}."
            yield Fault(f"board.sides[{self.seat}]", reason)

    def filled_in(self, board: Any, cards: Sequence[str] = ()) -> Any:
        """The board with what it left to the list, and with `cards` in the places of the unknown ones."""
        supply = iter(cards)
        for holding in self.held:
            if holding.role:
                board = _replaced(board, holding.path, holding.cards)
            elif not isinstance(holding.cards, str):
                pile = tuple(next(supply, key) if key == UNKNOWN else key for key in holding.keys)
                board = _replaced(board, holding.path, pile)
        return board


def ledgers_of(rules: AnyRules, board: Any, decks: Sequence[DeckList], pool: Pool[Any]) -> list[Ledger]:
    """One for each seat that has a list."""
    holdings = rules.holdings(board, pool) if decks else []
    ledgers = []
    for seat, deck in enumerate(decks):
        supplied = {key for key in deck.cards if (card := pool.find(key)) and rules.is_supplied(card)}
        if listed := Counter({key: count for key, count in deck.cards.items() if key not in supplied}):
            ledgers.append(Ledger(seat, deck, listed, [each for each in holdings if each.owner == seat]))
    return ledgers


def with_sorted_hands(rules: AnyRules, board: Any, pool: Pool[Any]) -> Any:
    """A hand has no order, but of two equal options a bot takes the first."""
    for holding in rules.holdings(board, pool):
        if holding.path[-1] == "hand":
            board = _replaced(board, holding.path, tuple(sorted(holding.keys)))
    return board


def faults_in_lists(decks: Sequence[DeckList]) -> Iterator[Fault]:
    for seat, deck in enumerate(decks):
        if sum(deck.cards.values()) > MAX_DECK_SIZE:
            yield Fault(f"decks[{seat}]", f"a list holds at most {MAX_DECK_SIZE} cards.")
        if UNKNOWN in deck.cards:
            yield Fault(f"decks[{seat}].cards", "a list names all its cards.")


def _replaced(whole: Any, path: Sequence[Any], part: object) -> Any:
    if not path:
        return part
    step, rest = path[0], path[1:]
    if isinstance(whole, dict):
        return {**whole, step: _replaced(whole[step], rest, part)}
    if isinstance(whole, tuple):
        return (*whole[:step], _replaced(whole[step], rest, part), *whole[step + 1 :])
    return structs.replace(whole, **{step: _replaced(getattr(whole, step), rest, part)})
