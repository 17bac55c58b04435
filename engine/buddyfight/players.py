"""One player's cards and life (B1)."""

from itertools import combinations
from typing import Final

from engine.buddyfight.cards import Card
from engine.buddyfight.zones import BUDDY, DECK, GAUGE, HAND, ITEM, MONSTER_AREAS, SET
from engine.core.randomness import Stream

# The monster areas that are held, with one fewer and with one more.
_WITHOUT: Final = {
    (held, area): tuple([other for other in held if other != area])
    for count in (1, 2, 3)
    for held in combinations(MONSTER_AREAS, count)
    for area in held
}
_WITH: Final = {(rest, area): held for (held, area), rest in _WITHOUT.items()}


class Player:
    __slots__ = (
        "areas",
        "chosen_buddy",
        "deck",
        "gauge",
        "hand",
        "has_buddy_called",
        "held",
        "is_doomed",
        "is_past_saving",
        "life",
        "monsters",
        "piles",
        "printed_size",
        "shuffles",
    )

    def __init__(
        self, piles: dict[str, list[Card]], areas: dict[str, Card | None], life: int, shuffles: Stream
    ) -> None:
        self.piles = piles
        self.deck = piles[DECK]  # the last card is the top one
        self.hand = piles[HAND]
        self.gauge = piles[GAUGE]
        self.areas = areas
        self.monsters: list[Card] = []  # from left to right; replaced, and never changed
        self.held: tuple[str, ...] = ()  # their areas
        self.printed_size = 0  # their total
        self.life = life
        self.shuffles = shuffles
        self.chosen_buddy: Card | None = None  # once it has been called out of the buddy zone
        self.has_buddy_called = False
        self.is_doomed = False  # by Lifelink Lose, until losses are next checked
        self.is_past_saving = False  # at 0 life, with every ability that could help tried

    def clone(self) -> "Player":
        piles = {name: pile.copy() for name, pile in self.piles.items()}
        twin = Player(piles, self.areas.copy(), self.life, self.shuffles.clone())
        twin.monsters = self.monsters
        twin.held = self.held
        twin.printed_size = self.printed_size
        twin.chosen_buddy = self.chosen_buddy
        twin.has_buddy_called = self.has_buddy_called
        twin.is_doomed = self.is_doomed
        twin.is_past_saving = self.is_past_saving
        return twin

    def fill(self, area: str, card: Card) -> None:
        self.areas[area] = card
        if area != ITEM:
            self.held = _WITH[self.held, area]
            self.monsters = monsters = self.monsters.copy()
            monsters.insert(self.held.index(area), card)
            self.printed_size += card.size

    def vacate(self, area: str, card: Card) -> None:
        self.areas[area] = None
        if area != ITEM:
            self.held = _WITHOUT[self.held, area]
            self.monsters = monsters = self.monsters.copy()
            monsters.remove(card)
            self.printed_size -= card.size

    @property
    def buddy(self) -> Card:
        return self.piles[BUDDY][0]

    @property
    def field(self) -> list[Card]:
        item = self.areas[ITEM]
        return [*self.monsters, item, *self.piles[SET]] if item else self.monsters + self.piles[SET]
