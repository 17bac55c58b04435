"""Where a monster should stand, and what must make way for it."""

from typing import Final

from engine.buddyfight.battle import STANDS
from engine.buddyfight.printed import Printed
from engine.buddyfight.strategy.outlook import Outlook
from engine.buddyfight.strategy.traits import traits_of
from engine.buddyfight.views import CardView, PlayerView
from engine.buddyfight.zones import CENTRE, ITEM, LEFT, MAX_SIZE, RIGHT

_BESIDE: Final = {LEFT: (CENTRE, RIGHT), CENTRE: (LEFT, RIGHT), RIGHT: (LEFT, CENTRE)}
_USUAL_REACH: Final = 4  # of the monsters that an opponent with an empty field will call
_LAST_DEFENCE: Final = 3.0  # a wall against an attack that would otherwise win
_WALL: Final = 0.3
_IN_THE_WAY: Final = -3.0  # of an item


class Room:
    """The seat's own monster areas."""

    __slots__ = ("_losses", "_outlook", "_sizes", "_wall")

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._sizes = {LEFT: 0, CENTRE: 0, RIGHT: 0}
        self._losses = {LEFT: 0.0, CENTRE: 0.0, RIGHT: 0.0}
        self._wall: float | None = None
        for area, card in outlook.mine.areas.items():
            if area != ITEM:
                self._sizes[area] = card.size
                self._losses[area] = outlook.removal((outlook.seat, area), can_guard=False)

    def displaced(self, size: int, area: str) -> float:
        """The worth of losing the monsters that must make way for one of this size."""
        one, other = _BESIDE[area]
        sizes, losses, room = self._sizes, self._losses, MAX_SIZE - size
        if sizes[one] + sizes[other] <= room:
            return losses[area]
        if sizes[one] <= room and (sizes[other] > room or losses[other] > losses[one]):
            return losses[area] + losses[other]
        return losses[area] + losses[one] + (0.0 if sizes[other] <= room else losses[other])

    def worth_of_area(self, card: Printed, area: str) -> float:
        lost = self.displaced(card.size, area)
        if area != CENTRE or CENTRE in self._outlook.mine.areas:
            return lost
        if self._wall is None:
            self._wall = _wall(self._outlook)
        if self._wall < 0:
            return lost + self._wall
        return lost + (-0.1 if self._has_sturdier_to_follow(card) else self._wall + card.defense / 5000)

    def _has_sturdier_to_follow(self, card: Printed) -> bool:
        mine, room = self._outlook.mine, MAX_SIZE - card.size - self._sizes[LEFT] - self._sizes[RIGHT]
        if self._outlook.view.turn_seat != self._outlook.seat or (LEFT in mine.areas and RIGHT in mine.areas):
            return False
        for other in mine.hand:
            is_sturdier = other.defense > card.defense and other.size <= room and other.kind == "monster"
            if is_sturdier and traits_of(other).gauge + traits_of(card).gauge <= mine.gauge:
                return True
        return False


def _wall(outlook: Outlook) -> float:
    """What it is worth to have any monster in the centre, where it keeps an item from attacking."""
    mine, theirs = outlook.mine, outlook.theirs
    if outlook.view.turn_seat != outlook.seat:
        return _WALL
    is_armed, can_guard = ITEM in mine.areas and mine.areas[ITEM].critical > 0, False
    for card in mine.hand:
        if card.kind == "item":
            is_armed = is_armed or (card.critical > 0 and traits_of(card).gauge <= mine.gauge)
        elif card.kind == "spell":
            can_guard = can_guard or traits_of(card).guards
    if not can_guard and mine.life <= max(_USUAL_REACH, _field_reach(theirs)):
        can_finish = is_armed and CENTRE not in theirs.areas and reach_of(mine) >= theirs.life
        return _IN_THE_WAY if can_finish else _LAST_DEFENCE
    return _IN_THE_WAY if is_armed else _WALL


def attacks_of(card: CardView) -> int:
    """How often it may attack in a turn."""
    stands = 0
    for keyword in card.keywords:
        stands = max(stands, STANDS.get(keyword, 0))
    return 1 + stands


def _field_reach(player: PlayerView) -> int:
    return sum([card.critical * attacks_of(card) for card in player.areas.values()])


def reach_of(player: PlayerView) -> int:
    """The damage that a turn could deal to an open fighter, by the best item and two monsters at hand."""
    weapon, monsters = 0, [(0, 0), (0, 0)]
    for area, each in player.areas.items():
        if area == ITEM:
            weapon = each.critical * attacks_of(each)
        else:
            monsters.append((each.size, each.critical * attacks_of(each)))
    for card in player.hand:
        if card.critical and traits_of(card).gauge <= player.gauge:
            if card.kind == "item":
                weapon = max(weapon, card.critical)
            else:
                monsters.append((card.size, card.critical))
    best = 0
    for index, (size, damage) in enumerate(monsters):
        for other_size, other_damage in monsters[:index]:
            if size + other_size <= MAX_SIZE and damage + other_damage > best:
                best = damage + other_damage
    return weapon + best
