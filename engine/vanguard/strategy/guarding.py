"""Whether to stop an attack, and with whose cards."""

from typing import Final

from engine.core.messages import Action
from engine.vanguard.strategy.outlook import CANNOT_ATTACK, SHIELD_STEP, Outlook, column_power
from engine.vanguard.strategy.shields import WALL, Shield, cheapest, shields_of
from engine.vanguard.views import BattleView
from engine.vanguard.zones import FRONT_LEFT, FRONT_RIGHT, VANGUARD

LIFE_OR_DEATH: Final = 100.0
_TRIGGER_CHANCE: Final = 16 / 50


def guard(outlook: Outlook) -> Action:
    """The attacked player plans for both hands, as far as it sees them, and plays its own part.
    The partner is asked afterwards, and makes up the rest."""
    view = outlook.view
    battle, defender = view.battle, view.facing[view.turn_seat]
    assert battle is not None
    target = battle.targets[0]
    shortfall = battle.attack - target.defence + 1
    if not target.can_be_hit or shortfall + battle.drive_checks * SHIELD_STEP <= 0:
        return outlook.passing
    budget = _budget(outlook, battle, defender)
    is_lethal = budget == LIFE_OR_DEATH
    if shortfall <= 0 and not is_lethal:
        # Once the attack is stopped, more shield buys only the chance that it is needed.
        budget *= min(1.0, _TRIGGER_CHANCE * battle.drive_checks)
    shields = shields_of(outlook, battle, budget)
    # Against a vanguard, allow for as many triggers as the hands can afford.
    for triggers in range(min(battle.drive_checks, 2 if is_lethal else 1), -1, -1):
        needed = shortfall + triggers * SHIELD_STEP
        if needed <= 0:
            return outlook.passing
        plan = cheapest(shields, needed, budget)
        if plan and not (
            is_lethal and triggers and min(plan.amount, max(WALL, needed)) > _to_spare(outlook, defender)
        ):
            return plan.option or outlook.passing
    partner = outlook.partner if is_lethal and outlook.seat == defender else None
    if partner:  # with nothing left to lose, count on the cards not seen, as few as will do
        hopes = [Shield(SHIELD_STEP, LIFE_OR_DEATH, None)] * 2 * (partner.hand_size - len(partner.hand))
        if plan := cheapest(shields + hopes, shortfall, LIFE_OR_DEATH * (len(hopes) + 1)):
            return plan.option or outlook.passing
    return outlook.passing


def _budget(outlook: Outlook, battle: BattleView, defender: int) -> float:
    """How much worth of cards it is right to spend on stopping this attack."""
    room, circle = outlook.room_of(defender), battle.targets[0].circle
    if circle != VANGUARD:
        unit = outlook.view.players[defender].circles[circle].unit
        return 5 if unit.grade >= 2 and outlook.me.hand_size >= 4 and room > 2 else 0
    room -= battle.critical
    if room <= 0:
        return LIFE_OR_DEATH
    if room == 1:
        return 18 if battle.drive_checks else 9
    return 9 if room == 2 or battle.critical > 1 else 5


def _to_spare(outlook: Outlook, defender: int) -> int:
    """The team's shield, less what it takes to outlive the attacks that are yet to come in this turn."""
    view = outlook.view
    attacker, attacked = view.players[view.turn_seat], view.players[defender]
    spare = 0
    for seat in outlook.team:
        player = view.players[seat]
        grade = player.circles[VANGUARD].unit.grade
        spare += SHIELD_STEP * (player.hand_size - len(player.hand))
        for unit in player.hand:
            if unit.grade <= grade:
                spare += WALL if unit.sentinel else unit.shield or 0
    demands: list[int] = []
    for front in (FRONT_LEFT, FRONT_RIGHT):
        if (on := attacked.circles.get(front)) and on.unit.skill == "intercept":
            spare += on.unit.shield or 0
        if (on := attacker.circles.get(front)) and not on.rested and CANNOT_ATTACK not in on.traits:
            margin = column_power(attacker, front) - attacked.circles[VANGUARD].power
            demands.append(max(0, margin // SHIELD_STEP + 1) * SHIELD_STEP)
    return spare - sum(sorted(demands, reverse=True)[outlook.room_of(defender) - 1 :])
