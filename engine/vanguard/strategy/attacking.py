"""Which unit attacks which, and in what order."""

from engine.core.messages import Action
from engine.vanguard.strategy.outlook import SHIELD_STEP, Outlook, column_power
from engine.vanguard.zones import ALL_UNITS, FRONT_ROW, VANGUARD


def attack(outlook: Outlook) -> Action:
    """Weak columns first, before a damage trigger shuts them out; then the vanguard, whose triggers
    go to the strong columns that follow."""
    view, targets = outlook.view, outlook.foe.circles
    wall = targets[VANGUARD].power
    is_early = 2 * outlook.room_of(view.facing[outlook.seat]) > view.lethal_damage
    best, most = outlook.passing, (-1, 0, 0)
    circle, power = "", 0
    for option in outlook.options[:-1]:
        if option.at != circle:
            circle = option.at or ""
            power = column_power(outlook.me, circle)
        to = VANGUARD if option.to == ALL_UNITS else option.to or ""
        target = targets[to]
        if power >= target.power or circle == to == VANGUARD:
            order = 1 if circle == VANGUARD else 2 if power < wall + SHIELD_STEP else 0
            early_kill = is_early and circle != VANGUARD and to in FRONT_ROW and target.unit.grade >= 2
            appeal = order, 2 if to == VANGUARD else 3 if early_kill else 1, target.power
            if appeal > most:
                best, most = option, appeal
    return best
