"""An organisation's ratings: a ladder of players and one of teams, for each game."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from decks.games.base import Game
from decks.games.registry import GAMES
from tournaments.events.models import Organisation
from tournaments.leagues import contenders
from tournaments.leagues.meetings import Meeting, meetings_in
from tournaments.leagues.models import Contender
from tournaments.leagues.outings import Record
from tournaments.swiss.ratings import Rating, rate
from tournaments.swiss.results import Player, Showing

ESTABLISHED: Final = 5  # rated matches

# Remembered by the results themselves, so it is never stale.
_rate = lru_cache(maxsize=8)(rate)


class Rung(NamedTuple):
    contender: Contender
    history: list[tuple[Meeting, Rating]]
    record: Record
    rank: int | None = None  # None while the rating is provisional

    @property
    def rating(self) -> Rating:
        return self.history[-1][1]

    @property
    def is_provisional(self) -> bool:
        return len(self.history) < ESTABLISHED


class Ladder(NamedTuple):
    game: Game
    is_for_teams: bool
    rungs: list[Rung]


def ladders_of(
    organisation: Organisation, *, teams: bool, meetings: list[Meeting] | None = None
) -> list[Ladder]:
    """`meetings` saves reading them again."""
    by_game = defaultdict(list)
    for meeting in meetings_in(organisation, teams=teams) if meetings is None else meetings:
        by_game[meeting.game].append(meeting)
    return [
        Ladder(game, teams, rungs)
        for slug, game in GAMES.items()
        if slug in by_game and (rungs := _rungs(organisation, by_game[slug], teams=teams))
    ]


def _rungs(organisation: Organisation, meetings: Sequence[Meeting], *, teams: bool) -> list[Rung]:
    steps = _rate(tuple(meeting.result for meeting in meetings))
    showings: defaultdict[Player, list[Showing]] = defaultdict(list)
    for meeting in meetings:
        for showing in meeting.result.showings():
            showings[showing.player].append(showing)
    roster = organisation.teams.all() if teams else organisation.players.all()
    rungs = [
        Rung(contender, [(meetings[step.result], step.rating) for step in steps[pk]], Record.of(showings[pk]))
        for pk, contender in contenders.by_id(roster, map(int, steps)).items()
    ]
    # Equal ratings are not in the order of names, since one player's new name would move the others.
    rungs.sort(key=lambda rung: (rung.is_provisional, -rung.rating.value, rung.contender.pk))
    return [rung if rung.is_provisional else rung._replace(rank=n) for n, rung in enumerate(rungs, 1)]
