"""The drawn bracket."""

from itertools import groupby
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from foundation.ui.live import render_live
from tournaments.events import cut
from tournaments.events.models import Entry, Event, Match
from tournaments.events.views.finding import event_at, frame, version_of
from tournaments.swiss.brackets import Bout, Gap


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
