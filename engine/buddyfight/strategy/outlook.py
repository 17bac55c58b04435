"""The table as one seat sees it, and what things on it are worth. A point of life is worth about 1."""

from typing import Final

from engine.buddyfight.printed import UNKNOWN_CARD, Printed
from engine.buddyfight.prompts import FINAL
from engine.buddyfight.strategy.traits import traits_of
from engine.buddyfight.views import CardView, View
from engine.buddyfight.zones import CENTRE, FIGHTER, HAND, ITEM, MONSTER_AREAS, SET
from engine.core.messages import Action

WIN: Final = 1000.0
CARD: Final = 1.5  # in the hand
GAUGE_CARD: Final = 0.6

Spot = tuple[int, str]  # a seat and an area


class Seen:
    """A card and where it is. One that cannot be seen is the unknown card."""

    __slots__ = ("card", "place", "seat", "spot")

    def __init__(self, seat: int, place: str, card: Printed) -> None:
        self.seat = seat
        self.place = place
        self.card = card
        self.spot: Spot = (seat, place)

    def is_like(self, other: "Seen | None") -> bool:
        return other is not None and self.spot == other.spot and self.card.key == other.card.key


class Outlook:
    __slots__ = ("mine", "seat", "theirs", "view")

    def __init__(self, view: View, seat: int) -> None:
        self.view = view
        self.seat = seat
        self.mine = view.players[seat]
        self.theirs = view.players[1 - seat]

    def at(self, spot: Spot) -> CardView | None:
        return self.view.players[spot[0]].areas.get(spot[1])

    def sign(self, seat: int) -> int:
        """What is good for that seat is this good for us."""
        return 1 if seat == self.seat else -1

    def find(self, key: str | None) -> Seen | None:
        """Our card of this key on the field. Of several, the one in the battle."""
        areas = [area for area, each in self.mine.areas.items() if each.card.key == key]
        if areas:
            area = ([area for area in areas if self.is_battling((self.seat, area))] or areas)[0]
            return Seen(self.seat, area, self.mine.areas[area].card)
        for card in self.mine.set_spells:
            if card.key == key:
                return Seen(self.seat, SET, card)
        return None

    def card_of(self, key: str | None) -> Printed:
        for card in self.mine.hand:
            if card.key == key:
                return card
        for card in self._in_sight():
            if card.key == key:
                return card
        return UNKNOWN_CARD

    def _in_sight(self) -> list[Printed]:
        cards = list(self.view.shown)
        for player in self.view.players:
            for each in player.areas.values():
                cards.append(each.card)
                cards += each.soul
            for pile in (player.set_spells, player.drop, *player.set_souls):
                cards += pile
        return [*cards, *[play.card for play in self.view.plays], *self.view.deck_list]

    def meant_by(self, action: Action) -> Seen:
        seat, at = self.seat if action.owner is None else action.owner, action.at or HAND
        there = self.view.players[seat].areas.get(at)
        card = there.card if there and there.card.key == action.card else self.card_of(action.card)
        return Seen(seat, SET if at.startswith(SET) else at, card)

    def soul_of(self, seen: Seen) -> tuple[Printed, ...]:
        player = self.view.players[seen.seat]
        if seen.place == SET and seen.card in player.set_spells:
            return player.set_souls[player.set_spells.index(seen.card)]
        return player.areas[seen.place].soul if seen.place in player.areas else ()

    def damage(self, seat: int, amount: int) -> float:
        """What it is worth to us that a seat loses this much life. The last points count for more."""
        if amount <= 0:
            return 0.0
        life = self.view.players[seat].life
        worth = WIN if amount >= life else amount * (1 + 2 / (life - amount))
        return -worth if seat == self.seat else worth

    def gauge_card(self, seat: int) -> float:
        """To its owner. The fewer there are, the more each one is worth."""
        gauge = self.view.players[seat].gauge
        return GAUGE_CARD * (1.4 if gauge < 2 else 0.6 if gauge > 4 else 1)

    def removal(self, spot: Spot, *, can_guard: bool = True) -> float:
        """What it is worth to us that a card is made to leave the field."""
        seat, area = spot
        card = self.view.players[seat].areas.get(area)
        if card is None:
            return 0.0
        traits = traits_of(card.card)
        if can_guard and card.soul and "soulguard" in card.keywords:
            return -CARD * self.sign(seat)
        worth = traits.strength + len(card.soul)
        worth = -worth if seat == self.seat else worth
        return worth + self.damage(seat, traits.lifelink) if traits.lifelink else worth

    def readiness(self, spot: Spot) -> float:
        """To its owner, what it is worth that a card stands, or would stand: an attack still to come."""
        card, view = self.at(spot), self.view
        is_walled_in = spot[1] == ITEM and CENTRE in view.players[spot[0]].areas
        if card is None or spot[0] != view.turn_seat or view.phase == FINAL or is_walled_in:
            return 0
        return 0.6 * card.critical + card.power / 10_000

    def incoming(self) -> int:
        """The damage that we are about to take."""
        threat, battle = self.view.threat, self.view.battle
        if threat:
            return (threat.amount or 0) * (threat.seat == self.seat)
        return battle.critical if battle and self.battle() and self.is_attacked((self.seat, FIGHTER)) else 0

    def battling(self) -> list[Seen]:
        return [
            Seen(seat, area, each.card)
            for seat in (self.seat, 1 - self.seat)
            for area, each in self.view.players[seat].areas.items()
            if self.is_battling((seat, area))
        ]

    def is_battling(self, spot: Spot) -> bool:
        return self.view.battle is not None and (self.is_attacking(spot) or self.is_attacked(spot))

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

    def battle(self, *, power: int = 0, critical: int = 0, penetrating: int = 0) -> float:
        """What the present battle is worth to us, with this much added to the attack."""
        battle, attacker = self.view.battle, self.view.turn_seat
        if battle is None or battle.nullified:
            return 0
        for area in battle.attackers if battle.target == CENTRE else ():
            card = self.view.players[attacker].areas[area]
            penetrating += card.critical * ("penetrate" in card.keywords)
        return self.hit(
            1 - attacker, battle.target, battle.power + power, battle.critical + critical, penetrating
        )

    def nullifying(self) -> float:
        """What it is worth to stop the attack. Where others can finish its work, it only costs them one."""
        battle, attacker, saved = self.view.battle, self.view.turn_seat, -self.battle()
        if battle is None or battle.target not in MONSTER_AREAS or not 0 < saved < WIN / 2:
            return saved
        areas = self.view.players[attacker].areas
        power = sum(
            [card.power for at, card in areas.items() if not card.rested and self.readiness((attacker, at))]
        )
        return saved if power < battle.defense else min(saved, 1.2 * battle.critical)
