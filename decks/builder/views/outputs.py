"""What can be made of a deck: files, sheets to print, sample hands and odds."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from decks.builder.exporting import export_deck
from decks.builder.forms import PlaytestForm
from decks.builder.playtest import MAX_TURN, Playtest
from decks.builder.views import deck_or_404, judged
from decks.cards.faces import drawn_face
from foundation.ui.pages import attachment
from foundation.wording import short_code

MAX_PROXIES = 180
PROXIES_A_PAGE = 9


def download(request: HttpRequest, code: str, kind: str) -> HttpResponse:
    deck = deck_or_404(request, code)
    return attachment(export_deck(deck, kind), name=deck.file_name(kind))


def registration_sheet(request: HttpRequest, code: str) -> HttpResponse:
    deck = deck_or_404(request, code)
    return render(request, "builder/sheet.html", {"deck": deck, **judged(deck.contents())})


def proxies(request: HttpRequest, code: str) -> HttpResponse:
    deck = deck_or_404(request, code)
    lines = [line for section in deck.contents().sections for line in section.lines]
    drawn = [
        (line, drawn_face(line.card, with_text=True) if line.card else "") for line in lines[:MAX_PROXIES]
    ]
    faces = [(line, face) for line, face in drawn for _ in range(line.count)]
    shown = faces[:MAX_PROXIES]
    pages = [shown[start : start + PROXIES_A_PAGE] for start in range(0, len(shown), PROXIES_A_PAGE)]
    context = {"deck": deck, "pages": pages, "cut_at": MAX_PROXIES if len(faces) > MAX_PROXIES else None}
    return render(request, "builder/proxies.html", context)


def playtest(request: HttpRequest, code: str) -> HttpResponse:
    deck, form = deck_or_404(request, code), PlaytestForm(request.GET)
    form.full_clean()  # whatever is wrong in the address falls back to its default
    asked, test = form.cleaned_data, Playtest(deck.contents(), timezone.localdate())
    seed, back, turn = asked.get("seed") or short_code(), asked.get("back", []), asked.get("turn") or 3
    hand, drawn = test.hand(seed, back, asked.get("draws") or 0)
    context = {
        "deck": deck,
        "test": test,
        "seed": seed,
        "back": back,
        "hand": hand,
        "drawn": drawn,
        "may_mulligan": test.mulligan != "none" and not back and not drawn,
        "turn": turn,
        "turns": range(1, MAX_TURN + 1),
        "second": asked.get("second"),
        "card_odds": test.card_odds(turn, goes_first=not asked.get("second")),
        "curve_odds": test.curve_odds(),
    }
    return render(request, "builder/playtest.html", context)
