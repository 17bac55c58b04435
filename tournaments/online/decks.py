"""Decks as a chair keeps them."""

from datetime import date

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from decks.builder.contents import Contents
from decks.builder.models import Deck
from decks.builder.reading import read_deck
from decks.formats.models import Format
from decks.games.base import StarterDeck
from engine.core.errors import EngineError
from engine.core.game import start
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor
from foundation.errors import Refused
from foundation.wording import some_of
from tournaments.online.rebuilding import as_text


def frozen(contents: Contents, name: str, on: date) -> str:
    """A refusal names cards, so it is only for those who may see the list."""
    if manual := contents.unplayable:
        raise Refused(f"{name} cannot be played online. Not automated: {'; '.join(manual)}.")
    if unknown := [line.name for line in contents.unresolved]:
        raise Refused(f"{name} names cards that the site does not know: {some_of(unknown, most=5)}.")
    rules, deck = RULE_SETS[contents.format.rule_set], contents.for_engine(name, on)
    try:
        start(rules, [deck for _ in rules.seating.seats], seed="trial")
    except EngineError as error:
        raise Refused(f"{name} cannot be played online. {error}") from None
    return as_text(deck)


def for_a_challenge(deck: Deck | StarterDeck, format_: Format, by: Actor) -> str:
    if isinstance(deck, StarterDeck):
        contents = read_deck(deck.text, format_)
    elif not Deck.objects.visible_to(by).contains(deck):
        raise PermissionDenied("That deck is private.")
    elif deck.format.game != format_.game:
        raise Refused(f"{deck.name} is a deck of another game.")
    else:
        contents = deck.latest().contents(format_)
    today = timezone.localdate()
    if problems := [problem.message for problem in contents.verdict(today).problems]:
        raise Refused(" ".join([f"{deck.name} is not legal in {format_}.", *problems[:5]]))
    return frozen(contents, deck.name, today)
