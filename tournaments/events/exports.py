"""An event as files and as text. Previews are in none of them, and deck lists only once published."""

import re
from collections.abc import Callable, Sequence
from typing import Final

import msgspec

from foundation.files.delimited import as_csv
from tournaments.events import places
from tournaments.events.breakdown import lists_of
from tournaments.events.models import Entry, Event, Match
from tournaments.events.results_file import COLUMNS, rows_of
from tournaments.events.standings import Row, placings_of
from tournaments.swiss.results import Result
from tournaments.swiss.standings import SYSTEMS

_RESULT_COLUMNS: Final = (*COLUMNS, "stage", "source", *places.COLUMNS)
_MARKUP: Final = re.compile(r"([\\*_~`|<>\[\]])")
CHAT_PLACES: Final = 32


def _results(event: Event, placings: Sequence[Row]) -> list[list[int | str | None]]:
    place = {
        row.entry.name: places.Place(row.rank, row.entry.status == Entry.Status.DISQUALIFIED).cell
        for row in placings
    }
    matches = Match.objects.filter(round__event=event).decided()
    fields = ("round__number", "round__is_cut", "source", "a__name", "b__name", *Match.FIELDS[1:])
    return [
        [
            *rows_of(number, Result(a, b, *score)),
            "cut" if is_cut else "main",
            source,
            place.get(a),
            place.get(b),
        ]
        for number, is_cut, source, a, b, *score in matches.values_list(*fields)
    ]


def _standing(event: Event, row: Row) -> dict[str, object]:
    figures = {SYSTEMS[event.tiebreaks].columns[0]: row.standing.score, **row.tiebreaks}
    record = dict(zip(("won", "lost", "drawn"), row.standing.card.record, strict=True))
    about = {"status": row.entry.status, "simulated": row.simulated}
    return {"rank": row.rank, "player": row.entry.name, **figures, **record, **about}


def results_csv(event: Event) -> str:
    return as_csv([_RESULT_COLUMNS, *_results(event, placings_of(event))])


def standings_csv(event: Event) -> str:
    rows = [_standing(event, row) for row in placings_of(event)]
    header = ["rank", "player", *SYSTEMS[event.tiebreaks].columns, "won", "lost", "drawn", "status"]
    header += ["simulated"] if any(row["simulated"] for row in rows) else []
    return as_csv([header, *([row[column] for column in header] for row in rows)])


def event_json(event: Event) -> str:
    placings = placings_of(event)
    lists = lists_of(event, placings) if event.lists_published else []
    about = ("name", "date", "structure", "cut", "teams", "best_of", "tiebreaks", "floor", "state")
    document = {
        "version": 1,
        "event": {name: getattr(event, name) for name in about}
        | {"format": event.format.slug, "organisation": event.organisation.name},
        "results": [dict(zip(_RESULT_COLUMNS, row, strict=True)) for row in _results(event, placings)],
        "standings": [_standing(event, row) for row in placings],
        "lists": [
            {
                "entry": each.row.entry.name,
                "player": each.seat.player.name,
                "faction": each.faction,
                "deck_log": each.seat.deck_log,
                "cards": [
                    {"count": line.count, "name": line.name, "number": line.reference, "zone": line.zone}
                    for line in (each.contents.lines if each.contents else ())
                ],
            }
            for each in lists
        ],
    }
    return msgspec.json.format(msgspec.json.encode(document)).decode()


FILES: Final[dict[str, Callable[[Event], str]]] = {
    "standings.csv": standings_csv,
    "results.csv": results_csv,
    "event.json": event_json,
}


def chat_text(event: Event, address: str) -> str:
    """The top of the table, and the pairings of a round that is being played."""
    lines = [f"{_plain(event.name)}, {event.date.day} {event.date:%B %Y}"]
    for row in placings_of(event)[:CHAT_PLACES]:
        record = "-".join(map(str, row.standing.card.record))
        record += f", {row.simulated} simulated" if row.simulated else ""
        lines.append(f"{row.rank}. {_plain(row.entry.name)} ({record})")
    playing = (
        Match.objects.filter(round__event=event).published().undecided().select_related("round", "a", "b")
    )
    if tables := list(playing[:CHAT_PLACES]):
        lines += ["", str(tables[0].round)]
        lines += [
            f"Table {m.table}: {_plain(m.a)} v {_plain(m.b)}" for m in tables if m.round == tables[0].round
        ]
    return "\n".join([*lines, "", address])


def _plain(name: object) -> str:
    """A chat takes a name for neither markup nor a mention."""
    return _MARKUP.sub(r"\\\1", str(name)).replace("@", "@\u200b")
