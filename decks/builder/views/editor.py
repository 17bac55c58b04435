"""A deck's page, which for its owner is the builder."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from decks.builder import edits, services
from decks.builder import forms as edit_forms
from decks.builder.finding import cards_to_add, change_best_match
from decks.builder.hooks import DECK_LINKS, REVISION_LINKS
from decks.builder.lines import differences
from decks.builder.models import Deck, slots_at
from decks.builder.views import deck_or_404, judged, own_deck
from decks.cards.search.syntax import BadQuery
from foundation.errors import Conflict, Refused
from foundation.ui.pages import cleaned, page_of

EDITS: dict[str, tuple[type[forms.Form], Callable[..., None]]] = {
    "change": (edit_forms.ChangeForm, edits.change_count),
    "best-match": (edit_forms.BestMatchForm, change_best_match),
    "count": (edit_forms.CountForm, edits.set_count),
    "move": (edit_forms.ToForm, edits.move_card),
    "resolve": (edit_forms.ToForm, edits.resolve_line),
    "provisional": (edit_forms.ProvisionalForm, edits.add_provisional),
    "undo": (edit_forms.RevisionForm, edits.undo),
    "redo": (edit_forms.RevisionForm, edits.redo),
    "restore": (edit_forms.RestoreForm, edits.restore),
    "share": (edit_forms.ShareForm, services.share_deck),
}


def _shown(request: HttpRequest, deck: Deck) -> dict[str, Any]:
    contents, is_own = deck.contents(), deck.belongs_to(request.user)
    alert = contents.list_alert(timezone.localdate()) if is_own else ""
    return {"deck": deck, "editable": is_own, "alert": alert, **judged(contents)}


@never_cache  # or the back button shows an older deck
def deck_page(request: HttpRequest, code: str) -> HttpResponse:
    deck = deck_or_404(request, code)
    links = [link for hook in DECK_LINKS for link in hook(request, deck)]
    return render(request, "builder/deck.html", _shown(request, deck) | {"links": links})


@require_POST
def edit(request: HttpRequest, code: str, verb: str) -> HttpResponse:
    """Answers the builder with every part of the page that a change can touch."""
    if verb not in EDITS:
        raise Http404
    deck, (form, change) = own_deck(request, code), EDITS[verb]
    was_behind = request.POST.get("revision", str(deck.latest().number)) != str(deck.latest().number)
    try:
        change(deck=deck, **cleaned(form(request.POST)), by=request.user)
        if was_behind:
            messages.info(request, "The deck was also changed elsewhere. It now has both changes.")
    except Conflict as conflict:
        messages.error(request, f"{conflict} Nothing was done; this is the deck as it is now.")
    except Refused as refusal:
        messages.error(request, str(refusal))
        deck = own_deck(request, code)  # without whatever was undone
    if "HX-Request" not in request.headers:
        return redirect(deck)
    return render(request, "builder/redraw.html", _shown(request, deck))


def find_cards(request: HttpRequest, code: str) -> HttpResponse:
    deck, text = own_deck(request, code), request.GET.get("q", "").strip()
    context: dict[str, Any] = {"deck": deck, "text": text}
    try:
        context["found"] = cards_to_add(deck, text, by=request.user) if text else None
    except BadQuery as mistake:
        context["mistake"] = mistake.shown_in(text)
    return render(request, "builder/found.html", context)


def history(request: HttpRequest, code: str) -> HttpResponse:
    deck = own_deck(request, code)
    page = page_of(deck.revisions.order_by("-number"), request, size=25)
    asked = [int(n) if (n := request.GET.get(end, "")[:9]).isdecimal() else 0 for end in ("from", "to")]
    numbers = {number for revision in page for number in (revision.number, revision.number - 1)} | {*asked}
    revisions = deck.revisions.filter(number__in=numbers).prefetch_related(slots_at("slots"))
    numbered = {revision.number: revision for revision in revisions}
    lines = {revision.number: [slot.as_saved() for slot in revision.slots.all()] for revision in revisions}
    context = {
        "deck": deck,
        "page": page,
        "steps": [
            (
                each,
                numbered.get(each.number - 1),
                differences(lines.get(each.number - 1, ()), lines[each.number]),
                [link for hook in REVISION_LINKS for link in hook(deck, each)],
            )
            for each in page
        ],
        "asked": asked if all(number in lines for number in asked) else None,
        "compared": differences(*(lines.get(number, ()) for number in asked)),
    }
    return render(request, "builder/history.html", context)
