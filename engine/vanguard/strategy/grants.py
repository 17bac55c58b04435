"""What a bonus, a ban or a granted ability is worth to the player of the unit that gets it."""

from msgspec import structs

from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.outlook import FRONT_OF, SHIELD_STEP, Outlook, total
from engine.vanguard.strategy.spots import Spot, roles_of
from engine.vanguard.views import BattleView
from engine.vanguard.zones import BEHIND, FRONT_ROW, GUARDIAN, REAR_CIRCLES, VANGUARD


def worth_of_grants(outlook: Outlook, grants: tuple[t.Grant, ...], spot: Spot) -> float:
    worth = _worth_of_figures(outlook, grants, spot)
    for grant in grants:
        if not isinstance(grant, t.Figure) and not (spot.on and grant in spot.on.traits):
            worth += _worth_of(outlook, grant, spot)
    return worth


def _worth_of_figures(outlook: Outlook, grants: tuple[t.Grant, ...], spot: Spot) -> float:
    battle, roles = outlook.view.battle, roles_of(outlook.view, spot)
    power, critical = total(grants, t.Power), total(grants, t.Critical)
    drives = 5 * total(grants, t.Drive) if spot.zone == VANGUARD else 0
    if battle and ("attacked" in roles or spot.place == GUARDIAN):
        return -_guardians_drawn(battle, -total(grants, t.Shield if spot.place == GUARDIAN else t.Power))
    if battle and roles:
        return _guardians_drawn(battle, power) + 4 * critical * (battle.target == VANGUARD) + drives
    if not outlook.can_attack(spot.seat):  # then only a vanguard's power matters, against every attack
        return 8 * power / SHIELD_STEP * (spot.zone == VANGUARD and spot.seat != outlook.view.turn_seat)
    if spot.seat == outlook.seat and spot.on and spot.place in FRONT_OF:
        after = structs.replace(spot.on, power=spot.on.power + power, critical=spot.on.critical + critical)
        return outlook.gain(spot.place, after) + drives
    return 4 * power / SHIELD_STEP + 3 * critical


def _guardians_drawn(battle: BattleView, more_power: int) -> float:
    before = battle.attack - battle.defence
    return 4 * (max((before + more_power) // SHIELD_STEP, -1) - max(before // SHIELD_STEP, -1))


def _worth_of(outlook: Outlook, grant: t.Grant, spot: Spot) -> float:
    view, on = outlook.view, spot.on
    roles = roles_of(view, spot)
    will_fight = outlook.can_attack(spot.seat) and (on is None or not on.rested or bool(roles))
    match grant:
        case t.CannotBeHit():
            targets = view.battle.targets if view.battle and roles == ("attacked",) else ()
            return 30 * any(target.circle == spot.place and target.can_be_hit for target in targets)
        case t.AttacksAll():
            foe = view.players[view.facing[spot.seat]]
            return 5 * will_fight * len(foe.circles.keys() & (BEHIND if grant.front_row else REAR_CIRCLES))
        case t.LosesKeyword():
            is_held_back = on is not None and t.CannotAttack() in on.traits
            return 12 * (will_fight and is_held_back and spot.place in FRONT_ROW)
        case t.Loses():
            is_of_use = (spot.zone == VANGUARD) == (grant.skill == "twin-drive")
            return -5 * (is_of_use and grant.skill == spot.unit.skill)
        case _ if isinstance(grant, t.Ban) and not isinstance(grant, t.CannotBeRetired):
            return -8 if spot.zone == VANGUARD else -3 - (spot.place in FRONT_ROW)
        case _:
            return 3 * will_fight
