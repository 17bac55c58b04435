"""Whom a unit may attack, and who may boost it (V14)."""

from typing import Final

from engine.core.trees import Node
from engine.vanguard import figures
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.granting import grants
from engine.vanguard.abilities.selection import includes
from engine.vanguard.cards import Card
from engine.vanguard.state import Table
from engine.vanguard.zones import ALL_UNITS, BACK_ROW, BACK_ROW_OPPOSITE, FRONT_ROW, REAR_CIRCLES, VANGUARD

_CHANGES_OF_REACH: Final[frozenset[type[Node]]] = frozenset({t.CannotAttack, t.ReachesBackRow, t.AttacksAll})


def sweep_of(table: Table, card: Card) -> t.AttacksAll | None:
    """Of several ways to attack many units at once, the latest holds."""
    sweeps = grants(table, card, t.AttacksAll)
    return sweeps[-1] if sweeps else None


def within_reach(table: Table, card: Card, circle: str) -> list[str]:
    """The circles of the opposing units that it may attack; in a sweep, the vanguard's first."""
    circles: tuple[str, ...] = FRONT_ROW
    if sweep := sweep_of(table, card):
        circles = tuple(
            each for each in (VANGUARD, *REAR_CIRCLES) if each in FRONT_ROW or not sweep.front_row
        )
    elif reaches := grants(table, card, t.ReachesBackRow):
        circles += BACK_ROW if t.ReachesBackRow(any_column=True) in reaches else (BACK_ROW_OPPOSITE[circle],)
    theirs = table.players[table.seating.facing[card.owner]].circles
    bans = [ban.targets for ban in grants(table, card, t.CannotAttack)]
    return [
        each for each in circles if (unit := theirs[each]) and not (bans and _bars(table, card, bans, unit))
    ]


def has_the_usual_reach(table: Table, card: Card) -> bool:
    """A quick first test. Most units may attack the opposing front row, and nothing else."""
    return _CHANGES_OF_REACH.isdisjoint(table.box.kinds if card in table.modifiers else card.open_to)


def targets_of(table: Table, card: Card, circle: str) -> list[str]:
    circles = within_reach(table, card, circle)
    return [ALL_UNITS] if circles and sweep_of(table, card) else circles


def is_kept_from_boosting(table: Table, booster: Card, attacker: Card) -> bool:
    if figures.has_trait(table, attacker, t.CannotBeBoosted):
        return True
    bans = grants(table, booster, t.CannotBoost)
    return _bars(table, booster, [ban.units for ban in bans], attacker) if bans else False


def _bars(table: Table, card: Card, bans: list[t.Cards | None], other: Card) -> bool:
    return any(cards is None or includes(table, cards, other, table.context(card)) for cards in bans)
