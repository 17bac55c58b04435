"""The turn: start, main, attack, final (B4, B5, B11, B17, B18).

The turn player is asked in each phase even with nothing to do but pass, so that a table rests where it is.
"""

from functools import lru_cache
from typing import Final

from engine.buddyfight import attacks, battle, counters, moves, offers, plays
from engine.buddyfight.abilities.interpreter import Run
from engine.buddyfight.abilities.laws import cannot
from engine.buddyfight.abilities.listeners import announce, befall
from engine.buddyfight.abilities.queries import keywords
from engine.buddyfight.abilities.timing import SETTLE
from engine.buddyfight.abilities.trees import Happening
from engine.buddyfight.addresses import card_of
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Occurrence
from engine.buddyfight.prompts import ATTACK, FINAL, MAIN, ONLY_A_PASS, PASSES, START
from engine.buddyfight.state import Table
from engine.buddyfight.steps import Steps
from engine.buddyfight.this_turn import ThisTurn
from engine.buddyfight.zones import MONSTER_AREAS
from engine.core.messages import PASS, TURN, Action, Decision
from engine.core.state import Question, Step
from engine.core.turns import Phases


class _Start(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.phase = START
        seat = table.turn_seat
        table.log(TURN, seat, amount=table.turn)
        table.rested &= table.box.owned[1 - seat]


class _Mark(Step[Table]):
    """A point in the turn for which abilities can wait."""

    __slots__ = ("event", "phase")

    def __init__(self, phase: str, event: Happening) -> None:
        self.phase = phase
        self.event = event

    def run(self, table: Table) -> None:
        table.phase = self.phase
        if self.event in table.box.heeded or table.box.resizes:
            announce(table, Occurrence(self.event, table.turn_seat))
            table.then(SETTLE)


class _DrawAndCharge(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        seat = table.turn_seat
        if table.turn > 1:
            moves.draw(table, seat)
        if hand := table.players[seat].hand:
            options = {card.key: card.face.charge for card in hand}
            table.ask(self, Decision(seat, "charge", (*options.values(), PASSES[seat])))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            moves.charge(table, card_of(table, action))
            moves.draw(table, action.seat)


class _Phase(Question[Table]):
    """The turn player acts until they pass."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def run(self, table: Table) -> None:
        table.phase = name = self.name
        if table.order:
            table.then(battle.ORDERED_ATTACK, self)
        elif name == MAIN:
            table.ask(self, offers.decision(table, table.turn_seat, MAIN))
        elif name == ATTACK:
            table.ask(self, _attack_or_pass(table))
        elif table.this_turn.extra_attack_phases:
            table.this_turn.extra_attack_phases -= 1
            table.then(*_ATTACK_PHASE, *_FINAL_PHASE)
        else:
            decision = offers.decision(table, table.turn_seat, FINAL)
            table.ask(self, _with_attacks(table, decision) if table.box.has_impact_monsters else decision)

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            return
        table.steps.append(self)
        if action.do in (ATTACK, attacks.LINK):
            battle.declare(table, action)
        else:
            table.steps.append(SETTLE)
            plays.declare(table, action, Run, counters.ANSWERS)


def _attack_or_pass(table: Table) -> Decision:
    seat, options = table.turn_seat, attacks.options(table)
    return Decision(seat, ATTACK, (*options, PASSES[seat])) if options else ONLY_A_PASS[ATTACK][seat]


def _with_attacks(table: Table, decision: Decision) -> Decision:
    seat = decision.seat
    return Decision(seat, decision.prompt, (*decision.options[:-1], *attacks.options(table), PASSES[seat]))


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
            if card not in self.moved and "move" in keywords(table, card) and not cannot(table, card, "move")
            for to in MONSTER_AREAS
            if player.areas[to] is None
        ]
        if options:
            table.ask(self, Decision(seat, "move", (*options, PASSES[seat])))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            card = card_of(table, action)
            table.log("move", action.seat, card.key, at=action.at, to=action.to)
            moves.move(table, card, action.to or "")
            befall(table, "moves", [card])
            table.then(SETTLE, _Moving(self.is_turn_player, (*self.moved, card)))


class _NextTurn(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.expire("battle", "turn")
        table.this_turn = ThisTurn()
        table.order = None
        table.turn += 1
        if table.extra_turns:
            table.turn_seat, table.extra_turns = table.extra_turns[0], table.extra_turns[1:]
        else:
            table.turn_seat = 1 - table.turn_seat
        begin_turn(table)


_ATTACK_PHASE: Final = (_Mark(ATTACK, "attack-starts"), _Moving(True), _Moving(False), _Phase(ATTACK))
_FINAL_PHASE: Final = (_Mark(FINAL, "final-starts"), _Phase(FINAL))
PHASES: Final[Phases[Table]] = Phases(
    {
        START: (_Start(), _Mark(START, "turn-starts"), _DrawAndCharge()),
        MAIN: (_Mark(MAIN, "main-starts"), _Phase(MAIN)),
        ATTACK: _ATTACK_PHASE,
        FINAL: (*_FINAL_PHASE, _Mark(FINAL, "turn-ends"), _NextTurn()),
    }
)


def begin_turn(table: Table) -> None:
    box = table.box
    table.steps += _stacked_turn(box.heeded, box.resizes, "move" in box.keywords)


@lru_cache(maxsize=256)
def _stacked_turn(heeded: frozenset[str], resizes: bool, has_movers: bool) -> Steps:
    """Last step first, and without those to which no card of the game gives anything to do."""

    def matters(step: Step[Table]) -> bool:
        if isinstance(step, _Mark):
            return resizes or step.event in heeded
        return has_movers or not isinstance(step, _Moving)

    return tuple(filter(matters, PHASES.whole_turn))[::-1]
