"""A file's own cards, compared with the library's."""

from collections.abc import Iterable
from typing import NamedTuple

from decks.cards.models import Card
from decks.games.base import Game
from engine.core.decks import Definition
from engine.core.game import AnyRules
from foundation.files.text import is_text
from tournaments.disputes.table import definition_of


class Strangers(NamedTuple):
    """The keys of cards that a file defines in its own way."""

    not_automated: tuple[str, ...]  # here, whatever the file says
    altered: tuple[str, ...]
    unknown: tuple[str, ...]

    @property
    def notes(self) -> list[str]:
        return [
            *(f"The file defines {key} otherwise than the library does." for key in self.altered),
            *(f"The library has no card {key}." for key in self.unknown),
        ]


def strangers_among(cards: Iterable[Definition], rules: AnyRules, game: Game) -> Strangers:
    """A file brings its own definitions, and could make a card do anything."""
    given = {card.key: card for card in cards}
    found = Card.objects.filter(game=game.slug, key__in=filter(is_text, given))
    ours = {**rules.starter_cards, **{card.key: definition_of(rules, card) for card in found}}
    known = [ours[key] for key in given if key in ours]
    return Strangers(
        tuple(card.key for card in known if not card.automated),
        tuple(card.key for card in known if card.automated and card != given[card.key]),
        tuple(key for key in given if key not in ours),
    )
