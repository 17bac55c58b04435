"""The decks that ship with each game, which anybody may take as their own."""

from django.utils.text import slugify

from decks.builder.exporting import as_text
from decks.builder.models import Deck
from decks.builder.reading import read_deck
from decks.builder.services import create_deck
from decks.formats.models import Format
from decks.games.base import Game, StarterDeck
from foundation.accounts.actors import Actor


def starters_of(game: Game) -> dict[str, StarterDeck]:
    """By slug."""
    return {slugify(starter.name): starter for starter in game.starter_decks}


def own_copy(*, starter: StarterDeck, format: Format, by: Actor) -> Deck:
    """A private deck. One that is still as it was taken serves again, so an organiser collects no dozens."""
    contents = read_deck(starter.text, format)
    earlier = Deck.objects.owned_by(by).filter(name=starter.name, format=format).with_contents()
    unchanged = (deck for deck in earlier if as_text(deck.contents()) == as_text(contents))
    return next(unchanged, None) or create_deck(name=starter.name, contents=contents, by=by)
