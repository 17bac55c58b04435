"""Which attack to make: the first of the best way to share out the standing cards.

A group of cards is a number with one bit for each of AREAS.
"""

from typing import Final

from engine.buddyfight.prompts import ATTACK
from engine.buddyfight.strategy.building import cast
from engine.buddyfight.strategy.guesses import NO_SCOPE, found
from engine.buddyfight.strategy.outlook import Outlook
from engine.buddyfight.strategy.room import attacks_of
from engine.buddyfight.strategy.traits import traits_of
from engine.buddyfight.views import CardView
from engine.buddyfight.zones import AREAS, CENTRE, FIGHTER, ITEM, LEFT, RIGHT
from engine.core.messages import Action

_LINK_RISK: Final = 0.2  # for each further card: one Counter stops them all
_SPARE_DAMAGE: Final = 10.0  # for each point that still wins if a Counter stops one attack
_BIT: Final = {area: 1 << index for index, area in enumerate(AREAS)}
_GROUPS: Final = range(1 << len(AREAS))
_MEMBERS: Final = [[area for area in AREAS if group & _BIT[area]] for group in _GROUPS]
_NAMES: Final = ["+".join(members) for members in _MEMBERS]  # as an action's `at`
# The groups within each group, the smallest first.
_PARTS: Final = [
    sorted([part for part in _GROUPS if part and part & group == part], key=int.bit_count)
    for group in _GROUPS
]


def best_attack(outlook: Outlook, options: tuple[Action, ...], *, may_hold_back: bool) -> Action | None:
    ready = 0
    for option in options:
        if option.do == ATTACK:
            ready |= _BIT[option.at or ""]
    if may_hold_back and ready & _BIT[ITEM] and _impact_wants_the_item(outlook):
        ready -= _BIT[ITEM]
    if not ready:
        return None
    plans = _Plans(outlook, options)
    for squad in [_BIT[area] for area in _MEMBERS[ready]] if outlook.view.turn == 1 else [ready]:
        plans.share_out(squad)
    # Abilities can forbid the blows that a plan begins with, or allow one past the centre.
    if plans.best is None or CENTRE in outlook.theirs.areas:
        for option in options:
            if option.do == ATTACK and ready & _BIT[option.at or ""]:
                plans.try_alone(option)
    return plans.best


def _impact_wants_the_item(outlook: Outlook) -> bool:
    """A standing item may be worth more to an impact that attacks with it."""
    for card in outlook.mine.hand:
        if card.kind != "impact":
            continue
        traits, spot = traits_of(card), (outlook.seat, ITEM)
        target = traits.spell.target if traits.spell and traits.gauge <= outlook.mine.gauge else None
        if target and spot in [seen.spot for seen in found(outlook, target, NO_SCOPE)]:
            item, aim = outlook.mine.areas[ITEM], CENTRE if CENTRE in outlook.theirs.areas else FIGHTER
            if cast(outlook, card) > outlook.hit(1 - outlook.seat, aim, item.power, item.critical):
                return True
    return False


class _Plans:
    """Tries plans, and keeps the first attack of the best."""

    __slots__ = ("_cards", "_guard", "_most", "_offered", "_outlook", "_prey", "best")

    def __init__(self, outlook: Outlook, options: tuple[Action, ...]) -> None:
        foes = outlook.theirs.areas
        self._outlook = outlook
        self._cards = outlook.mine.areas
        self._offered = {(option.at, option.to): option for option in options}
        self._guard = foes[ITEM].defense if ITEM in foes else 0
        self._prey = [
            (area, foes[area], outlook.removal((1 - outlook.seat, area)))
            for area in (CENTRE, LEFT, RIGHT)
            if area in foes
        ]
        self._most = 0.0
        self.best: Action | None = None

    def share_out(self, ready: int) -> None:
        self._go_on(0, ready, None, 0.0, 0, False)

    def try_alone(self, attack: Action) -> None:
        area = attack.at or ""
        card = self._cards[area]
        if attack.to == FIGHTER and card.power >= self._guard:
            self._consider(attack, 0.0, _damage_by(card))
        for target, monster, removal in self._prey:
            if target == attack.to and card.power >= monster.defense:
                pierced = self._pierced([area]) if target == CENTRE else 0
                self._consider(attack, removal + self._revenge([area], monster), pierced)

    def _go_on(
        self, index: int, ready: int, first: Action | None, worth: float, damage: int, is_walled: bool
    ) -> None:
        """Each monster in turn is spared, or destroyed by just enough cards. The rest go for the fighter."""
        if not ready or index == len(self._prey):
            if ready and not is_walled:
                self._at_the_fighter(ready, first, worth, damage)
            elif first is not None:
                self._consider(first, worth, damage)
            return
        target, monster, removal = self._prey[index]
        is_centre = target == CENTRE
        self._go_on(index + 1, ready, first, worth, damage, is_walled or is_centre)
        is_walled = is_walled or (is_centre and bool(monster.soul) and "soulguard" in monster.keywords)
        for group in _PARTS[ready]:
            members = _MEMBERS[group]
            if self._is_just_enough(members, monster.defense):
                attack = first or self._offered.get((_NAMES[group], target))
                if attack is not None:
                    gain = removal - _LINK_RISK * (len(members) - 1)
                    gain += self._revenge(members, monster) if monster.soul else 0.0
                    pierced = self._pierced(members) if is_centre else 0
                    self._go_on(index + 1, ready - group, attack, worth + gain, damage + pierced, is_walled)

    def _is_just_enough(self, members: list[str], defense: int) -> bool:
        if len(members) == 1:
            return self._cards[members[0]].power >= defense
        powers = [self._cards[area].power for area in members]
        return 0 <= sum(powers) - defense < min(powers)

    def _at_the_fighter(self, ready: int, first: Action | None, worth: float, damage: int) -> None:
        """The small criticals go first, to draw out the shields. Those too weak for the item go together."""
        opener, smallest, weak, weak_power, weak_damage = 0, 0, 0, 0, 0
        for area in _MEMBERS[ready]:
            card = self._cards[area]
            if card.power < self._guard:
                weak |= _BIT[area]
                weak_power += card.power
                weak_damage += _damage_by(card)
            elif card.critical:
                damage += _damage_by(card)
                if not opener or card.critical < smallest:
                    opener, smallest = _BIT[area], card.critical
        if weak and weak_power >= self._guard:
            worth -= _LINK_RISK * (len(_MEMBERS[weak]) - 1)
            damage += weak_damage
        if attack := first or self._offered.get((_NAMES[opener or weak], FIGHTER)):
            self._consider(attack, worth, damage)

    def _consider(self, first: Action, worth: float, damage: int) -> None:
        outlook = self._outlook
        if damage:
            worth += outlook.damage(1 - outlook.seat, damage)
            if damage > outlook.theirs.life:
                worth += _SPARE_DAMAGE * (damage - outlook.theirs.life)
        if worth > self._most:
            self.best, self._most = first, worth

    def _pierced(self, members: list[str]) -> int:
        return sum(
            [self._cards[area].critical for area in members if "penetrate" in self._cards[area].keywords]
        )

    def _revenge(self, members: list[str], monster: CardView) -> float:
        if not (monster.soul and "soulguard" in monster.keywords and "counterattack" in monster.keywords):
            return 0.0
        exposed = [area for area in members if area != ITEM and self._cards[area].defense <= monster.power]
        return min([self._outlook.removal((self._outlook.seat, area)) / 3 for area in exposed], default=0.0)


def _damage_by(card: CardView) -> int:
    """To an open fighter, with the attacks that it has left."""
    return card.critical * max(1, attacks_of(card) - card.stands_used) if card.keywords else card.critical
