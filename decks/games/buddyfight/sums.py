"""The sums of a battle, as players say them aloud."""

from collections.abc import Sequence

from decks.games.mats import Clash, Sum
from engine.buddyfight.abilities.figures import INFINITE
from engine.buddyfight.views import CardView, View
from engine.buddyfight.zones import CENTRE, FIGHTER, ITEM


def shown(power: int) -> int | str:
    return "∞" if power >= INFINITE else power


def clashes(view: View) -> list[Clash]:
    """The battle's, for as long as its outcome is open."""
    battle, areas = view.battle, view.players[view.turn_seat].areas
    if battle is None or battle.nullified or battle.has_struck or not battle.attackers:
        return []
    if battle.target != FIGHTER and battle.target not in view.players[1 - view.turn_seat].areas:
        return []
    return [clash(view, [areas[area] for area in battle.attackers], battle.target)]


def clash(view: View, attackers: Sequence[CardView], target: str) -> Clash:
    foe = view.players[1 - view.turn_seat]
    power = sum(each.power for each in attackers)
    defender = foe.areas.get(ITEM if target == FIGHTER else target)
    defense = defender.defense if defender else 0
    if power < defense:
        verdict = f"Falls short by {defense - power}"
    elif target == FIGHTER:
        verdict = f"Hits for {_damage(attackers, foe.life)}"
    elif target == CENTRE and (piercing := [each for each in attackers if "penetrate" in each.keywords]):
        verdict = f"Hits the monster, and penetrates for {_damage(piercing, foe.life)}"
    else:
        verdict = "Hits the monster"
    if target == FIGHTER and not defense:  # power has no say
        criticals = _sum("Critical", [each.critical for each in attackers])
        return Clash(criticals, Sum("Life", foe.life), verdict, succeeds=True, is_a_contest=False)
    attack = _sum("Attack", [each.power for each in attackers])
    defence = Sum("Item’s defense" if target == FIGHTER else "Defense", defense)
    return Clash(attack, defence, verdict, power >= defense)


def _damage(attackers: Sequence[CardView], life: int) -> str:
    critical = sum(each.critical for each in attackers)
    return f"{critical} damage{' (lethal)' * (critical >= life)}"


def _sum(label: str, figures: Sequence[int]) -> Sum:
    return Sum(label, shown(sum(figures)), [str(shown(each)) for each in figures] if figures[1:] else [])
