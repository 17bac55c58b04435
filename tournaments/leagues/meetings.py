"""Matches that were really played, across an organisation's events: no byes, rulings or simulations."""

import datetime
from collections.abc import Iterator
from typing import Any, Final, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet

from tournaments.events.models import Board, Event, Match, Organisation, Source
from tournaments.swiss.results import Result

PLAYED: Final = (Source.REPORTED, Source.REFEREED, Source.JUDGED, Source.IMPORTED)
_OF_A_MATCH: Final = (
    *("round__due", "round__event__time_zone", "round__event__date", "round__event__start"),
    *("round__event", "round__number", "pk", "round__event__name", "round__event__format__game"),
)
_SCORE: Final = ("wins_a", "wins_b", "draws", "double_loss")


class Meeting(NamedTuple):
    """They sort in the order of play. A fixture is dated by its deadline."""

    date: datetime.date
    time: datetime.time
    event: int
    round: int
    match: int
    event_name: str
    game: str
    result: Result  # between the ids of players, or of teams


def meetings_in(organisation: Organisation, *, teams: bool) -> list[Meeting]:
    """Teams meet as teams. Players meet one against one, which includes seat against seat."""
    matches = Match.objects.filter(round__event__organisation=organisation).published().exclude(b=None)
    played, is_solo = matches.filter(source__in=PLAYED), Q(round__event__teams=Event.Teams.SOLO)
    if teams:
        return sorted(_read(played.exclude(is_solo), "", "team"))
    boards = Board.objects.filter(match__in=matches, source__in=PLAYED)
    return sorted([*_read(played.filter(is_solo), "", "seats__player"), *_read(boards, "match__", "player")])


def _read(rows: QuerySet[Any], match: str, side: str) -> Iterator[Meeting]:
    fields = [*(match + name for name in _OF_A_MATCH), f"a__{side}", f"b__{side}", *_SCORE]
    for due, zone, date, start, event, number, pk, name, game, *result in rows.values_list(*fields):
        if due:
            local = due.astimezone(ZoneInfo(zone))
            date, start = local.date(), local.time()
        yield Meeting(date, start or datetime.time(), event, number, pk, name, game, Result(*result))
