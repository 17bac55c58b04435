"""Who takes part in the battle, and how far it has got."""

from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Ref


class Battle:
    __slots__ = (
        "aimed_at",
        "attackers",
        "countered",
        "declared",
        "has_struck",
        "is_nullified",
        "is_on",
        "is_on_fighter",
        "manner",
        "monster",
    )

    def __init__(
        self, declared: tuple[Ref, ...], attackers: list[Card], aimed_at: str, monster: Card | None
    ) -> None:
        self.declared = declared  # the attackers, whether or not they are still in the battle
        self.attackers = attackers  # those that are; replaced, and never changed
        self.manner = "link-attack" if len(declared) > 1 else "attack"
        self.aimed_at = aimed_at
        self.monster = monster  # the attacked one, while it is in the battle
        self.is_on_fighter = monster is None
        self.is_on = True  # the attack can still hit
        self.is_nullified = False
        self.has_struck = False  # so that it is too late to nullify it
        self.countered: tuple[int, ...] = ()  # the seats that have used their Counter

    def clone(self) -> "Battle":
        twin = Battle(self.declared, self.attackers, self.aimed_at, self.monster)
        twin.is_on_fighter = self.is_on_fighter
        twin.is_on = self.is_on
        twin.is_nullified = self.is_nullified
        twin.has_struck = self.has_struck
        twin.countered = self.countered
        return twin

    def nullify(self) -> None:
        self.is_nullified, self.is_on = True, False

    def redirect(self, monster: Card, area: str) -> None:
        self.monster, self.aimed_at, self.is_on_fighter = monster, area, False
        self._review()

    def withdraw(self, card: Card) -> None:
        """It has left the field."""
        if card is self.monster:
            self.monster = None
        if card in self.attackers:
            self.attackers = [each for each in self.attackers if each is not card]
        self._review()

    def _review(self) -> None:
        has_target = self.is_on_fighter or self.monster is not None
        self.is_on = has_target and bool(self.attackers) and not self.is_nullified
