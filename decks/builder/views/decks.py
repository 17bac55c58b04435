from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_POST

from decks.builder import services
from decks.builder.contents import Contents
from decks.builder.exporting import as_text
from decks.builder.forms import ListForm, NewDeckForm, RewriteForm
from decks.builder.middleware import builder_of
from decks.builder.models import Deck
from decks.builder.reading import read_deck
from decks.builder.views import deck_or_404, judged, own_deck
from decks.cards.models import Card
from decks.formats.models import Format
from foundation.accounts.actors import Actor
from foundation.errors import Conflict, Refused
from foundation.ui.pages import bound, cleaned, onward, page_of, refusals_as_messages, refusals_on

DECKS_WATCHED = 100
REMARKS_SHOWN = 5


def decks_hit_by_lists(actor: Actor) -> list[tuple[Deck, str]]:
    today, decks = timezone.localdate(), Deck.objects.owned_by(actor).with_contents()[:DECKS_WATCHED]
    alerts = ((deck, deck.contents().list_alert(today)) for deck in decks if any(deck.format.all_lists))
    return [(deck, alert) for deck, alert in alerts if alert]


def deck_list(request: HttpRequest) -> HttpResponse:
    """Your own decks if you have any, unless the address asks for a search."""
    words, slug, card = (request.GET.get(key, "")[:200] for key in ("q", "format", "card"))
    mine = Deck.objects.owned_by(request.user)
    whose = request.GET.get("of") or ("everybody" if words or slug or card or not mine.exists() else "mine")
    decks = (
        mine.with_contents() if whose == "mine" else Deck.objects.public().select_related("owner", "format")
    )
    decks = decks.matching(words).filter(**{"format__slug": slug} if slug else {})
    if card:
        decks = decks.filter(head__slots__printing__card__slug=card).distinct()
    page, today = page_of(decks, request, size=30), timezone.localdate()
    rows = [(deck, None, "") for deck in page]
    context = {"page": page, "rows": rows, "whose": whose, "q": words, "slug": slug, "card": card}
    if whose == "mine":
        contents = [(deck, deck.contents()) for deck in page]
        context["rows"] = [(deck, each.verdict(today), each.list_alert(today)) for deck, each in contents]
    formats = Format.objects.filter(Q(is_shipped=True) | Q(slug=slug))
    return render(request, "builder/list.html", context | {"formats": formats})


def decks_panel(request: HttpRequest, card: Card) -> str:
    decks = Deck.objects.public().filter(head__slots__printing__card=card).distinct()
    return render_to_string(
        "builder/card_panel.html", {"card": card, "decks": decks.select_related("owner", "format")[:8]}
    )


def short_link(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(deck_or_404(request, code))


def _tell_how_it_was_read(request: HttpRequest, contents: Contents) -> None:
    remarks = [remark.message for remark in contents.remarks]
    if len(remarks) > REMARKS_SHOWN:
        remarks[REMARKS_SHOWN:] = [f"And {len(remarks) - REMARKS_SHOWN} more."]
    if remarks:
        messages.info(request, " ".join(remarks))


def new_deck(request: HttpRequest) -> HttpResponse:
    form = bound(NewDeckForm, request, initial={"format": request.GET.get("format")})
    if form.is_valid():
        with refusals_on(form, "file" if form.cleaned_data["file"] else "text"):
            given = form.deck()
            deck = services.create_deck(**given, by=builder_of(request))
            _tell_how_it_was_read(request, given["contents"])
            return redirect(onward(request, deck.get_absolute_url()))
    return render(request, "builder/edit.html", {"form": form})


def edit_deck(request: HttpRequest, code: str) -> HttpResponse:
    deck = own_deck(request, code)
    initial = {"name": deck.name, "format": deck.format.slug, "notes": deck.notes}
    initial |= {"revision": str(deck.latest().number), "text": as_text(deck.contents())}
    form = bound(RewriteForm, request, initial=initial)
    if form.is_valid():
        try:
            given = form.deck()
            services.rewrite_deck(deck=deck, **given, revision=form.cleaned_data["revision"], by=request.user)
            _tell_how_it_was_read(request, given["contents"])
            return redirect(deck)
        except Conflict as conflict:
            text = as_text(given["contents"]) if form.cleaned_data["file"] else form.cleaned_data["text"]
            form = RewriteForm(request.POST.dict() | {"revision": deck.latest().number, "text": text})
            form.add_error(None, f"{conflict} Save again to replace that change, which stays in the history.")
        except Refused as refusal:
            form.add_error("file" if form.cleaned_data["file"] else "text", str(refusal))
    return render(request, "builder/edit.html", {"form": form, "deck": deck})


@require_POST
def check_list(request: HttpRequest) -> HttpResponse:
    try:
        given = cleaned(ListForm(request.POST))
        context = judged(read_deck(given["text"], given["format"]))
    except Refused as refusal:
        context = {"unreadable": refusal}
    return render(request, "builder/verdict.html", context)


@require_POST
def copy_deck(request: HttpRequest, code: str) -> HttpResponse:
    deck = deck_or_404(request, code)
    with refusals_as_messages(request):
        deck = services.copy_deck(deck=deck, by=builder_of(request))
    return redirect(deck)


@require_POST
def delete_deck(request: HttpRequest, code: str) -> HttpResponse:
    deck = deck_or_404(request, code)
    with refusals_as_messages(request):
        services.delete_deck(deck=deck, by=request.user)
        messages.success(request, f"Deleted {deck.name}.")
    return redirect("decks")
