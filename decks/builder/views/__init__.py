"""The pages of decks."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from decks.builder.contents import Contents
from decks.builder.models import Deck
from decks.builder.services import require_deck_owner


def deck_or_404(request: HttpRequest, code: str) -> Deck:
    decks = Deck.objects.visible_to(request.user).select_related("owner", "format", "head")
    return get_object_or_404(decks, code=code)


def own_deck(request: HttpRequest, code: str) -> Deck:
    deck = deck_or_404(request, code)
    require_deck_owner(request.user, deck)
    return deck


def judged(contents: Contents) -> dict[str, Any]:
    return {"contents": contents, "verdict": contents.verdict(timezone.localdate())}
