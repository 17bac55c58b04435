"""Which unit attacks which, and in what order."""

from engine.core.messages import Action
from engine.vanguard.strategy.outlook import SHIELD_STEP, Outlook
from engine.vanguard.zones import ALL_UNITS, FRONT_ROW, VANGUARD


def attack(outlook: Outlook) -> Action:
    """Weak columns first, before a damage trigger shuts them out; then the vanguard, whose triggers
    go to the strong columns that follow."""
    me, foe = outlook.me, outlook.foe
    wall = foe.circles[VANGUARD].power
    is_early = 2 * outlook.view.team_damage(outlook.view.facing[outlook.seat]) < outlook.view.lethal_damage

    def appeal(option: Action) -> tuple[int, int, int] | None:
        circle, to = option.at or "", VANGUARD if option.to == ALL_UNITS else option.to or ""
        target = foe.circles[to]
        power = outlook.column_power(circle, me.circles)
        if power < target.power and (circle, to) != (VANGUARD, VANGUARD):
            return None
        order = 1 if circle == VANGUARD else 2 if power < wall + SHIELD_STEP else 0
        early_kill = is_early and circle != VANGUARD and to in FRONT_ROW and target.unit.grade >= 2
        return order, 2 if to == VANGUARD else 3 if early_kill else 1, target.power

    appeals = {option: value for option in outlook.options[:-1] if (value := appeal(option))}
    return max(appeals, key=appeals.__getitem__) if appeals else outlook.passing
