"""The sums of a battle, as players say them aloud."""

from typing import Final

from decks.games.mats import Clash, Sum
from engine.vanguard.views import BattleView, TargetView, View
from engine.vanguard.zones import MATE, VANGUARD

_SHIELD_STEP: Final = 5000


def clashes(view: View) -> list[Clash]:
    """One for each target, until powers are compared: then the guardians go, and sums would lie."""
    battle = view.battle
    if battle is None or battle.has_hit is not None:
        return []
    attack = _attack(view, battle)
    return [
        Clash(attack, _defence(view, target), _verdict(view, battle, target), _hits(battle, target))
        for target in battle.targets
    ]


def _hits(battle: BattleView, target: TargetView) -> bool:
    return target.can_be_hit and battle.attack >= target.defence


def _attack(view: View, battle: BattleView) -> Sum:
    circles = view.players[view.turn_seat].circles
    helpers = {"mate": MATE if battle.attacker == VANGUARD else None, "boost": battle.booster}
    help_given = {word: circles[circle].power for word, circle in helpers.items() if circle in circles}
    terms = [f"{power} {word}" for word, power in help_given.items()]
    return Sum("Attack", battle.attack, terms and [str(battle.attack - sum(help_given.values())), *terms])


def _defence(view: View, target: TargetView) -> Sum:
    unit = view.players[view.facing[view.turn_seat]].circles.get(target.circle)
    terms = [str(unit.power), f"{target.defence - unit.power} shield"] if unit and target.guardians else []
    return Sum(target.circle.replace("-", " ").capitalize(), target.defence, terms)


def _verdict(view: View, battle: BattleView, target: TargetView) -> str:
    if not target.can_be_hit:
        return "It cannot be hit"
    if battle.attack < target.defence:
        return f"Stopped, unless it gains {target.defence - battle.attack}"
    needed = ((battle.attack - target.defence) // _SHIELD_STEP + 1) * _SHIELD_STEP  # a tie hits
    if target.circle != VANGUARD:
        return f"Hits; {needed} more shield stops it"
    damage = view.team_damage(view.facing[view.turn_seat]) + battle.critical
    lethal = " (lethal)" if damage >= view.lethal_damage else ""
    return f"Hits for {battle.critical}{lethal}; {needed} more shield stops it"
