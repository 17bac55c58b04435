from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_POST

from decks.cards.models import Card
from decks.cards.search.index import Match
from decks.cards.search.keys import not_one_of
from decks.cards.search.syntax import Term
from decks.formats import restricting, services
from decks.formats.forms import FormatForm, ListForm
from decks.formats.legality import judge
from decks.formats.models import Format
from decks.formats.pools import allowed_in, standing_of
from decks.formats.restrictions import as_text
from decks.games.base import Game
from decks.games.names import name_key
from decks.games.registry import GAMES
from foundation.accounts.actors import require_user, user_of
from foundation.bulk import batches
from foundation.locks import fingerprint
from foundation.ui.pages import bound, refusals_as_messages, refusals_on


def _format(request: HttpRequest, slug: str) -> Format:
    return get_object_or_404(Format.objects.visible_to(request.user), slug=slug)


def format_list(request: HttpRequest) -> HttpResponse:
    formats = Format.objects.visible_to(request.user).select_related("owner")
    games = [(game, [each for each in formats if each.game == game.slug]) for game in GAMES.values()]
    return render(request, "formats/list.html", {"games": games})


def format_page(request: HttpRequest, slug: str) -> HttpResponse:
    format_, today = _format(request, slug), timezone.localdate()
    lists = [each for lists in format_.all_lists for each in reversed(lists)]
    names = {name_key(name) for each in lists for entry in each.restrictions for name in entry.names}
    of_game = Card.objects.filter(game=format_.game).reverse()
    cards = {card.name_key: card for batch in batches(names) for card in of_game.filter(name_key__in=batch)}
    context = {
        "format": format_,
        "checks": judge(format_.case([], today)).checks,
        "eras": [format_.of_game.eras[era] for era in format_.rules.eras],
        "lists": [
            (
                each,
                [(entry, [(n, cards.get(name_key(n))) for n in entry.names]) for entry in each.restrictions],
            )
            for each in lists
        ],
        "in_force": format_.lists_on(today),
        "may_edit": services.may_edit(request.user, format_),
        "may_edit_lists": restricting.may_edit_lists(request.user, format_),
    }
    return render(request, "formats/format.html", context)


def new_format(request: HttpRequest, slug: str) -> HttpResponse:
    require_user(request.user)
    like = _format(request, slug)
    form = bound(FormatForm, request, like=like, is_new=True)
    if form.is_valid():
        with refusals_on(form):
            return redirect(services.create_format(like=like, **form.arguments(), by=request.user))
    return render(request, "formats/edit.html", {"form": form, "like": like})


def edit_format(request: HttpRequest, slug: str) -> HttpResponse:
    format_ = _format(request, slug)
    services.require_may_edit(request.user, format_)
    form = bound(FormatForm, request, like=format_, is_new=False)
    if form.is_valid():
        with refusals_on(form):
            services.change_format(
                format=format_, **form.arguments(), seen=form.cleaned_data["seen"], by=request.user
            )
            return redirect(format_)
    return render(request, "formats/edit.html", {"form": form, "format": format_})


@require_POST
def delete_format(request: HttpRequest, slug: str) -> HttpResponse:
    format_ = _format(request, slug)
    with refusals_as_messages(request):
        services.delete_format(format=format_, by=request.user)
        messages.success(request, f"Deleted {format_}.")
        return redirect("formats")
    return redirect(format_)


def edit_list(request: HttpRequest, slug: str, pk: int | None = None) -> HttpResponse:
    """A new list begins as a copy of the last, since it replaces it."""
    format_ = _format(request, slug)
    restricting.require_may_edit_lists(request.user, format_)
    listed = None if pk is None else get_object_or_404(format_.lists, pk=pk, is_shipped=False)
    model = listed or format_.lists.last()
    initial = (
        {"starts": listed.starts, "seen": fingerprint(listed.as_edited)}
        if listed
        else {"starts": timezone.localdate()}
    )
    form = bound(ListForm, request, initial=initial | {"text": as_text(model.restrictions) if model else ""})
    if form.is_valid():
        with refusals_on(form, "text"):
            restricting.save_list(format=format_, replacing=listed, **form.cleaned_data, by=request.user)
            return redirect(format_)
    return render(request, "formats/edit_list.html", {"form": form, "format": format_, "list": listed})


@require_POST
def delete_list(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    format_ = _format(request, slug)
    with refusals_as_messages(request):
        restricting.delete_list(listed=get_object_or_404(format_.lists, pk=pk), by=request.user)
    return redirect(format_)


def legality_panel(request: HttpRequest, card: Card) -> str:
    own = Q(owner=user) if (user := user_of(request.user)) else Q()
    formats = Format.objects.filter(Q(is_shipped=True) | own, game=card.game).with_lists()
    standings = [(each, standing_of(card, each, timezone.localdate())) for each in formats]
    return render_to_string("formats/card_panel.html", {"standings": standings})


def format_filter(term: Term) -> Match:
    formats = {each.slug: each for each in Format.objects.all()}
    wanted = term.value.lower()
    short = [each for slug, each in formats.items() if slug == f"{each.game}-{wanted}"]
    if not (format_ := formats.get(wanted) or next(iter(short), None)):
        raise not_one_of(term, "format", term.value, (slug for slug, f in formats.items() if f.is_shipped))
    return allowed_in(format_, timezone.localdate())


def format_menu(game: Game) -> list[tuple[str, str]]:
    return list(Format.objects.filter(game=game.slug, is_shipped=True).values_list("slug", "name"))
