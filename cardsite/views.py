from itertools import chain, zip_longest

from django.contrib import messages
from django.db import DatabaseError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.defaults import page_not_found

from cardsite import demo
from cardsite.demo.tour import tour_for
from decks.builder.models import Deck
from decks.builder.views.decks import decks_hit_by_lists
from decks.cards.models import Card, Printing
from decks.formats.models import Format
from decks.games.registry import GAMES
from foundation.addresses import public_address
from tournaments.events.models import Event

FAN = 4  # the cards on the front page


def home(request: HttpRequest) -> HttpResponse:
    cards = Card.objects.visible_to(request.user)
    by_game = ([(game.slug, deck.cover) for deck in game.starter_decks] for game in GAMES.values())
    starters = [*filter(None, chain(*zip_longest(*by_game)))][:FAN]  # the games take turns
    covers = Printing.objects.filter(Q(*(Q(game=game, number=n) for game, n in starters), _connector=Q.OR))
    context = {
        "events": Event.objects.visible_to(request.user)[:6],
        "decks": Deck.objects.listed_for(request.user).select_related("owner", "format")[:6],
        "alerts": decks_hit_by_lists(request.user),
        "fan": cards.filter(printings__in=covers),
        "card_count": cards.count(),
        "has_imported": cards.filter(printed_text__isnull=False).exists(),
        "tour": tour_for(request.user) if demo.has_samples() else None,
    }
    return render(request, "site/home.html", context)


def join(request: HttpRequest) -> HttpResponse:
    return render(request, "site/join.html", {"address": public_address(request, "/")})


@require_POST
def remove_samples(request: HttpRequest) -> HttpResponse:
    demo.remove_samples(by=request.user)
    messages.success(request, "The samples are gone.")
    return redirect("home")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "There is no such route. /api/v1/schema/ lists them."}, status=404)
    return page_not_found(request, exception)


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        is_ready = Format.objects.exists()
    except DatabaseError:
        is_ready = False
    text, status = ("ok", 200) if is_ready else ("The database is not ready.", 503)
    return HttpResponse(text, content_type="text/plain", status=status)
