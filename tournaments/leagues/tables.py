"""A season's tables, computed from results each time, so that a corrected result flows through."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tournaments.events.models import Entry, Event, Match, Source
from tournaments.events.standings import placings_of
from tournaments.leagues import contenders, outings
from tournaments.leagues.legs import unfinished_legs
from tournaments.leagues.models import Adjustment, Contender, Division, Season
from tournaments.leagues.outings import Ledger, Outing, Stage
from tournaments.leagues.ranking import Line, ranked


class Cell(NamedTuple):
    stage: Stage
    outing: Outing | None
    is_dropped: bool


@dataclass
class Table:
    season: Season
    division: Division
    stages: list[Stage]
    lines: list[Line]

    def cells(self, line: Line) -> list[Cell]:
        own, dropped = {each.stage: each for each in line.outings}, line.dropped
        return [Cell(stage, own.get(n), n in dropped) for n, stage in enumerate(self.stages)]

    @property
    def has_simulated(self) -> bool:
        return any(line.simulated for line in self.lines)

    @cached_property
    def stages_played(self) -> int:
        return max((each.stage + 1 for line in self.lines for each in line.outings), default=0)

    def after(self, stages: int) -> list[Line]:
        """The table as it stood after so many stages. The last one played takes in every adjustment."""
        if stages >= self.stages_played:
            return self.lines
        date = self.stages[stages - 1].date
        earlier = [
            Line(
                line.contender,
                [each for each in line.outings if each.stage < stages],
                [each for each in line.adjustments if each.date <= date],
                line.best_results,
                line.status,
            )
            for line in self.lines
        ]
        return ranked(self.season, earlier)

    @cached_property
    def places_gained(self) -> dict[int, int]:
        """At the latest stage, by id, for those who had played before it."""
        before = self.after(self.stages_played - 1) if self.stages_played > 1 else []
        was = {line.contender.pk: line.rank for line in before if line.outings}
        return {pk: was[pk] - line.rank for line in self.lines if (pk := line.contender.pk) in was}

    @cached_property
    def final(self) -> Event | None:
        return self.division.final

    @cached_property
    def champions(self) -> list[Contender]:
        """The winner of the final. Without a final, whoever tops the table of a closed season."""
        if self.final is None:
            top = [line for line in self.lines if line.rank == 1 and line.attended]
            return [line.contender for line in top] if self._is_settled() else []
        if self.final.state != Event.State.FINISHED or self.final.teams != self.season.teams:
            return []
        best = [row.entry for row in placings_of(self.final)[:1]]
        behind = contenders.behind_entries(self.final)
        winners = [behind[entry.pk] for entry in best if entry.status != Entry.Status.DISQUALIFIED]
        return list(contenders.by_id(self.season.roster, winners).values())

    @cached_property
    def title_is_simulated(self) -> bool:
        """Whether bots played any of the champions' matches that decided it."""
        if self.final is None:
            return any(line.simulated for line in self.lines if line.contender in self.champions)
        if not self.champions:
            return False
        return Match.objects.of(placings_of(self.final)[0].entry).filter(source=Source.SIMULATED).exists()

    def _is_settled(self) -> bool:
        """A correction can reopen an event of a closed season."""
        return self.season.is_closed and not any(
            leg.division_id in (None, self.division.pk) for leg in unfinished_legs(self.season)
        )


def tables_of(season: Season) -> list[Table]:
    divisions = list(season.divisions.all())
    adjustments = defaultdict(list)
    for adjustment in season.adjustments.select_related(season.noun):
        adjustments[adjustment.contender.pk].append(adjustment)
    if season.has_fixtures:
        ledgers = {division: outings.of_fixtures(season, division.fixtures) for division in divisions}
        return [_table(each, ledger, list(ledger.outings), adjustments) for each, ledger in ledgers.items()]
    ledger = outings.of_events(season)
    division_of = dict.fromkeys([*ledger.outings, *adjustments], divisions[-1].pk)
    division_of |= dict(season.members.values_list(season.noun, "division"))
    return [
        _table(division, ledger, [pk for pk, own in division_of.items() if own == division.pk], adjustments)
        for division in divisions
    ]


def table_of(division: Division) -> Table:
    return next(table for table in tables_of(division.season) if table.division == division)


def _table(
    division: Division, ledger: Ledger, ids: list[int], adjustments: defaultdict[int, list[Adjustment]]
) -> Table:
    season = division.season
    lines = [
        Line(contender, ledger.outings[pk], adjustments[pk], season.best_results, ledger.statuses.get(pk, ""))
        for pk, contender in contenders.by_id(season.roster, ids).items()
    ]
    return Table(season, division, ledger.stages, ranked(season, lines))
