"""Before the first turn (V4): first vanguards, opening hands and the mulligan."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from engine.core.decks import Deck
from engine.core.errors import Malformed
from engine.core.messages import PASS, Action, Decision
from engine.core.randomness import Stream, derive
from engine.core.seating import Seating
from engine.core.state import Question, Step
from engine.vanguard import moves
from engine.vanguard.cards import Box, box_for
from engine.vanguard.modes import Mode
from engine.vanguard.piles import move
from engine.vanguard.plays import PASSES
from engine.vanguard.sides import Player
from engine.vanguard.state import Table
from engine.vanguard.turn import PHASES
from engine.vanguard.units import FIRST_VANGUARD, Unit
from engine.vanguard.zones import DECK, PILES, VANGUARD

OPENING_HAND: Final = 5


def bare_table(mode: Mode, seating: Seating, box: Box, seed: str) -> Table:
    """Every card is still in its owner's deck."""
    players = [
        Player({pile: [] for pile in PILES}, Stream(derive(seed, "shuffle", seat)), seating.team_of(seat))
        for seat in seating.seats
    ]
    for player, deck in zip(players, box.decks, strict=True):
        player.deck += deck
    return Table(mode, seating, box, players)


def new_table(mode: Mode, decks: Sequence[Deck[Unit]], seed: str, first: int) -> Table:
    table = bare_table(mode, mode.seating_at(1, first), box_for(decks), seed)
    table.then(
        *(_first_vanguard(seat, deck) for seat, deck in enumerate(decks)),
        _OpeningHands(first),
        *(_Mulligan(seat, 0) for seat in table.seating.in_turn_order(first)),
        _StandUp(),
        *PHASES.whole_turn,
    )
    return table


@lru_cache(maxsize=32)
def _first_vanguard(seat: int, deck: Deck[Unit]) -> "_FirstVanguard":
    if sum(count for _, count in deck.cards) <= OPENING_HAND + 1:
        raise Malformed(f"The deck “{deck.name}” has too few cards to begin a game.")
    allowed = dict(deck.roles).get(FIRST_VANGUARD)
    units = {
        unit.key: unit
        for unit, _ in deck.cards
        if unit.grade == 0 and (allowed is None or unit.key in allowed)
    }
    if not units:
        raise Malformed(f"The deck “{deck.name}” has no grade 0 that may be its first vanguard.")
    keys = sorted(units)
    options = tuple([Action(seat, FIRST_VANGUARD, key) for key in keys])
    return _FirstVanguard(Decision(seat, FIRST_VANGUARD, options, about=tuple([units[key] for key in keys])))


class _FirstVanguard(Question[Table]):
    __slots__ = ("decision",)

    def __init__(self, decision: Decision) -> None:
        self.decision = decision

    def run(self, table: Table) -> None:
        table.ask(self, self.decision)

    def answer(self, table: Table, action: Action) -> None:
        card = next(card for card in table.players[action.seat].deck if card.key == action.card)
        move(table, card, VANGUARD)
        table.face_down.add(card)
        table.log(FIRST_VANGUARD, action.seat, card.key, secret=True)
        moves.shuffle(table, action.seat)


class _OpeningHands(Step[Table]):
    __slots__ = ("first",)

    def __init__(self, first: int) -> None:
        self.first = first

    def run(self, table: Table) -> None:
        table.turn_seat = self.first
        table.log("first", self.first)
        for seat in table.seating.in_turn_order(self.first):
            for _ in range(OPENING_HAND):
                moves.deal(table, seat)


class _Mulligan(Question[Table]):
    """Cards go back one at a time. Their replacements come only when the player passes."""

    __slots__ = ("returned", "seat")

    def __init__(self, seat: int, returned: int) -> None:
        self.seat = seat
        self.returned = returned

    def run(self, table: Table) -> None:
        options = {card.key: card.plays.put_back for card in table.players[self.seat].hand}
        table.ask(self, Decision(self.seat, "mulligan", (*options.values(), PASSES[self.seat])))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            card = table.players[self.seat].in_hand(action.card)
            move(table, card, DECK, secret=True)
            table.log_in_hand("return", card)
            table.then(_Mulligan(self.seat, self.returned + 1))
        elif self.returned:
            moves.shuffle(table, self.seat)
            for _ in range(self.returned):
                moves.deal(table, self.seat)


class _StandUp(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.face_down.clear()
        table.turn = 1
        for seat in table.seating.in_turn_order(table.turn_seat):
            table.log("stand-up", seat, table.players[seat].vanguard.key)
