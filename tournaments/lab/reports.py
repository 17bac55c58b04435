"""A study's tallies, as its page and the API tell them."""

from functools import cached_property
from itertools import accumulate
from math import ceil
from typing import Final, NamedTuple

from decks.games.base import Game
from tournaments.lab.models import Sample, Study
from tournaments.lab.statistics import Comparison, Rate
from tournaments.lab.tallies import DRAWN, FIRST, LOST, SECOND, UNFINISHED, WON, Tally
from tournaments.play.story import site_game_of

MOST_BARS: Final = 14


class Defeat(NamedTuple):
    words: str
    rule: str
    games: int


class Summary:
    """Of a revision's games against one opponent, or against them all."""

    def __init__(self, name: str, tally: Tally, game: Game) -> None:
        self.name, self.tally, self._game = name, tally, game
        self.games, self.draws, self.unfinished = tally.games, tally.total(DRAWN), tally.total(UNFINISHED)
        self.rate, self.first, self.second = tally.rate, tally.rate_going(FIRST), tally.rate_going(SECOND)
        self.lengths = tally.lengths

    @property
    def mean_turns(self) -> float | None:
        games = sum(self.lengths.values())
        return sum(turns * count for turns, count in self.lengths.items()) / games if games else None

    @cached_property
    def length_bars(self) -> list[tuple[str, int]]:
        """The longest hundredth of the games share the last bar, or one of them would squeeze the rest."""
        if not self.lengths:
            return []
        total, low = sum(self.lengths.values()), min(self.lengths)
        so_far = zip(self.lengths, accumulate(self.lengths.values()), strict=True)
        high = next(turns for turns, games in so_far if games >= 0.99 * total)
        width = ceil((high - low + 1) / MOST_BARS)
        starts = range(low, high + 1, width)
        ends = [*(start - 1 for start in starts[1:]), max(self.lengths)]
        return [
            (f"{a}–{b}" if b > a else str(a), sum(self.lengths.get(turns, 0) for turns in range(a, b + 1)))
            for a, b in zip(starts, ends, strict=True)
        ]

    @property
    def longest_bar(self) -> int:
        return max(games for _, games in self.length_bars)

    @property
    def lost_by(self) -> list[Defeat]:
        return self._defeats(LOST)

    @property
    def won_by(self) -> list[Defeat]:
        return self._defeats(WON)

    def _defeats(self, result: str) -> list[Defeat]:
        found = (
            Defeat(self._game.defeats.get(key, key), key.partition(":")[0], games)
            for key, games in self.tally.defeats(result).items()
        )
        return sorted(found, key=lambda each: (-each.games, each.words))


class Revised(NamedTuple):
    overall: Summary
    opponents: list[Summary]


class Row(NamedTuple):
    name: str
    rates: list[Rate | None]  # against each side in turn, with none against itself


class Replay(NamedTuple):
    game: str  # its code
    deck: str
    opponent: str
    shuffle: int
    result: str
    start: str
    defeat: str


class Report:
    def __init__(self, study: Study) -> None:
        self.study, self.game = study, site_game_of(study.rules)
        self._field = range(study.revisions, len(study.names))

    @cached_property
    def revisions(self) -> list[Revised]:
        return [self._revised(side) for side in range(self.study.revisions)]

    def _revised(self, side: int) -> Revised:
        names = self.study.names
        opponents = [Summary(names[x], self.study.tally_of((side, x)), self.game) for x in self._field]
        return Revised(
            Summary(names[side], sum((each.tally for each in opponents), Tally()), self.game), opponents
        )

    @cached_property
    def comparison(self) -> Comparison | None:
        """Only of a complete study: to stop at a lucky moment is to err far more often than stated."""
        tally = self.revisions[-1].overall.tally
        return (
            tally.comparison if self.study.revisions > 1 and self.study.is_complete and tally.games else None
        )

    @property
    def by_opponent(self) -> list[tuple[Summary, ...]]:
        """For each, a summary a revision."""
        return list(zip(*(each.opponents for each in self.revisions), strict=True))

    @cached_property
    def table(self) -> list[Row]:
        """Every side against every other, if the field has played itself too."""
        sides = list(enumerate(self.study.names))
        rows = [Row(name, [self._rate(one, other) for other, _ in sides]) for one, name in sides]
        has_met = self.study.revisions == 1 and any(
            x and x.decided for row in rows[1:] for x in row.rates[1:]
        )
        return rows if has_met else []

    def _rate(self, one: int, other: int) -> Rate | None:
        if one == other:
            return None
        rate = self.study.tally_of((min(one, other), max(one, other))).rate
        return rate if one < other else Rate(rate.losses, rate.wins)

    @property
    def replays(self) -> list[Replay]:
        return [
            self._replay(each) for each in self.study.samples.select_related("game").defer("game__document")
        ]

    def _replay(self, sample: Sample) -> Replay:
        deck, opponent = self.study.names[sample.side], self.study.names[sample.opponent]
        defeat = self.game.defeats.get(sample.defeat, sample.defeat)
        return Replay(
            sample.game.code, deck, opponent, sample.shuffle + 1, sample.result, sample.start, defeat
        )
