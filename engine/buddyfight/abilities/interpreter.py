"""Paying costs and running effects, in the newest frame of the table."""

from typing import Final, cast, get_args

from engine.buddyfight.abilities import flow, on_cards, on_players
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.life import halts
from engine.buddyfight.state import Table
from engine.core.state import Step

# One look-up, where `isinstance` would try each member of the union in turn.
_ON_PLAYERS: Final = frozenset(get_args(t.PlayerEffect))
_ON_CARDS: Final = frozenset(get_args(t.CardEffect))


class Run(Step[Table]):
    """Effects in order, or the parts of a payable cost. Nobody loses halfway through a cost."""

    __slots__ = ("effects", "is_cost")

    def __init__(self, effects: tuple[t.Effect, ...], is_cost: bool = False) -> None:
        self.effects = effects
        self.is_cost = is_cost

    def run(self, table: Table) -> None:
        effects = self.effects
        if (table.is_in_peril and not (self.is_cost and effects) and halts(table, self)) or not effects:
            return
        effect, rest = effects[0], effects[1:]
        table.then(Run(rest, self.is_cost) if rest else _LAST)
        if type(effect) in _ON_PLAYERS:
            table.note_done(on_players.perform(table, cast("t.PlayerEffect", effect), table.frames[-1]))
            return
        table.note_done(False)
        if type(effect) in _ON_CARDS:
            on_cards.begin(table, cast("t.CardEffect", effect), rest, self.is_cost, Run)
        else:
            flow.steer(table, cast("t.Flow", effect), self.is_cost, Run)


_LAST: Final = Run(())  # it only looks for a loser
