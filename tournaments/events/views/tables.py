"""What an event comes to: standings, the bracket, the decks, and files to take away."""

from itertools import groupby
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from foundation.ui.live import render_live
from foundation.ui.pages import attachment, page_of
from tournaments.events import breakdown, cut, exports
from tournaments.events.models import Entry, Event, Match
from tournaments.events.names import key_of
from tournaments.events.standings import Row, placings_of
from tournaments.events.views.finding import event_at, frame, search_of, version_of
from tournaments.swiss.brackets import Bout, Gap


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


class Slot(NamedTuple):
    entry: Entry | None
    gap: str
    wins: int | None
    has_won: bool


def bracket_page(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)

    def context() -> dict[str, object]:
        given = frame(request, event)
        return given | {"sides": bracket_of(event, with_preview=bool(given["is_staff"]))}

    return render_live(request, "events/bracket_page.html", "events/bracket.html", context, version_of(event))


def bracket_of(event: Event, *, with_preview: bool = False) -> list[dict[str, object]]:
    if not with_preview and event.rounds.filter(wave=1, is_preview=True).exists():
        return []
    entries = {entry.pk: entry for entry in cut.seeds_of(event)}
    matches = {m.node: m for m in cut.matches_of(event) if with_preview or not m.round.is_preview}
    bouts = [b for b in cut.bouts_of(event) if b.node.side != "final" or b.node.column == 1 or b.players]
    names = {"upper": "Unbeaten" if event.lives == 2 else "", "lower": "Beaten once", "final": "Final"}
    sides: list[dict[str, object]] = []
    for side, name in names.items():
        theirs = [bout for bout in bouts if bout.node.side == side]
        columns = [list(column) for _, column in groupby(theirs, key=lambda bout: bout.node.column)]
        drawn = [
            {
                "title": cut.column_title(len(column))
                if event.lives == 1
                else f"Round {column[0].node.wave}",
                "joins": bool(after) and len(after) < len(column),
                "bouts": [_drawn(bout, matches.get(bout.node.key), entries) for bout in column],
            }
            for column, after in zip(columns, [*columns[1:], []], strict=False)
        ]
        sides += [{"name": name, "columns": drawn}] if drawn else []
    return sides


def _drawn(bout: Bout, match: Match | None, entries: dict[int, Entry]) -> tuple[Match | None, list[Slot]]:
    wins = (match.wins_a, match.wins_b) if match and match.source else (None, None)
    return match, [
        Slot(None, "Bye" if side is Gap.NOBODY else "To be decided", None, False)
        if isinstance(side, Gap)
        else Slot(entries[int(side)], "", won, side == bout.winner)
        for side, won in zip((bout.a, bout.b), wins, strict=True)
    ]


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
