"""What drive checks and damage checks share: the trigger, and where the card goes (V17, V19, V22-V24)."""

from typing import Final

from engine.core.state import Step
from engine.vanguard import moves
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.granting import clans
from engine.vanguard.abilities.phrases import choose, power, your
from engine.vanguard.cards import Card
from engine.vanguard.losing import check_damage
from engine.vanguard.piles import move
from engine.vanguard.state import Table
from engine.vanguard.units import Trigger
from engine.vanguard.zones import DAMAGE, DROP, REAR_GUARD, TRIGGER, UNITS

_POWER: Final = power(5000, "turn", to=choose(your(UNITS)))
TRIGGER_EFFECTS: Final[dict[Trigger, tuple[t.Effect, ...]]] = {
    "critical": (_POWER, t.Give(choose(your(UNITS)), (t.Critical(1),), "turn")),
    "draw": (t.Draw(), _POWER),  # the card first, since seeing it can only help the choice
    "stand": (_POWER, t.Stand(choose(your(REAR_GUARD)))),
    "heal": (_POWER, t.Put(choose(your(DAMAGE)), DROP)),
}


def trigger_effects(table: Table, card: Card) -> tuple[t.Effect, ...]:
    """Announces the checked card's trigger, and tells what it does."""
    trigger, seat = card.unit.trigger, card.owner
    if trigger is None or table.outcome is not None:
        return ()
    if not _has_a_unit_of_its_clan(table, card):
        table.log("no-trigger", seat, card.key)
        return ()
    table.log("trigger", seat, card.key, other=trigger)
    if trigger == "heal" and table.team_damage(seat) < table.team_damage(table.seating.facing[seat]):
        table.log("no-heal", seat)
        return (_POWER,)
    return TRIGGER_EFFECTS[trigger]


def _has_a_unit_of_its_clan(table: Table, card: Card) -> bool:
    for unit in table.players[card.owner].circles.values():
        for clan in clans(table, unit) if unit else ():
            if clan in card.unit.clans:
                return True
    return False


class EndCheck(Step[Table]):
    __slots__ = ("card", "to")

    def __init__(self, card: Card, to: str) -> None:
        self.card = card
        self.to = to

    def run(self, table: Table) -> None:
        card = self.card
        if table.place[card.index] != TRIGGER:
            return  # an ability has taken it
        if self.to != DAMAGE:
            move(table, card, self.to)
            return
        moves.put(table, card, DAMAGE)
        table.log("damage", card.owner, card.key, amount=table.team_damage(card.owner))
        check_damage(table)
