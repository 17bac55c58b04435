"""Which attacks can be declared (B12-B14)."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Final

from engine.buddyfight import obstacles as no
from engine.buddyfight.abilities.laws import can, cannot, never
from engine.buddyfight.cards import Card
from engine.buddyfight.obstacles import Obstacle
from engine.buddyfight.prompts import ATTACK, FINAL
from engine.buddyfight.state import Table
from engine.buddyfight.zones import CENTRE, FIGHTER, ITEM, MONSTER_AREAS
from engine.core.messages import Action

LINK: Final = "link"  # its `at` joins areas with +, in the order of AREAS: "left+item"
# The restrictions of which `target_obstacle` asks.
_ON_TARGETS: Final = frozenset(
    ("attack-past-centre", "attack-sides", "be-attacked", "be-link-attacked", "is-link-attacked")
)


def attacker_obstacle(table: Table, card: Card, *, is_ordered: bool = False) -> Obstacle | None:
    if table.turn == 1 and table.this_turn.attacks:
        return no.ONE_ATTACK
    if card in table.rested:
        return no.RESTED
    is_behind = table.place[card.index] == ITEM and table.players[card.owner].areas[CENTRE]
    if is_behind and not can(table, card, "attack-from-behind-centre"):
        return no.BEHIND_CENTRE
    if table.phase == FINAL and card.kind != "impact-monster" and not is_ordered:
        return no.TOO_LATE
    return no.CANNOT_ATTACK if table.box.restrictions and cannot(table, card, "attack") else None


def target_obstacle(table: Table, attackers: Sequence[Card], to: str | None) -> Obstacle | None:
    defender, is_link = 1 - table.turn_seat, len(attackers) > 1
    areas = table.players[defender].areas
    if to == FIGHTER:
        if areas[CENTRE] and not all(can(table, card, "attack-past-centre") for card in attackers):
            return no.PAST_CENTRE
        return no.NO_LINK if is_link and never(table, defender, "is-link-attacked") else None
    target = areas[to] if to in MONSTER_AREAS else None
    if target is None:
        return no.NO_TARGET
    if cannot(table, target, "be-attacked"):
        return no.SHIELDED
    if to != CENTRE and any(cannot(table, card, "attack-sides") for card in attackers):
        return no.SHIELDED
    return no.NO_LINK if is_link and cannot(table, target, "be-link-attacked") else None


def attackers_of(table: Table, action: Action) -> list[Card]:
    areas = table.players[action.seat].areas
    if alone := areas.get(action.at or ""):
        return [alone]
    return [card for at in (action.at or "").split("+") if (card := areas[at])]


def options(table: Table) -> list[Action]:
    is_limited = table.turn == 1 or table.phase == FINAL or "attack" in table.box.restrictions
    ready: dict[str, Card] = {}
    for at, card in table.players[table.turn_seat].areas.items():
        if card is None or card in table.rested:
            continue
        if not ((is_limited or at == ITEM) and attacker_obstacle(table, card)):
            ready[at] = card
    return options_with(table, ready) if ready else []


def options_with(table: Table, ready: dict[str, Card]) -> list[Action]:
    seat = table.turn_seat
    opposing = table.players[1 - seat]
    targets = opposing.held
    is_restricted = not _ON_TARGETS.isdisjoint(table.box.restrictions)
    if is_restricted or CENTRE not in targets:
        targets += (FIGHTER,)
    attacks: list[Action] = []
    for at, card in ready.items():
        attacks += _alone(seat, card.key, at, targets)
    if len(ready) > 1 and table.turn != 1:
        attacks += _links(seat, tuple(ready), targets)
    return _unhindered(table, attacks) if is_restricted else attacks


def _unhindered(table: Table, attacks: list[Action]) -> list[Action]:
    return [each for each in attacks if not target_obstacle(table, attackers_of(table, each), each.to)]


@lru_cache(maxsize=8192)
def _alone(seat: int, key: str, at: str, targets: tuple[str, ...]) -> tuple[Action, ...]:
    return tuple([Action(seat, ATTACK, key, at, to) for to in targets])


@cache
def _links(seat: int, ready: tuple[str, ...], targets: tuple[str, ...]) -> tuple[Action, ...]:
    groups = ["+".join(group) for size in range(2, len(ready) + 1) for group in combinations(ready, size)]
    return tuple(Action(seat, LINK, None, group, to) for group in groups for to in targets)
