"""After anything has happened in full: those without endurance die (F6), then waiting abilities resolve."""

from typing import Final

from engine.core.state import Step
from engine.farmilliar import moves
from engine.farmilliar.abilities.interpreter import resolve
from engine.farmilliar.abilities.kits import ENDURANCE, LAST_CHANCE
from engine.farmilliar.abilities.listeners import fire
from engine.farmilliar.figures import without_endurance
from engine.farmilliar.state import NOBODY, Context, Piece, Table


class Settle(Step[Table]):
    __slots__ = ("blows", "tried")

    def __init__(self, blows: tuple[tuple[int, int], ...] = (), tried: tuple[Context, ...] = ()) -> None:
        self.blows = blows  # who has just damaged whom in a fight
        self.tried = tried  # the last chances that those about to die have had

    def run(self, table: Table) -> None:
        if table.in_peril:
            dying = without_endurance(table)
            if dying and self._offer_a_last_chance(table, dying):
                return
            # An aura of endurance can change at any time, and even by leaving with the dead.
            table.in_peril = bool(table.listeners[ENDURANCE])
            if dying:
                self._bury(table, dying)
                return
        if table.waiting:
            fired = _next_of(table, table.waiting)
            table.waiting.remove(fired)
            table.steps.append(SETTLE)
            announce(table, "trigger", fired)

    def _offer_a_last_chance(self, table: Table, dying: dict[int, Piece]) -> bool:
        chances = table.listeners[LAST_CHANCE]
        untried = [each for each in chances if each.home in dying and each not in self.tried]
        if untried:
            chance = _next_of(table, untried)
            table.then(Settle(self.blows, (*self.tried, chance)))
            announce(table, "last-chance", chance.about(chance.home, NOBODY))
        return bool(untried)

    def _bury(self, table: Table, dying: dict[int, Piece]) -> None:
        for dealer, victim in self.blows:
            if victim in dying and dealer in table.pieces:
                fire(table, "kills", table.pieces[dealer])
        moves.bury(table, list(dying.values()), "dies")
        if table.waiting or table.in_peril:
            table.steps.append(SETTLE)


SETTLE: Final[Step[Table]] = Settle()


def once_settled(table: Table, step: Step[Table]) -> None:
    """Settle, then run the step. Mostly there is nothing to settle, and it runs at once."""
    if table.waiting or table.in_peril:
        table.then(SETTLE, step)
    else:
        step.run(table)


def _next_of(table: Table, abilities: list[Context]) -> Context:
    """The player with Priority goes first (H6)."""
    for each in abilities:
        if each.seat == table.turn.seat:
            return each
    return abilities[0]


def announce(table: Table, told_as: str, context: Context) -> None:
    """Log an ability and resolve it. That may ask a question, so what follows it must be pending already."""
    home, ability = table.pieces.get(context.home), context.ability
    label = home.label if home is not None and home.card is context.card else None
    table.log(told_as, context.seat, context.card.key, at=label, amount=ability.number)
    resolve(table, ability.start, context)
