"""How starter cards are written down."""

from typing import Any, Final

from msgspec import Struct

from engine.buddyfight.abilities.trees import Ability
from engine.buddyfight.printed import Flag, Kind, Printed
from engine.buddyfight.zones import BUDDY, FLAG
from engine.core.decks import Deck

GENERIC: Final = "Generic"


class World(Struct, frozen=True):
    """Makes the cards of one world. Attributes have / between them, and figures are in the printed order."""

    name: str

    def monster(
        self,
        name: str,
        attributes: str,
        figures: tuple[int, int, int, int],
        *abilities: Ability,
        kind: Kind = "monster",
    ) -> Printed:
        size, power, critical, defense = figures
        return self._card(
            kind, name, attributes, abilities, size=size, power=power, critical=critical, defense=defense
        )

    def item(self, name: str, attributes: str, figures: tuple[int, int, int], *abilities: Ability) -> Printed:
        power, critical, defense = figures
        return self._card(
            "item", name, attributes, abilities, power=power, critical=critical, defense=defense
        )

    def spell(self, name: str, attributes: str, *abilities: Ability) -> Printed:
        return self._card("spell", name, attributes, abilities)

    def impact(self, name: str, attributes: str, *abilities: Ability) -> Printed:
        return self._card("impact", name, attributes, abilities)

    def flag(self) -> Printed:
        return flag(self.name, Flag(worlds=(self.name, GENERIC)))

    def _card(
        self, kind: Kind, name: str, attributes: str, abilities: tuple[Ability, ...], **figures: Any
    ) -> Printed:
        return Printed(
            key=name,
            name=name,
            kind=kind,
            worlds=(self.name,),
            attributes=tuple(attributes.split(" / ")),
            abilities=abilities,
            **figures,
        )


def flag(name: str, terms: Flag) -> Printed:
    return Printed(key=name, name=name, kind="flag", flag=terms)


class TrialDeck(Struct, frozen=True):
    code: str
    name: str
    flag: Printed
    buddy: str
    cards: tuple[tuple[Printed, int], ...]  # in the order of their numbers, without the buddy's own copy

    @property
    def numbered(self) -> dict[str, Printed]:
        cards = [*(card for card, _ in self.cards), self.flag]
        return {f"{self.code}/{place:04}EN": card for place, card in enumerate(cards, 1)}

    @property
    def deck(self) -> Deck[Printed]:
        cards = [(card, count + (card.key == self.buddy)) for card, count in self.cards]
        return Deck(self.name, (*cards, (self.flag, 1)), ((FLAG, (self.flag.key,)), (BUDDY, (self.buddy,))))
