"""All that an organisation's results say of one player or team."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Final, NamedTuple

from django.db.models import Q, QuerySet

from tournaments.events.models import Entry, Event, Match, Player, Source, Team
from tournaments.leagues import contenders
from tournaments.leagues.ladders import Ladder, ladders_of
from tournaments.leagues.meetings import Meeting, meetings_in
from tournaments.leagues.models import Contender, Season
from tournaments.leagues.outings import Record
from tournaments.leagues.placings import final_placings
from tournaments.leagues.ranking import Line
from tournaments.leagues.tables import Table, tables_of
from tournaments.swiss.results import Result, Showing

LATEST_SEASONS: Final = 5


class Rivalry(NamedTuple):
    opponent: Contender
    meetings: list[tuple[Meeting, Showing]]  # the latest first

    @property
    def record(self) -> Record:
        return Record.of([showing for _, showing in self.meetings])


class Finish(NamedTuple):
    entry: Entry
    record: Record
    placing: int | None  # None until the event is over
    field: int
    simulated: int


class Profile:
    def __init__(self, contender: Contender) -> None:
        self.contender = contender
        self.is_team = isinstance(contender, Team)
        self.organisation = contender.organisation

    @cached_property
    def _meetings(self) -> list[Meeting]:
        return meetings_in(self.organisation, teams=self.is_team)

    @cached_property
    def ratings(self) -> list[Ladder]:
        """Each ladder that it stands on, with only its own rung."""
        ladders = ladders_of(self.organisation, teams=self.is_team, meetings=self._meetings)
        return [
            ladder._replace(rungs=[rung])
            for ladder in ladders
            for rung in ladder.rungs
            if rung.contender == self.contender
        ]

    @cached_property
    def rivalries(self) -> list[Rivalry]:
        """The most often met first."""
        against = defaultdict(list)
        for meeting in reversed(self._meetings):
            for showing in meeting.result.showings():
                if showing.player == self.contender.pk and showing.opponent is not None:
                    against[int(showing.opponent)].append((meeting, showing))
        roster = self.organisation.teams.all() if self.is_team else self.organisation.players.all()
        rivalries = [Rivalry(each, against[pk]) for pk, each in contenders.by_id(roster, against).items()]
        return sorted(rivalries, key=lambda each: (-len(each.meetings), each.opponent.key))

    @property
    def record(self) -> Record:
        return Record.of([showing for rivalry in self.rivalries for _, showing in rivalry.meetings])

    @property
    def entries(self) -> QuerySet[Entry]:
        entries = contenders.entries_of(self.contender).ranked()
        return entries.select_related("event__format", "team").order_by("-event__date", "-event_id")

    @cached_property
    def seasons(self) -> list[tuple[Table, Line]]:
        noun = "team" if self.is_team else "player"
        own = Season.objects.filter(organisation=self.organisation, is_for_teams=self.is_team)
        took_part = (
            Q(pk__in=own.filter(legs__event__in=self.entries.values("event")))
            | Q(pk__in=own.filter(**{f"adjustments__{noun}": self.contender}))
            | Q(pk__in=self.contender.members.values("season"))
        )
        tables = (table for season in own.filter(took_part)[:LATEST_SEASONS] for table in tables_of(season))
        return [(table, line) for table in tables for line in table.lines if line.contender == self.contender]

    @property
    def companions(self) -> QuerySet[Player] | QuerySet[Team]:
        """A team's players, or a player's teams."""
        if isinstance(self.contender, Team):
            return Player.objects.filter(seats__entry__team=self.contender).distinct()
        return Team.objects.filter(entries__seats__player=self.contender).distinct()


def finishes(entries: Iterable[Entry]) -> list[Finish]:
    return [_finish(entry) for entry in entries]


def _finish(entry: Entry) -> Finish:
    rows = Match.objects.of(entry).decided().values_list("a", "b", "wins_a", "wins_b", "draws", "double_loss")
    record = Record.of([each for row in rows for each in Result(*row).showings() if each.player == entry.pk])
    placings = final_placings(entry.event) if entry.event.state == Event.State.FINISHED else {}
    own = placings.get(entry.pk)
    placing = own.rank if own and not own.is_disqualified else None
    return Finish(entry, record, placing, len(placings), rows.filter(source=Source.SIMULATED).count())
