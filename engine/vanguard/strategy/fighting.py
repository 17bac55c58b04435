"""Attacking and guarding."""

from engine.core.messages import Action
from engine.vanguard.strategy.outlook import SHIELD_STEP, Outlook
from engine.vanguard.views import BattleView
from engine.vanguard.zones import FRONT_ROW, VANGUARD


def attack(outlook: Outlook) -> Action:
    """Weak columns first, before a damage trigger shuts them out; then the vanguard, whose triggers
    go to the strong columns that follow."""
    me, foe = outlook.me, outlook.foe
    wall = foe.circles[VANGUARD].power

    def appeal(option: Action) -> tuple[int, int, int] | None:
        circle, target = option.at or "", foe.circles[option.to or ""]
        power = outlook.column_power(circle, me.circles)
        if power < target.power and (circle, option.to) != (VANGUARD, VANGUARD):
            return None
        order = 1 if circle == VANGUARD else 2 if power < wall + SHIELD_STEP else 0
        early_kill = (
            circle != VANGUARD and foe.damage < 3 and option.to in FRONT_ROW and target.unit.grade >= 2
        )
        return order, 2 if option.to == VANGUARD else 3 if early_kill else 1, target.power

    appeals = {option: value for option in outlook.options[:-1] if (value := appeal(option))}
    return max(appeals, key=appeals.__getitem__) if appeals else outlook.passing


def guard(outlook: Outlook) -> Action:
    battle = outlook.view.battle
    assert battle is not None
    if battle.target not in outlook.me.circles:
        return outlook.passing
    budget = _budget(outlook, battle)
    if battle.attack < battle.defence and not outlook.me.guardians and budget < 15:
        return outlook.passing  # only a trigger would make it hit, and that can be borne
    # Against a vanguard, allow for as many triggers as the hand can afford.
    for triggers in range(min(battle.drive_checks, 2 if budget > 50 else 1), -1, -1):
        needed = battle.attack + triggers * SHIELD_STEP - battle.defence + 1
        if needed <= 0:
            break
        plan = _cheapest_guard(outlook, needed)
        if plan and plan[0] <= budget:
            return plan[1]
    return outlook.passing


def _budget(outlook: Outlook, battle: BattleView) -> float:
    """How much worth of cards it is right to spend on stopping this attack."""
    me = outlook.me
    if battle.target != VANGUARD:
        return 5 if me.circles[battle.target].unit.grade >= 2 and me.hand_size >= 4 and me.damage < 4 else 0
    room = outlook.view.lethal_damage - me.damage - battle.critical
    if room <= 0:
        return 100
    if room == 1:
        return 18 if battle.drive_checks else 9
    return 9 if room == 2 or battle.critical > 1 else 5


def _cheapest_guard(outlook: Outlook, needed: int) -> tuple[float, Action] | None:
    """The least worth that adds up to `needed` shield, and a guardian of that set."""
    cheapest: dict[int, tuple[float, Action]] = {}
    for option in outlook.options[:-1]:
        unit = outlook.unit(option.card)
        from_hand = option.do == "guard"
        cost = outlook.worth_in_hand(unit) if from_hand else 4.8
        for _ in range(outlook.me.hand.count(unit) if from_hand else 1):
            for shield, (spent, first) in [(0, (0.0, option)), *cheapest.items()]:
                reached = min(needed, shield + (unit.shield or 0))
                if reached > shield and (reached not in cheapest or spent + cost < cheapest[reached][0]):
                    cheapest[reached] = (spent + cost, first)
    return cheapest.get(needed)
