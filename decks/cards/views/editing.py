from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from decks.cards import access, editing, sets_and_clans
from decks.cards.forms import CardForm, ClansForm, GapsForm
from decks.cards.models import Card, Clan
from decks.cards.search import index
from decks.cards.search.results import Results
from decks.cards.search.syntax import BadQuery
from decks.cards.views import card_or_404, game_or_404
from foundation.accounts.actors import require_editor
from foundation.ui.pages import bound, refusals_as_messages, refusals_on
from foundation.wording import counted

GAPS_AT_ONCE = 100


def add_card(request: HttpRequest, game: str) -> HttpResponse:
    of_game = game_or_404(game)
    access.require_may_add(request.user, of_game)
    form = bound(CardForm, request, game=of_game)
    if form.is_valid():
        with refusals_on(form):
            card = editing.add_card(game=of_game, cells=form.cleaned_data, by=request.user)
            messages.success(request, f"Added {card}.")
            return redirect(request.path if "again" in request.POST else card)
    return render(request, "cards/edit.html", {"form": form, "game": of_game})


def correct_card(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    card = card_or_404(request, game, slug)
    access.require_may_correct(request.user, card)
    form = bound(CardForm, request, game=card.of_game, card=card)
    if form.is_valid():
        with refusals_on(form):
            corrections, note = [(card, form.cells())], form.cleaned_data["note"]
            return redirect(editing.correct_cards(corrections=corrections, note=note, by=request.user)[0])
    return render(request, "cards/edit.html", {"form": form, "card": card})


@require_POST
def remove_card(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    card = card_or_404(request, game, slug)
    with refusals_as_messages(request):
        editing.remove_card(card=card, by=request.user)
        messages.success(request, f"Removed {card}.")
        return redirect("cards")
    return redirect(card)


def fill_gaps(request: HttpRequest, game: str) -> HttpResponse:
    """`card` narrows it to some slugs, as the link under an unverified deck does."""
    require_editor(request.user)
    of_game, text, slugs = game_or_404(game), request.GET.get("q", ""), request.GET.getlist("card")
    wanted = Card.objects.filter(game=game, slug__in=slugs[:GAPS_AT_ONCE])
    within: list[index.Match] = [index.exactly("game", game)]
    within += [index.any_of("card", (card.name for card in wanted))] if slugs else []
    gaps = {key: [*within, index.exactly("missing", key)] for key in of_game.essentials}
    sizes = {key: index.count(index.AllOf(tuple(match))) for key, match in gaps.items()}
    key = request.GET.get("fact", "")
    field = of_game.field_of[key if key in gaps else max(sizes, key=sizes.__getitem__)]
    context: dict[str, Any] = {"game": of_game, "field": field, "q": text, "slugs": slugs}
    cards: list[Card] = []
    try:
        context["results"] = results = Results(text, within=gaps[field.key], by=request.user)
        cards = results[:GAPS_AT_ONCE]
    except BadQuery as mistake:
        context["mistake"] = mistake.shown_in(text)
    if request.method == "POST":  # those that were shown, which may no longer be the first
        shown = [name[5:] for name in request.POST if name.startswith("card-") and name[5:20].isdecimal()]
        cards = list(Card.objects.filter(game=game, pk__in=[pk for pk in shown if len(pk) < 16]))
    form = bound(GapsForm, request, field=field, cards=cards)
    if form.is_valid():
        with refusals_on(form):
            corrections = [(card, {field.key: cell}) for card, cell in form.answers()]
            editing.correct_cards(corrections=corrections, by=request.user)
            messages.success(request, f"Filled in {counted(len(corrections), 'card')}.")
            return redirect(request.get_full_path())
    context |= {"form": form, "sizes": [(of_game.field_of[key], size) for key, size in sizes.items()]}
    return render(request, "cards/gaps.html", context)


def edit_clans(request: HttpRequest, game: str) -> HttpResponse:
    require_editor(request.user)
    of_game = game_or_404(game)
    form = bound(ClansForm, request, initial=ClansForm.initial_for(Clan.nations_in(game)))
    if form.is_valid():
        with refusals_on(form):
            sets_and_clans.set_clans(game=of_game, **form.cleaned_data, by=request.user)
            messages.success(request, "The clans are saved.")
            return redirect(request.path)
    return render(request, "cards/clans.html", {"form": form, "game": of_game})
