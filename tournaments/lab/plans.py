"""Which games a study plays. Each follows from the plan and its own number alone."""

import logging
from collections import defaultdict
from functools import lru_cache
from itertools import combinations
from typing import Any, Final, Generic, NamedTuple

import msgspec
from msgspec import Struct

from engine.bots.runs import Run
from engine.core.decks import D, Deck
from engine.core.messages import TURN
from engine.core.randomness import derive
from engine.core.records import Record
from engine.rulesets import RULE_SETS
from tournaments.lab.tallies import DRAWN, FIRST, LOST, SECOND, UNFINISHED, WON, Tally
from tournaments.play.story import site_game_of

Matchup = tuple[int, int]  # two sides, by their places in the plan
MOST_CRASHES: Final = 3  # in a batch
log = logging.getLogger(__name__)


class Plan(Struct, Generic[D], frozen=True):
    """It holds its cards, so that no edit or import changes a study under way."""

    rules: str
    bot: str
    seed: str
    sides: tuple[tuple[Deck[D], ...], ...]  # a deck a seat: the deck's revisions first, and then the field
    revisions: int  # two, to try a change
    is_round_robin: bool
    games: int  # of each matchup

    @property
    def fixtures(self) -> list[list[Matchup]]:
        """The matchups of one fixture play the same shuffles."""
        field = range(self.revisions, len(self.sides))
        own = [[(revision, other) for revision in range(self.revisions)] for other in field]
        return own + [[pair] for pair in combinations(field, 2) if self.is_round_robin]

    @property
    def matchups(self) -> int:
        return sum(map(len, self.fixtures))

    @property
    def shuffles(self) -> int:
        return self.games * len(self.fixtures)

    def run_of(self, matchup: Matchup) -> Run:
        one, other = matchup
        seed = derive(self.seed, max(one - self.revisions, -1), other - self.revisions)
        return Run(self.rules, self.sides[one] + self.sides[other], (self.bot, self.bot), seed)


@lru_cache(maxsize=2)  # so that a worker's parts share their cards, and all that the engine derives from them
def read_plan(rules: str, document: str) -> Plan[Any]:
    card_type = RULE_SETS[rules].card_type
    return msgspec.json.decode(document, type=Plan[card_type])  # type: ignore[valid-type]


class Game(NamedTuple):
    shuffle: int
    matchup: Matchup
    result: str  # for the first of the two
    start: str
    defeat: str  # a key of the game's `defeats`
    record: Record[Any]


class Batch:
    """What came of some shuffles. They go round the fixtures, so that a partial result leaves none out."""

    def __init__(self, plan: Plan[Any], shuffles: range) -> None:
        self.tallies: dict[Matchup, Tally] = defaultdict(Tally)
        self.samples: dict[str, Game] = {}  # the earliest of each sort
        self._crashes = 0
        fixtures = plan.fixtures
        for offset, earliest in enumerate(shuffles[: len(fixtures)]):
            place = earliest % len(fixtures)
            runs = {matchup: plan.run_of(matchup) for matchup in fixtures[place]}
            for shuffle in shuffles[offset :: len(fixtures)]:
                # Every other fixture begins by going second, so that an odd number of games evens out.
                index = shuffle // len(fixtures) + place % 2
                self._play(shuffle, runs, index)

    def _play(self, shuffle: int, runs: dict[Matchup, Run], index: int) -> None:
        """A rare fault in the engine costs one shuffle, of both revisions. A common one ends the study."""
        try:
            records = {each: run.play(index).record for each, run in runs.items()}
        except Exception:
            self._crashes += 1
            if self._crashes > MOST_CRASHES:
                raise
            log.exception(
                "The engine crashed in game %s of the seed %s", index, next(iter(runs.values())).seed
            )
            for matchup in runs:
                self.tallies[matchup].count_crash()
        else:
            self._take([_game(shuffle, matchup, record) for matchup, record in records.items()])

    def _take(self, games: list[Game]) -> None:
        for game in games:
            self._count(game)
        if len(games) == 2:
            self._compare(*games)
        elif games[0].matchup[0] == 0:
            self._keep(f"{games[0].result} {games[0].start} {games[0].defeat}", games[0])

    def _count(self, game: Game) -> None:
        turns = sum(event.kind == TURN for event in game.record.events)
        self.tallies[game.matchup].count_game(game.result, game.start, turns, game.defeat)

    def _compare(self, before: Game, after: Game) -> None:
        self.tallies[after.matchup].count_pair(before.result, after.result)
        self._keep(f"{before.result == WON} {after.result == WON} before", before)
        self._keep(f"{before.result == WON} {after.result == WON} after", after)

    def _keep(self, sort: str, game: Game) -> None:
        if sort not in self.samples or game.shuffle < self.samples[sort].shuffle:
            self.samples[sort] = game


def _game(shuffle: int, matchup: Matchup, record: Record[Any]) -> Game:
    outcome = record.outcome
    assert outcome is not None
    assert record.first is not None
    start = (FIRST, SECOND)[RULE_SETS[record.rules].seating.side_of[record.first]]
    if outcome.winner is None:
        return Game(shuffle, matchup, DRAWN if outcome.result == "draw" else UNFINISHED, start, "", record)
    return Game(shuffle, matchup, (WON, LOST)[outcome.winner], start, defeat_in(record), record)


def defeat_in(record: Record[Any]) -> str:
    """One rule may cover several ways to lose, which the last turn's log tells apart."""
    assert record.outcome is not None
    rule, known = record.outcome.rule, site_game_of(record.rules).defeats
    for event in reversed(record.events):
        if event.kind == TURN:
            break
        if (defeat := f"{rule}:{event.kind}") in known:
            return defeat
    return rule
