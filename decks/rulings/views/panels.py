"""What this app adds to a card's page and its preview."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from decks.cards.models import Card
from decks.rulings.card_names import name_of
from decks.rulings.keywords import keywords_in, keywords_of
from decks.rulings.models import Mention, Ruling, Tag

MOST_OF_ITS_OWN = 30
MOST_PER_KEYWORD = 5
MOST_NOTES = 4


def rulings_section(request: HttpRequest, card: Card) -> str:
    rulings = Ruling.objects.visible_to(request.user).current().filter(game=card.game)
    own = list(rulings.filter(pk__in=Mention.objects.of(card).values("ruling")).values_list("pk", flat=True))
    keywords = keywords_of(card)
    tags = Tag.objects.filter(kind=Tag.Kind.KEYWORD, value__in=[k.name for k in keywords], ruling__in=rulings)
    of_keyword: dict[str, list[int]] = {keyword.name: [] for keyword in keywords}
    for name, pk in tags.order_by("-ruling__date", "ruling").values_list("value", "ruling"):
        of_keyword[name].append(pk)
    shown = own[:MOST_OF_ITS_OWN]
    others = {name: [pk for pk in pks if pk not in shown] for name, pks in of_keyword.items()}
    loaded = rulings.in_bulk([*shown, *(pk for pks in others.values() for pk in pks[:MOST_PER_KEYWORD])])
    context = {
        "game": card.of_game,
        "name": str(name_of(card)),
        "own": [loaded[pk] for pk in shown if pk in loaded],
        "own_count": len(own),
        "keywords": [
            (
                k,
                [loaded[pk] for pk in others[k.name][:MOST_PER_KEYWORD] if pk in loaded],
                len(of_keyword[k.name]),
            )
            for k in keywords
        ],
    }
    return render_to_string("rulings/card_section.html", context, request)


def keyword_notes(card: Card) -> str:
    """A preview cannot be pointed at, so it spells out its keywords: those that fewest would know."""
    glossary = card.of_game.rulebook.keywords  # which begins with the basics
    keywords = sorted(keywords_in(card.text, card.of_game), key=glossary.index)[-MOST_NOTES:]
    return render_to_string("rulings/keyword_notes.html", {"keywords": keywords})
