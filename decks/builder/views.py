from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from decks.builder import services
from decks.builder.contents import Contents
from decks.builder.forms import CountForm, DeckForm, ListForm, RewriteForm, RoleForm
from decks.builder.models import Deck
from decks.builder.reading import read_deck
from decks.builder.suggestions import cards_to_add
from foundation.accounts.actors import require_user, user_of
from foundation.errors import Conflict, Refused
from foundation.ui.pages import attachment, bound, cleaned, onward, page_of, refusals_as_messages, refusals_on


def _deck(request: HttpRequest, code: str) -> Deck:
    return get_object_or_404(
        Deck.objects.visible_to(request.user).select_related("owner", "format"), code=code
    )


def _judged(contents: Contents) -> dict[str, Any]:
    return {"contents": contents, "verdict": contents.verdict(timezone.localdate())}


def deck_list(request: HttpRequest) -> HttpResponse:
    decks = Deck.objects.listed_for(request.user).select_related("owner", "format")
    user = user_of(request.user)
    context = {"mine": decks.filter(owner=user), "page": page_of(decks.exclude(owner=user), request)}
    return render(request, "builder/list.html", context)


def deck_page(request: HttpRequest, code: str) -> HttpResponse:
    deck = _deck(request, code)
    context = {"deck": deck, "editable": deck.owner == request.user, **_judged(deck.contents())}
    return render(request, "builder/deck.html", context)


def new_deck(request: HttpRequest) -> HttpResponse:
    require_user(request.user)
    form = bound(DeckForm, request, initial={"format": request.GET.get("format")})
    if form.is_valid():
        with refusals_on(form, "text"):
            deck = services.create_deck(**form.cleaned_data, by=request.user)
            return redirect(onward(request, deck.get_absolute_url()))
    return render(request, "builder/edit.html", {"form": form})


def edit_deck(request: HttpRequest, code: str) -> HttpResponse:
    deck = _deck(request, code)
    services.require_deck_owner(request.user, deck)
    latest = deck.latest()
    initial = {"name": deck.name, "format": deck.format.slug, "visibility": deck.visibility}
    initial |= {"revision": str(latest.number), "text": latest.contents(deck.format).as_text()}
    form = bound(RewriteForm, request, initial=initial)
    if form.is_valid():
        try:
            services.rewrite_deck(deck=deck, **form.cleaned_data, by=request.user)
            return redirect(deck)
        except Conflict as conflict:
            form = RewriteForm(request.POST.dict() | {"revision": deck.latest().number})
            form.add_error(None, str(conflict))
        except Refused as refusal:
            form.add_error("text", str(refusal))
    return render(request, "builder/edit.html", {"form": form, "deck": deck})


@require_POST
def check_list(request: HttpRequest) -> HttpResponse:
    try:
        given = cleaned(ListForm(request.POST))
        context = _judged(read_deck(given["text"], given["format"]))
    except Refused as refusal:
        context = {"unreadable": refusal}
    return render(request, "builder/verdict.html", context)


def find_cards(request: HttpRequest, code: str) -> HttpResponse:
    deck = _deck(request, code)
    services.require_deck_owner(request.user, deck)
    words = request.GET.get("q", "").strip()
    found = cards_to_add(deck, words, by=request.user) if words else []
    return render(request, "builder/found.html", {"deck": deck, "found": found, "words": words})


@require_POST
def change_count(request: HttpRequest, code: str) -> HttpResponse:
    deck = _deck(request, code)
    with refusals_as_messages(request):
        services.change_count(deck=deck, **cleaned(CountForm(request.POST)), by=request.user)
    return redirect(deck)


@require_POST
def fill_role(request: HttpRequest, code: str) -> HttpResponse:
    deck = _deck(request, code)
    with refusals_as_messages(request):
        services.fill_role(deck=deck, **cleaned(RoleForm(request.POST)), by=request.user)
    return redirect(deck)


@require_POST
def copy_deck(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(services.copy_deck(deck=_deck(request, code), by=request.user))


@require_POST
def delete_deck(request: HttpRequest, code: str) -> HttpResponse:
    deck = _deck(request, code)
    with refusals_as_messages(request):
        services.delete_deck(deck=deck, by=request.user)
        messages.success(request, f"Deleted {deck.name}.")
    return redirect("decks")


def download(request: HttpRequest, code: str) -> HttpResponse:
    deck = _deck(request, code)
    name = f"{slugify(deck.name) or 'deck'}.txt"
    return attachment(deck.contents().as_text(), name=name, content_type="text/plain; charset=utf-8")
