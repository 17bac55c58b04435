"""The library's pages."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from decks.cards.models import Card
from decks.games.base import Game
from decks.games.registry import GAMES


def game_or_404(slug: str) -> Game:
    if slug not in GAMES:
        raise Http404
    return GAMES[slug]


def card_or_404(request: HttpRequest, game: str, slug: str) -> Card:
    return get_object_or_404(Card.objects.visible_to(request.user), game=game, slug=slug)
