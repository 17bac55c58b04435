"""Which cards a player may have out of sight, for all that a view shows."""

from collections import Counter
from itertools import cycle, islice
from typing import Final

from msgspec import structs

from engine.buddyfight.abilities import phrases as p
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.printed import MONSTERS, UNKNOWN_CARD, Printed
from engine.buddyfight.starter.common import GENERIC, World
from engine.buddyfight.views import PlayerView
from engine.core.decks import Deck

_USUAL_COPIES: Final = 3  # of a card that has been seen

_ANY: Final = World(GENERIC)
_SMALL: Final = _ANY.monster("a small monster", "", (1, 4000, 2, 2000))
_STURDY: Final = _ANY.monster("a sturdy monster", "", (1, 3000, 1, 5000))
_LARGE: Final = _ANY.monster("a large monster", "", (2, 6000, 2, 4000))
_FIERCE: Final = _ANY.monster("a fierce monster", "", (2, 5000, 3, 4000))
_WEAPON: Final = _ANY.item("a weapon", "Weapon", (4000, 2, 0))
_SHIELD: Final = _ANY.spell(
    "a shield", "", p.only_if(t.UnderAttack(), p.YOUR_CENTRE_IS_EMPTY), p.counter(t.NullifyAttack())
)
_IDLE: Final = _ANY.spell("a spell that waits for its moment", "", p.only_if(t.LifeAtMost("you", 0)))
# Stand-ins for the cards that have not been seen, in the shares of a usual deck.
_USUAL_CARDS: Final = tuple(
    structs.replace(card, any_flag=True)
    for card in (_SMALL, _SHIELD, _LARGE, _IDLE, _WEAPON, _STURDY, _IDLE, _SMALL, _FIERCE, _IDLE)
)


def in_sight(player: PlayerView) -> list[Printed]:
    souls = [*[card.soul for card in player.areas.values()], *player.set_souls]
    return [
        player.flag,
        player.buddy,
        *[card.card for card in player.areas.values()],
        *[card for soul in souls for card in soul if card != UNKNOWN_CARD],
        *player.set_spells,
        *player.hand,
        *player.drop,
    ]


def count_hidden(player: PlayerView) -> int:
    souls = [*[card.soul for card in player.areas.values()], *player.set_souls]
    face_down = sum([soul.count(UNKNOWN_CARD) for soul in souls])
    return player.deck_size + player.gauge + player.hand_size - len(player.hand) + face_down


def left_of(own: Deck[Printed], player: PlayerView) -> list[Printed]:
    return list((Counter(dict(own.cards)) - Counter(in_sight(player))).elements())


def guessed(player: PlayerView) -> list[Printed]:
    """Further copies of the cards that the player has shown, and usual cards for the rest."""
    shown, flag = Counter(in_sight(player)[1:]), player.flag.flag
    copies = [
        card
        for copy in range(1, _USUAL_COPIES)
        for card, count in shown.items()
        if count <= copy and t.StandsInForBuddy() not in card.abilities
    ]
    usual = [card for card in _USUAL_CARDS if card.kind in MONSTERS or not (flag and flag.only_monsters)]
    count = count_hidden(player)
    return [*copies, *islice(cycle(usual), count)][:count]
