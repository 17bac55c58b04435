"""The parts of a table that change as a game goes on: a player's cards, and the battle between two."""

from typing import Final

from engine.core.randomness import Stream
from engine.vanguard.cards import Card
from engine.vanguard.references import Ref
from engine.vanguard.zones import CIRCLES, DAMAGE, DECK, GUARDIAN, HAND, REAR_CIRCLES, VANGUARD

_EMPTY_CIRCLES: Final[dict[str, Card | None]] = dict.fromkeys(CIRCLES)


class Player:
    __slots__ = (
        "circles",
        "damage",
        "deck",
        "grade",
        "guardians",
        "hand",
        "locked",
        "piles",
        "revealed",
        "shuffler",
        "team",
    )

    def __init__(self, piles: dict[str, list[Card]], shuffler: Stream, team: tuple[int, ...]) -> None:
        self.team = team  # its own seat and its partner's
        self.piles = piles
        self.deck = piles[DECK]  # the last card is the top one
        self.hand = piles[HAND]
        self.damage = piles[DAMAGE]
        self.guardians = piles[GUARDIAN]
        self.circles: dict[str, Card | None] = _EMPTY_CIRCLES.copy()
        self.grade = 0  # of its vanguard
        self.locked: dict[str, Card] = {}  # by circle; `circles` has no unit there
        self.revealed: list[str] = []  # keys of the cards that everybody knows to be in the hand
        self.shuffler = shuffler

    def clone(self) -> "Player":
        twin = Player(
            {name: pile.copy() for name, pile in self.piles.items()}, self.shuffler.clone(), self.team
        )
        twin.circles = self.circles.copy()
        twin.grade = self.grade
        twin.locked = self.locked.copy()
        twin.revealed = self.revealed.copy()
        return twin

    @property
    def vanguard(self) -> Card:
        card = self.circles[VANGUARD]
        assert card is not None
        return card

    def unit_at(self, circle: str | None) -> Card:
        card = self.circles[circle or ""]
        assert card is not None
        return card

    def in_hand(self, key: str | None) -> Card:
        for card in self.hand:
            if card.key == key:
                return card
        raise LookupError(key)

    def top(self, count: int) -> list[Card]:
        return self.deck[: -count - 1 : -1]

    def usable_circles(self, *, open_only: bool = False) -> list[str]:
        return [c for c in REAR_CIRCLES if c not in self.locked and not (open_only and self.circles[c])]


class Battle:
    __slots__ = ("attacker", "booster", "defender", "extra_drives", "guards", "has_hit", "mate", "targets")

    def __init__(self, attacker: Ref, mate: Ref | None, targets: tuple[Ref, ...]) -> None:
        self.attacker = attacker
        self.mate = mate
        self.targets = targets  # the vanguard first, if it is among them
        self.defender = targets[0].card.owner
        self.booster: Ref | None = None
        self.guards: dict[Card, Card] = {}  # each guardian, and the target that it protects
        self.extra_drives = 0  # still to be made
        self.has_hit: bool | None = None  # None until powers are compared

    def clone(self) -> "Battle":
        twin = Battle(self.attacker, self.mate, self.targets)
        twin.booster = self.booster
        twin.guards = self.guards.copy()
        twin.extra_drives = self.extra_drives
        twin.has_hit = self.has_hit
        return twin

    def is_target(self, card: Card) -> bool:
        return any(target.card is card for target in self.targets)
