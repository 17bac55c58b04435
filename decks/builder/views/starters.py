from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from decks.builder.hooks import STARTER_LINKS
from decks.builder.middleware import builder_of
from decks.builder.models import Deck
from decks.builder.starters import own_copy, starters_of
from decks.cards.models import Printing
from decks.cards.views import game_or_404
from decks.formats.models import Format
from decks.games.base import Game
from decks.games.registry import GAMES
from foundation.ui.actions import action


def starter_list(request: HttpRequest) -> HttpResponse:
    shelves = [(game, _shelf(game)) for game in GAMES.values()]
    return render(request, "builder/starters.html", {"shelves": shelves})


def _shelf(game: Game) -> list[tuple[object, ...]]:
    """Each deck's slug, its name, the card that stands for it and its links."""
    printings = Printing.objects.filter(game=game.slug, number__in=[d.cover for d in game.starter_decks])
    covers = {each.number: each.card for each in printings.select_related("card")}
    return [
        (slug, deck.name, covers.get(deck.cover), [link for hook in STARTER_LINKS for link in hook(slug)])
        for slug, deck in starters_of(game).items()
    ]


@action
def take(request: HttpRequest, game: str, slug: str) -> Deck:
    starter = starters_of(game_or_404(game)).get(slug)
    if starter is None:
        raise Http404
    return own_copy(starter=starter, format=Format.objects.filter(game=game)[0], by=builder_of(request))
