"""The turn: start, main, attack, final (B4, B5, B11, B17, B18).

The turn player is asked in each phase even with nothing to do but pass, so that a table rests where it is.
"""

from typing import Final

from engine.buddyfight import battle, counters, legality, moves, plays
from engine.buddyfight.abilities.queries import keywords
from engine.buddyfight.cards import Card
from engine.buddyfight.state import ATTACK, FINAL, MAIN, START, Table, ThisTurn
from engine.buddyfight.zones import MONSTER_AREAS
from engine.core.messages import PASS, TURN, Action, Decision
from engine.core.state import Question, Step
from engine.core.turns import Phases


class _Start(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        seat = table.turn_seat
        table.phase = START
        table.log(TURN, seat, amount=table.turn)
        table.rested = {card for card in table.rested if card.owner != seat}
        if table.turn > 1:
            moves.draw(table, seat)
        if hand := table.players[seat].hand:
            options = dict.fromkeys(Action(seat, "charge", card.key) for card in hand)
            table.ask(self, Decision(seat, "charge", (*options, Action(seat, PASS))))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            moves.charge(table, table.players[action.seat].get(action.card, None))
            moves.draw(table, action.seat)


class _Phase(Question[Table]):
    """The turn player acts until they pass."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def run(self, table: Table) -> None:
        seat, table.phase = table.turn_seat, self.name
        options = [] if self.name == ATTACK else legality.options(table, seat, self.name)
        if self.name != MAIN:
            options += battle.options(table)
        table.ask(self, Decision(seat, self.name, (*options, Action(seat, PASS))))

    def answer(self, table: Table, action: Action) -> None:
        if action.do in (ATTACK, battle.LINK):
            table.then(self)
            battle.declare(table, action)
        elif action.do != PASS:
            table.then(battle.ORDERED_ATTACK, self)
            plays.declare(table, action, counters.ANSWER)


class _Moving(Question[Table]):
    __slots__ = ("is_turn_player", "moved")

    def __init__(self, is_turn_player: bool, moved: tuple[Card, ...] = ()) -> None:
        self.is_turn_player = is_turn_player
        self.moved = moved

    def run(self, table: Table) -> None:
        table.phase = ATTACK
        seat = table.turn_seat if self.is_turn_player else 1 - table.turn_seat
        player = table.players[seat]
        options = [
            Action(seat, "move", card.key, table.place[card.index], to)
            for card in player.monsters
            if card not in self.moved and "move" in keywords(table, card)
            for to in MONSTER_AREAS
            if player.areas[to] is None
        ]
        if options:
            table.ask(self, Decision(seat, "move", (*options, Action(seat, PASS))))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            card = table.players[action.seat].get(action.card, action.at)
            table.log("move", action.seat, card.key, at=action.at, to=action.to)
            moves.move(table, card, action.to or "")
            table.then(_Moving(self.is_turn_player, (*self.moved, card)))


class _NextTurn(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.modifiers = {}
        table.this_turn = ThisTurn()
        table.turn += 1
        table.turn_seat = 1 - table.turn_seat
        table.then(*PHASES.whole_turn)


PHASES: Final[Phases[Table]] = Phases(
    {
        START: (_Start(),),
        MAIN: (_Phase(MAIN),),
        ATTACK: (_Moving(True), _Moving(False), _Phase(ATTACK)),
        FINAL: (_Phase(FINAL), _NextTurn()),
    }
)
