"""The turn: Summon, Combat, Finishing and End (F3, F5, F9, F10), and the end of a stalled game (H8)."""

from typing import Final

from engine.core.messages import TURN
from engine.core.state import Step
from engine.core.turns import Phases
from engine.farmilliar import moves
from engine.farmilliar.abilities.listeners import fire_for_player
from engine.farmilliar.abilities.timing import SETTLE, once_settled
from engine.farmilliar.combat import ATTACKS
from engine.farmilliar.plays import PLAYS
from engine.farmilliar.state import COMBAT, END, FINISHING, SUMMON, Table, Turn

STALLED_AFTER: Final = 4


class _Begin(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        turn = table.turn
        table.phase = SUMMON
        turn.quiet = table.decks_are_empty()
        table.log(TURN, turn.seat, amount=turn.number)
        fire_for_player(table, "turn-begins", turn.seat)
        once_settled(table, _DRAW)


class _Draw(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if table.turn.number > 1:
            moves.draw(table, table.turn.seat)
        if table.waiting:
            table.then(SETTLE, PLAYS)
        else:
            PLAYS.run(table)


class _Combat(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if table.turn.number > 1:
            table.phase = COMBAT
            ATTACKS.run(table)


class _Finishing(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.phase = FINISHING
        PLAYS.run(table)


class _End(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.phase = END
        fire_for_player(table, "turn-ends", table.turn.seat)
        once_settled(table, _WEAR_OFF)


class _WearOff(Step[Table]):
    """Losing endurance can be fatal, and a death can give something else that must wear off."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        number, wore_off = table.turn.number, False
        for piece in table.pieces.values():
            if piece.given:
                lasting = tuple([gift for gift in piece.given if gift[1] > number])
                if len(lasting) < len(piece.given):
                    moves.set_gifts(table, piece, lasting)
                    wore_off = True
        if wore_off:
            once_settled(table, self)
        else:
            _pass_priority(table)


def _pass_priority(table: Table) -> None:
    table.quiet_turns = table.quiet_turns + 1 if table.turn.quiet else 0
    if table.quiet_turns >= STALLED_AFTER:
        tokens = [len(player.tokens) for player in table.players]
        table.log("stalled")
        table.lose([seat for seat, count in enumerate(tokens) if count == min(tokens)], "H8")
        return
    for piece in table.players[table.turn.seat].field:
        piece.attacked = False
    table.turn = Turn(table.turn.number + 1, 1 - table.turn.seat)
    table.then(*PHASES.whole_turn)


_DRAW: Final = _Draw()
_WEAR_OFF: Final = _WearOff()
PHASES: Final[Phases[Table]] = Phases(
    {SUMMON: (_Begin(),), COMBAT: (_Combat(),), FINISHING: (_Finishing(),), END: (_End(),)}
)
