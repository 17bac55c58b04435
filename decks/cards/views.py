from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from decks.cards.forms import ImportForm
from decks.cards.models import Card
from decks.cards.search import search_cards, values_in_use
from decks.cards.tasks import ImportCards, request_import
from decks.games.registry import GAMES
from foundation.accounts.actors import require_editor
from foundation.jobs.models import Job
from foundation.ui.pages import bound, page_of, refusals_on


def card_list(request: HttpRequest) -> HttpResponse:
    query = request.GET.dict()
    game = GAMES.get(query.get("game") or next(iter(GAMES)))
    if game is None:
        raise Http404
    context = {
        "game": game,
        "query": query,
        "page": page_of(search_cards(game, query, by=request.user), request, size=60),
        "filters": [(each, values_in_use(game, each), query.get(each.fact)) for each in game.filters],
    }
    return render(request, "cards/list.html", context)


def _card(request: HttpRequest, game: str, slug: str) -> Card:
    return get_object_or_404(Card.objects.visible_to(request.user), game=game, slug=slug)


def card_page(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    card = _card(request, game, slug)
    context = {
        "card": card,
        "details": card.of_game.details(card.facts),
        "printings": card.printings.select_related("card_set"),
        "namesakes": Card.objects.filter(game=game, name_key=card.name_key).exclude(pk=card.pk),
    }
    return render(request, "cards/card.html", context)


def card_preview(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    return render(request, "cards/preview.html", {"card": _card(request, game, slug)})


def import_page(request: HttpRequest) -> HttpResponse:
    require_editor(request.user)
    form = bound(ImportForm, request)
    if form.is_valid():
        with refusals_on(form, "uploads"):
            return redirect(request_import(**form.cleaned_data, by=request.user))
    earlier = Job.objects.visible_to(request.user).filter(kind=ImportCards.name).defer("result")[:10]
    return render(request, "cards/import.html", {"form": form, "earlier": earlier})
