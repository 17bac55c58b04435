from collections.abc import Mapping

from django.db.models import Case, Q, QuerySet, When

from decks.cards.models import Card
from decks.cards.names import fold, name_key
from decks.games.base import Filter, Game
from foundation.accounts.actors import Actor

MAX_WORDS = 12


def search_cards(game: Game, query: Mapping[str, str], *, by: Actor) -> QuerySet[Card]:
    """`q` holds words to find anywhere on a card; `automated` and the game's filters narrow it."""
    cards = Card.objects.visible_to(by).filter(game=game.slug)
    for filter_ in game.filters:
        if value := query.get(filter_.fact):
            cards = cards.filter(**{f"facts__{filter_.fact}": _typed(filter_, value)})
    if query.get("automated"):
        cards = cards.exclude(automation=Card.Automation.UNSUPPORTED)
    words = fold(query.get("q", "")[:200]).split()[:MAX_WORDS]
    if not words:
        return cards
    key = name_key(" ".join(words))
    cards = cards.filter(Q(*(Q(search_text__contains=word) for word in words)) | Q(name_key__contains=key))
    closeness = Case(
        When(name_key=key, then=0),
        When(name_key__startswith=key, then=1),
        When(name_key__contains=key, then=2),
        default=3,
    )
    return cards.order_by(closeness, "name_key", "pk")


def _typed(filter_: Filter, value: str) -> str | int:
    return int(value) if filter_.numeric and value.isdecimal() and len(value) < 9 else value


def values_in_use(game: Game, filter_: Filter) -> list[str]:
    values = Card.objects.filter(game=game.slug).order_by().values_list(f"facts__{filter_.fact}", flat=True)
    return [str(value) for value in sorted({value for value in values.distinct() if value is not None})]
