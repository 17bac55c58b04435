"""The table as one seat sees it, and what things on it are worth. A point of life is worth about 1."""

from typing import Final

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.queries import fits_as_printed, seats_of
from engine.buddyfight.cards import ability_of
from engine.buddyfight.printed import Printed
from engine.buddyfight.views import CardView, View
from engine.buddyfight.zones import CENTRE, ITEM, MONSTER_AREAS

WIN: Final = 1000.0
CARD: Final = 1.5  # in the hand
GAUGE: Final = 0.6

Spot = tuple[int, str]  # a seat and an area


def strength(card: Printed) -> float:
    """Of a monster or an item on the field."""
    keywords = sum(isinstance(ability, t.Keyword | t.Act | t.Cont) for ability in card.abilities)
    return 1 + 0.6 * card.critical + card.power / 5000 + card.defense / 6000 + 0.4 * keywords


class Outlook:
    __slots__ = ("mine", "seat", "theirs", "view")

    def __init__(self, view: View, seat: int) -> None:
        self.view = view
        self.seat = seat
        self.mine = view.players[seat]
        self.theirs = view.players[1 - seat]

    def at(self, spot: Spot) -> CardView | None:
        return self.view.players[spot[0]].areas.get(spot[1])

    def in_hand(self, key: str | None) -> Printed:
        return next(card for card in self.mine.hand if card.key == key)

    def damage(self, seat: int, amount: int) -> float:
        """What it is worth to us that a seat loses this much life. The last points count for more."""
        life = self.view.players[seat].life
        worth = WIN if amount >= life else amount * (1 + 2 / (life - amount))
        return -worth if seat == self.seat else worth

    def removal(self, spot: Spot, *, can_guard: bool = True) -> float:
        """What it is worth to us that a card is made to leave the field."""
        card = self.at(spot)
        if card is None:
            return 0
        sign = -1 if spot[0] == self.seat else 1
        if can_guard and card.soul and "soulguard" in card.keywords:
            return sign * CARD
        lifelink = ability_of(card.card, t.Lifelink)
        damage = 0 if lifelink is None else int(WIN) if lifelink.amount == "lose" else lifelink.amount
        return sign * (strength(card.card) + len(card.soul)) + self.damage(spot[0], damage)

    def spots(self, cards: t.Cards, this: Spot | None) -> list[Spot]:
        """The monsters and items that a selector finds."""
        areas = [area for zone in cards.zones for area in (MONSTER_AREAS if zone == "monster" else (zone,))]
        spots = [(seat, area) for seat in seats_of(cards.whose, self.seat) for area in areas]
        return [spot for spot in spots if self._fits(spot, cards.match or t.Match(), this)]

    def _fits(self, spot: Spot, match: t.Match, this: Spot | None) -> bool:
        card = self.at(spot)
        return (
            card is not None
            and fits_as_printed(card.card, match)
            and (match.max_power is None or card.power <= match.max_power)
            and not (match.another and spot == this)
            and not (match.standing and card.rested)
            and not (match.soulless and card.soul)
            and (not match.battling or self.is_attacking(spot) or self.is_attacked(spot))
        )

    def is_attacking(self, spot: Spot) -> bool:
        battle = self.view.battle
        return battle is not None and spot[0] == self.view.turn_seat and spot[1] in battle.attackers

    def is_attacked(self, spot: Spot) -> bool:
        battle = self.view.battle
        return battle is not None and spot == (1 - self.view.turn_seat, battle.target)

    def hit(self, defender: int, target: str, power: int, critical: int, penetrating: int = 0) -> float:
        """What it is worth to us that such an attack is carried through."""
        areas = self.view.players[defender].areas
        guard = areas.get(target) or areas.get(ITEM)
        if guard and power < guard.defense:
            return 0
        if target not in MONSTER_AREAS:
            return self.damage(defender, critical)
        return self.removal((defender, target)) + self.damage(defender, penetrating * (target == CENTRE))

    def battle(self, *, power: int = 0, critical: int = 0) -> float:
        """What the present battle is worth to us, with this much added to the attack."""
        battle, attacker = self.view.battle, self.view.turn_seat
        if battle is None or battle.nullified:
            return 0
        cards = [self.view.players[attacker].areas[area] for area in battle.attackers]
        penetrating = sum(card.critical for card in cards if "penetrate" in card.keywords)
        return self.hit(
            1 - attacker, battle.target, battle.power + power, battle.critical + critical, penetrating
        )
