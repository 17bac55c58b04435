"""How much a card is wanted in the hand. The least wanted is charged or discarded, the most fetched."""

from functools import lru_cache
from typing import Final

from engine.buddyfight.printed import Printed
from engine.buddyfight.strategy.abilities import best_use
from engine.buddyfight.strategy.guesses import NO_SCOPE
from engine.buddyfight.strategy.outlook import WIN, Outlook
from engine.buddyfight.strategy.traits import Traits, traits_of
from engine.buddyfight.zones import ITEM, MAX_SIZE

_USELESS: Final = -10.0
_LAST_MONSTER: Final = 2.0  # with room for it on the field
_WITHIN_A_BLOW: Final = 6  # of life


class Hand:
    __slots__ = ("_copies", "_items", "_monsters", "_outlook")

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._copies: dict[str, int] = {}
        self._monsters = 0  # that can be paid for, with the card that is charged
        self._items: list[Printed] = []
        for card in outlook.mine.hand:
            self._copies[card.key] = self._copies.get(card.key, 0) + 1
            if card.kind == "monster":
                self._monsters += traits_of(card).gauge <= outlook.mine.gauge + 1
            elif card.kind == "item":
                self._items.append(card)

    def keeping(self, card: Printed) -> float:
        mine, traits = self._outlook.mine, traits_of(card)

        if not _is_allowed(card, mine.flag):
            return _USELESS
        spares = self._copies.get(card.key, 1) - 1
        short = traits.gauge - mine.gauge - 1 if traits.gauge > mine.gauge else 0
        if traits.is_monster:
            return self._monster(card, traits, short) - 0.3 * spares
        if card.kind == "item":
            return 1.0 if spares or self._has_as_good_an_item(card, traits) else 4.0
        return self._spell(card, traits, short, spares)

    def _monster(self, card: Printed, traits: Traits, short: int) -> float:
        mine = self._outlook.mine
        is_buddy = not mine.buddy_called and (traits.stands_in or card.name == mine.buddy.name)
        wanted = traits.strength - 0.5 * card.size + 2 / (self._monsters or 1) + is_buddy - short
        if self._monsters > 1 or short:
            return wanted
        sizes = [each.size for area, each in mine.areas.items() if area != ITEM]
        return wanted + _LAST_MONSTER * (len(sizes) < 2 and sum(sizes) + card.size <= MAX_SIZE)

    def _has_as_good_an_item(self, card: Printed, traits: Traits) -> bool:
        rivals = [each for each in self._items if each.key != card.key]
        if equipped := self._outlook.mine.areas.get(ITEM):
            rivals.append(equipped.card)
        return any(traits_of(each).strength >= traits.strength for each in rivals)

    def _spell(self, card: Printed, traits: Traits, short: int, spares: int) -> float:
        outlook, spell, life_to_wait_for = self._outlook, traits.spell, 0
        for limit in traits.life_limits:
            life_to_wait_for += max(
                0, (outlook.mine if limit.who == "you" else outlook.theirs).life - limit.life
            )
        is_ready = not (life_to_wait_for or short or spares)
        may_win = is_ready and traits.may_win and outlook.theirs.life <= _WITHIN_A_BLOW
        if may_win and spell and best_use(outlook, spell.effects, spell.target, NO_SCOPE) >= WIN:
            return WIN
        usual = (
            5.0 if traits.guards or (is_ready and traits.draws > 1) else 2.5 if card.kind == "impact" else 3.0
        )
        return usual - 0.35 * life_to_wait_for - 0.7 * spares - 0.3 * short


@lru_cache(maxsize=4096)
def _is_allowed(card: Printed, flag: Printed) -> bool:
    return flag.flag is not None and flag.flag.allows(card)
