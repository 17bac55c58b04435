"""What this app adds to a card's page and its preview."""

from django.db.models import Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest
from django.template.loader import render_to_string

from decks.cards.models import Card
from decks.games.rulebooks import Keyword
from decks.rulings.card_names import name_of
from decks.rulings.keywords import keywords_in, keywords_of
from decks.rulings.models import Mention, Ruling, RulingQuerySet, Tag

MOST_OF_ITS_OWN = 30
MOST_PER_KEYWORD = 5
MOST_NOTES = 4


def rulings_section(request: HttpRequest, card: Card) -> str:
    rulings = Ruling.objects.visible_to(request.user).current().filter(game=card.game)
    own = rulings.filter(pk__in=Mention.objects.of(card).values("ruling"))
    keywords = keywords_of(card)
    latest = _latest_by_keyword(keywords, rulings.exclude(pk__in=own[:MOST_OF_ITS_OWN].values("pk")))
    context = {
        "game": card.of_game,
        "name": str(name_of(card)),
        "own": own[:MOST_OF_ITS_OWN],
        "own_count": own.count(),
        "keywords": [
            (each, latest[each.name][:MOST_PER_KEYWORD], len(latest[each.name]) > MOST_PER_KEYWORD)
            for each in keywords
        ],
    }
    return render_to_string("rulings/card_section.html", context, request)


def _latest_by_keyword(keywords: list[Keyword], rulings: RulingQuerySet) -> dict[str, list[Ruling]]:
    """One more of each than is shown, to tell whether there are more."""
    latest: dict[str, list[Ruling]] = {keyword.name: [] for keyword in keywords}
    tags = Tag.objects.filter(kind=Tag.Kind.KEYWORD, value__in=latest, ruling__in=rulings)
    place = Window(RowNumber(), partition_by="value", order_by=["-ruling__date", "ruling_id"])
    first = tags.annotate(place=place).filter(place__lte=MOST_PER_KEYWORD + 1).order_by("place")
    for tag in first.prefetch_related("ruling"):
        latest[tag.value].append(tag.ruling)
    return latest


def keyword_notes(card: Card) -> str:
    """A preview cannot be pointed at, so it spells out its keywords: those that fewest would know first."""
    glossary = card.of_game.rulebook.keywords  # which begins with the basics
    keywords = sorted(keywords_in(card.text, card.of_game), key=glossary.index, reverse=True)[:MOST_NOTES]
    return render_to_string("rulings/keyword_notes.html", {"keywords": keywords})
