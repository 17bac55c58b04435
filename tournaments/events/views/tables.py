"""What an event comes to: standings, the decks, and files to take away."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from foundation.ui.pages import attachment, page_of
from tournaments.events import breakdown, exports
from tournaments.events.names import key_of
from tournaments.events.standings import Row, placings_of
from tournaments.events.views.finding import event_at, frame, search_of


def standings_page(request: HttpRequest, code: str) -> HttpResponse:
    event, words = event_at(request, code), search_of(request)
    table, wanted = placings_of(event), key_of(words)
    found = [row for row in table if wanted in key_of(row.entry.name)] if wanted else table
    page = page_of(found, request, 200)
    context = {"page": page, "standings": list(page), "words": words, **summary_of(table)}
    return render(request, "events/standings_page.html", frame(request, event) | context)


def summary_of(table: list[Row]) -> dict[str, object]:
    return {
        "ranked": len(table),
        "top_score": max((row.standing.score for row in table), default=0),
        "has_simulated": any(row.simulated for row in table),
    }


def decks_page(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    context = frame(request, event)
    lists = (
        breakdown.lists_of(event, placings_of(event)) if event.lists_published or context["is_staff"] else []
    )
    rules = event.format.rules
    context |= {
        "page": page_of(lists, request, 100),
        "shares": breakdown.shares_of(lists),
        "noun": "world" if rules.flag_zone else rules.unity.noun if rules.unity else "clan",
    }
    return render(request, "events/decks.html", context)


def share_page(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    context = frame(request, event)
    return render(
        request, "events/share.html", context | {"text": exports.chat_text(event, str(context["address"]))}
    )


def export(request: HttpRequest, code: str, file: str) -> HttpResponse:
    event = event_at(request, code)
    if file not in exports.FILES:
        raise Http404
    return attachment(exports.FILES[file](event), name=f"{slugify(event.name) or event.code}.{file}")
