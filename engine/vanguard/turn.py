"""The turn: stand, draw, ride, main, battle, end (V8-V13)."""

from typing import Final

from engine.core.messages import PASS, TURN, Action, Decision
from engine.core.state import Question, Step
from engine.core.turns import Phases
from engine.vanguard import arrivals, figures, moves
from engine.vanguard.abilities import lasting
from engine.vanguard.abilities.listeners import fire_for_player
from engine.vanguard.abilities.timing import SETTLE, Lingering
from engine.vanguard.abilities.trees import CannotRide, CannotStand, CannotUnlock, Happening
from engine.vanguard.battle import BATTLE_PHASE
from engine.vanguard.cards import Card
from engine.vanguard.main_phase import MAIN_PHASE
from engine.vanguard.plays import PASSES
from engine.vanguard.state import BATTLE, DRAW, END, MAIN, RIDE, STAND, Table
from engine.vanguard.zones import MATE


class _Stand(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        seat = table.turn_seat
        table.phase, table.turn_began = STAND, len(table.actions)
        table.log(TURN, seat, amount=table.turn)
        if "turn-begins" in table.box.events:
            fire_for_player(table, "turn-begins", seat)
        for card in table.players[seat].circles.values():
            if card in table.rested:
                _stand(table, card)
        if table.durations:
            lasting.expire(table, "next-stand-phase", seat)
        if table.waiting:
            table.then(SETTLE)


def _stand(table: Table, card: Card) -> None:
    circle = table.place[card.index]
    if circle == MATE:
        return  # it does as its leader does
    if figures.has_trait(table, card, CannotStand):
        table.log("stays-rested", card.owner, card.key, at=circle)
    else:
        moves.set_rested(table, card, False)


class _Draw(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.phase = DRAW
        moves.draw(table, table.turn_seat)
        if table.waiting:
            table.then(SETTLE)


class _Ride(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        seat = table.turn_seat
        player = table.players[seat]
        if player.hand:  # also with nothing to ride in it: what a hand holds is secret
            options: list[Action] = []
            for card in figures.without_trait(table, player.hand, CannotRide):
                if 0 <= card.grade - player.grade <= 1 and card.known and card.plays.ride not in options:
                    options.append(card.plays.ride)
            options.append(PASSES[seat])
            table.ask(self, Decision(seat, "ride", tuple(options)))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            arrivals.ride(table, table.players[action.seat].in_hand(action.card))
            if table.waiting:
                table.then(SETTLE)


class _Begin(Step[Table]):
    __slots__ = ("event", "phase")

    def __init__(self, phase: str, event: Happening) -> None:
        self.phase = phase
        self.event = event

    def run(self, table: Table) -> None:
        table.phase = self.phase
        if self.event in table.box.events:
            fire_for_player(table, self.event, table.turn_seat)
            if table.waiting:
                table.then(SETTLE)


class _End(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.phase, seat = END, table.turn_seat
        if locked := table.players[seat].locked:
            moves.unlock(table, figures.without_trait(table, list(locked.values()), CannotUnlock))
        if table.durations:
            lasting.expire(table, "next-end-phase", seat)
        if "end-begins" in table.box.events or "turn-ends" in table.box.events:
            fire_for_player(table, "end-begins", seat)
            fire_for_player(table, "turn-ends", seat)
        if table.delayed:
            lasting.release(table, "end-begins")
        if table.waiting or table.delayed:
            table.then(Lingering("turn-ends"))


class _NextTurn(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        lasting.end_the_turn(table)
        if table.deleted:
            _restore_the_deleted(table)
        table.turn += 1
        table.turn_seat = table.seating.following[table.turn_seat]
        table.steps += _A_TURN


def _restore_the_deleted(table: Table) -> None:
    for card in table.players[table.turn_seat].circles.values():
        if card and card in table.deleted:
            table.deleted -= {card}
            table.log("restore", card.owner, card.key)


RIDE_PHASE: Final = _Ride()
PHASES: Final[Phases[Table]] = Phases(
    {
        STAND: (_Stand(),),
        DRAW: (_Draw(),),
        RIDE: (_Begin(RIDE, "ride-begins"), RIDE_PHASE),
        MAIN: (_Begin(MAIN, "main-begins"), MAIN_PHASE),
        BATTLE: (BATTLE_PHASE,),
        END: (_End(), _NextTurn()),
    }
)
_A_TURN: Final = list(reversed(PHASES.whole_turn))  # as it lies on the stack
