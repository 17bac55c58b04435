"""Drive checks, damage checks and their triggers (V17, V19, V22-V24)."""

from typing import Final

from engine.core.state import Step
from engine.vanguard import moves
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.interpreter import Resolve
from engine.vanguard.abilities.listeners import fire
from engine.vanguard.abilities.phrases import choose, power, your
from engine.vanguard.abilities.timing import SETTLE
from engine.vanguard.cards import Card
from engine.vanguard.losing import check_damage
from engine.vanguard.state import Table
from engine.vanguard.units import Trigger
from engine.vanguard.zones import DAMAGE, DROP, HAND, REAR_GUARD, TRIGGER, UNITS

_POWER: Final = power(5000, "turn", to=choose(your(UNITS)))
TRIGGER_EFFECTS: Final[dict[Trigger, tuple[t.Effect, ...]]] = {
    "critical": (_POWER, t.Give(choose(your(UNITS)), (t.Critical(1),), "turn")),
    "draw": (t.Draw(), _POWER),  # the card first, since seeing it can only help the choice
    "stand": (_POWER, t.Stand(choose(your(REAR_GUARD)))),
    "heal": (_POWER, t.Put(choose(your(DAMAGE)), DROP)),
}


def _resolve_trigger(table: Table, card: Card) -> None:
    trigger, seat = card.unit.trigger, card.owner
    if trigger is None or table.outcome is not None:
        return
    clans = set(card.unit.clans)
    if all(clans.isdisjoint(unit.unit.clans) for unit in table.players[seat].circles.values() if unit):
        table.log("no-trigger", seat, card.key)
        return
    table.log("trigger", seat, card.key, other=trigger)
    effects = TRIGGER_EFFECTS[trigger]
    if trigger == "heal" and table.team_damage(seat) < table.team_damage(table.seating.facing[seat]):
        table.log("no-heal", seat)
        effects = (_POWER,)
    table.then(Resolve(effects, table.context(card)))


class DriveCheck(Step[Table]):
    __slots__ = ("vanguard",)

    def __init__(self, vanguard: Card) -> None:
        self.vanguard = vanguard

    def run(self, table: Table) -> None:
        card = moves.reveal_top(table, self.vanguard.owner, "drive-check")
        fire(table, "drive-reveals", self.vanguard, card)
        table.then(_EndCheck(card, HAND), SETTLE)
        _resolve_trigger(table, card)


class DamageCheck(Step[Table]):
    """Abilities that this sets off wait until the guardians have gone (V20)."""

    __slots__ = ("seat",)

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, table: Table) -> None:
        card = moves.reveal_top(table, self.seat, "damage-check")
        table.then(_EndCheck(card, DAMAGE))
        _resolve_trigger(table, card)


class _EndCheck(Step[Table]):
    __slots__ = ("card", "to")

    def __init__(self, card: Card, to: str) -> None:
        self.card = card
        self.to = to

    def run(self, table: Table) -> None:
        card = self.card
        if table.place[card.index] != TRIGGER:
            return  # an ability has taken it
        moves.move(table, card, self.to)
        if self.to == DAMAGE:
            table.log("damage", card.owner, card.key, amount=table.team_damage(card.owner))
            check_damage(table)
