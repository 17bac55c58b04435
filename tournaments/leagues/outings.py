"""What each player or team earned at each event of a season, or in each round of its fixtures."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from tournaments.events.models import Entry, Event, Match, Source
from tournaments.leagues.contenders import behind_entries
from tournaments.leagues.legs import counted_legs
from tournaments.leagues.models import Season
from tournaments.leagues.placings import final_placings
from tournaments.swiss.results import Result, Showing

_NOT_PLAYED: Final = (Source.BYE, Source.RULED)


class Stage(NamedTuple):
    """A column of the table."""

    title: str
    date: datetime.date
    url: str
    weight: int = 1


class Record(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @classmethod
    def of(cls, showings: Sequence[Showing]) -> "Record":
        wins, losses = sum(each.is_win for each in showings), sum(each.is_loss for each in showings)
        return cls(wins, losses, len(showings) - wins - losses)

    @property
    def matches(self) -> int:
        return self.wins + self.losses + self.draws

    def __str__(self) -> str:
        return f"{self.wins}–{self.losses}–{self.draws}"


class Outing(NamedTuple):
    """One result in the table. The disqualified have one without showings or points."""

    stage: int
    showings: Sequence[Showing] = ()  # between the ids of players or teams
    placing: int | None = None
    has_attended: bool = False
    is_disqualified: bool = False
    for_placing: int = 0
    for_matches: int = 0
    for_attendance: int = 0
    record: Record = Record()
    meetings: Sequence[Showing] = ()  # the showings that were played out against an opponent
    simulated: int = 0  # how many of the showings

    @property
    def points(self) -> int:
        return self.for_placing + self.for_matches + self.for_attendance


@dataclass
class Ledger:
    stages: list[Stage] = field(default_factory=list)
    outings: defaultdict[int, list[Outing]] = field(default_factory=lambda: defaultdict(list))
    statuses: dict[int, str] = field(default_factory=dict)  # of those who have left a fixture league


def of_events(season: Season) -> Ledger:
    ledger = Ledger()
    legs = counted_legs(season).filter(event__state=Event.State.FINISHED, event__teams=season.teams)
    for stage, leg in enumerate(legs):
        event = leg.event
        ledger.stages.append(Stage(event.name, event.date, event.get_absolute_url(), leg.weight))
        behind, showings = behind_entries(event), defaultdict(list)
        meetings: defaultdict[int | str, list[Showing]] = defaultdict(list)
        for _, source, showing in _showings(Match.objects.filter(round__event=event), behind):
            showings[showing.player].append(showing)
            meetings[showing.player] += _if_played(showing, source)
        for entry, placing in final_placings(event).items():
            own = showings[contender := behind[entry]]
            if placing.is_disqualified:
                ledger.outings[contender].append(Outing(stage, is_disqualified=True))
            elif any(each.opponent is not None or each.is_bye for each in own):
                outing = Outing(
                    stage, own, placing.rank, True, meetings=meetings[contender], simulated=placing.simulated
                )
                ledger.outings[contender].append(_paid(season, outing, leg.weight))
    return ledger


def of_fixtures(season: Season, event: Event | None) -> Ledger:
    """Live, and not only once the event is over. Attendance is earned by each that people play."""
    ledger = Ledger()
    if event is None or event.teams != season.teams:
        return ledger
    rounds = list(event.rounds.filter(is_cut=False, is_preview=False))
    page = reverse("season-fixtures", args=[season.code])
    for round_ in rounds:
        date = timezone.localdate(round_.due, season.zone) if round_.due else event.date
        ledger.stages.append(Stage(str(round_), date, f"{page}#round-{round_.number}"))
    behind = behind_entries(event)
    for entry in event.entries.ranked():
        ledger.outings[behind[entry.pk]] = []
        if not entry.is_playing:
            ledger.statuses[behind[entry.pk]] = entry.status
    stage_of = {round_.pk: stage for stage, round_ in enumerate(rounds)}
    for round_id, source, showing in _showings(Match.objects.filter(round__in=rounds), behind):
        contender, stage = int(showing.player), stage_of[round_id]
        if ledger.statuses.get(contender) == Entry.Status.DISQUALIFIED:
            ledger.outings[contender].append(Outing(stage, is_disqualified=True))
        else:
            outing = Outing(
                stage,
                [showing],
                has_attended=source not in _NOT_PLAYED,
                meetings=_if_played(showing, source),
                simulated=int(source == Source.SIMULATED),
            )
            ledger.outings[contender].append(_paid(season, outing))
    return ledger


def _if_played(showing: Showing, source: str) -> list[Showing]:
    return [] if source in _NOT_PLAYED or showing.opponent is None or showing.forfeited else [showing]


def _showings(matches: QuerySet[Match], behind: dict[int, int]) -> Iterator[tuple[int, str, Showing]]:
    rows: Iterable[tuple[int, str, int, int | None, int, int, int, bool]] = (
        matches.filter(round__is_preview=False)
        .exclude(source="")
        .values_list("round", "source", "a", "b", "wins_a", "wins_b", "draws", "double_loss")
    )
    for round_id, source, a, b, wins_a, wins_b, draws, double_loss in rows:
        for showing in Result(behind[a], b and behind[b], wins_a, wins_b, draws, double_loss).showings():
            yield round_id, source, showing


def _paid(season: Season, outing: Outing, weight: int = 1) -> Outing:
    record, scale = Record.of(outing.showings), season.placing_points
    for_placing = scale[outing.placing - 1] if outing.placing and outing.placing <= len(scale) else 0
    has_come = outing.has_attended and not (season.has_fixtures and outing.simulated)
    return outing._replace(
        record=record,
        for_placing=weight * for_placing,
        for_matches=weight * (record.wins * season.win_points + record.draws * season.draw_points),
        for_attendance=weight * season.attendance_points * has_come,
    )
