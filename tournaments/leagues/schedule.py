"""A fixture league's matches, round by round."""

import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone

from foundation.accounts.actors import Actor
from tournaments.events.models import Call, Entry, Event, Match, Report, Role, Seat, Source
from tournaments.leagues.fixtures import events_of, rounds_of
from tournaments.leagues.models import Season


class Fixture(NamedTuple):
    match: Match
    division: str
    is_own: bool
    is_reported: bool
    is_with_judges: bool

    @property
    def due(self) -> datetime.datetime | None:
        return self.match.round.due

    @property
    def is_simulated(self) -> bool:
        return self.match.source == Source.SIMULATED

    @property
    def state(self) -> str:
        if self.is_with_judges:
            return "disputed"
        if self.match.source:
            return "decided"
        if self.is_reported:
            return "reported"
        return "overdue" if self.due and self.due <= timezone.now() else "open"


class Week(NamedTuple):
    number: int
    fixtures: list[Fixture]

    @property
    def dues(self) -> list[datetime.datetime]:
        """Divisions that were paired on different days have different ones."""
        return sorted({each.due for each in self.fixtures if each.due})

    @property
    def decided(self) -> int:
        return sum(each.state == "decided" for each in self.fixtures)


def fixtures_of(season: Season, actor: Actor) -> list[Fixture]:
    return _fixtures(season, actor, Match.objects.all())


def own_fixtures(season: Season, actor: Actor) -> list[Fixture]:
    return _fixtures(season, actor, Match.objects.of(*_own_entries(season, actor)))


def disputes_for(season: Season, actor: Actor) -> list[tuple[Event, int]]:
    """For the staff: each division's event that has fixtures with the judges, and how many."""
    if not season.has_fixtures or not season.organisation.grants(actor, Role.JUDGE):
        return []
    calls = Call.objects.filter(match__round__in=rounds_of(season)).order_by()
    counts = dict(calls.values_list("match__round__event").annotate(Count("match", distinct=True)))
    return [(event, counts[event.pk]) for event in events_of(season) if event.pk in counts]


def _own_entries(season: Season, actor: Actor) -> list[Entry]:
    seats = Seat.objects.held_by(actor).filter(entry__event__in=events_of(season), has_left=False)
    return [seat.entry for seat in seats]


def _fixtures(season: Season, actor: Actor, matches: QuerySet[Match]) -> list[Fixture]:
    divisions = dict(season.legs.values_list("event", "division__name"))
    own = {entry.pk for entry in _own_entries(season, actor)}
    marked = matches.filter(round__in=rounds_of(season)).annotate(
        has_report=Exists(Report.objects.filter(match=OuterRef("pk"))),
        has_call=Exists(Call.objects.filter(match=OuterRef("pk"))),
    )
    return [
        Fixture(m, divisions[m.round.event_id], bool(own & {m.a_id, m.b_id}), m.has_report, m.has_call)
        for m in marked.select_related("round", "a", "b").order_by(
            "round__number", "round__event__id", "table", "pk"
        )
    ]


def weeks_of(fixtures: list[Fixture]) -> list[Week]:
    return [
        Week(number, list(own)) for number, own in groupby(fixtures, lambda each: each.match.round.number)
    ]
