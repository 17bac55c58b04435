"""Who would win from here, by bots that finish the game many times with its hidden cards dealt afresh."""

from collections.abc import Callable
from math import sqrt
from statistics import NormalDist
from typing import Any, Final

from msgspec import Struct, structs

from engine.bots.lines import Follower, Line
from engine.bots.openings import PositionOpening, RecordOpening
from engine.bots.planning import line_for
from engine.core.game import AnyGame, AnyRules
from engine.core.messages import Outcome
from engine.core.positions import AnyPosition, Library
from engine.core.randomness import derive
from engine.core.records import Record

MAX_PLAYOUTS: Final = 10_000
DEFAULT_PLAYOUTS: Final = 1_000
NOTE: Final = "This is how bots would finish the game. The players themselves might do better or worse."

_Z: Final = NormalDist().inv_cdf(0.975)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% score interval, which stays honest near 0 and 1."""
    if not trials:
        return 0.0, 1.0
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    margin = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return centre - margin if successes else 0.0, centre + margin if successes < trials else 1.0


class Estimate(Struct, frozen=True):
    """Draws and unfinished games count for neither side."""

    games: int = 0
    wins: tuple[int, int] = (0, 0)
    draws: int = 0
    unfinished: int = 0
    line: Line | None = None  # that its playouts keep to, once looked for. It tells what a hand holds

    def counting(self, outcome: Outcome) -> "Estimate":
        return Estimate(
            self.games + 1,
            (self.wins[0] + (outcome.winner == 0), self.wins[1] + (outcome.winner == 1)),
            self.draws + (outcome.result == "draw"),
            self.unfinished + (outcome.result == "unfinished"),
            self.line,
        )

    @property
    def win_chance(self) -> tuple[float, float]:
        return self.wins[0] / max(self.games, 1), self.wins[1] / max(self.games, 1)

    def interval_of(self, side: int) -> tuple[float, float]:
        return wilson(self.wins[side], self.games)

    @property
    def interval(self) -> tuple[float, float]:
        return self.interval_of(0)

    @property
    def favourite(self) -> int | None:
        """The side whose whole interval lies above a half. None is too close to call."""
        return next((side for side in (0, 1) if self.interval_of(side)[0] > 0.5), None)


class Playouts:
    """Playout i depends on the seed and on i alone, so how they are split never changes the sum."""

    __slots__ = ("_seed", "blanks", "deal", "turned_up")

    def __init__(
        self, deal: Callable[[str], AnyGame], seed: str, blanks: int = 0, turned_up: int = 0
    ) -> None:
        self.deal = deal
        self._seed = seed
        self.blanks = blanks  # unknown cards that have no list to come from, and so do nothing
        self.turned_up = turned_up  # cards that a position's moves take from its decks as they are written

    @staticmethod
    def of_position(
        rules: AnyRules,
        position: AnyPosition,
        seed: str,
        library: Library | None = None,
        after: int | None = None,
    ) -> "Playouts":
        opening = PositionOpening(rules, position, library, after)
        return Playouts(opening.deal, seed, opening.blanks, opening.turned_up)

    @staticmethod
    def of_record(rules: AnyRules, record: Record[Any], seed: str, after: int | None = None) -> "Playouts":
        return Playouts(RecordOpening(rules, record, after).deal, seed)

    def extended(self, estimate: Estimate, by: int = 1) -> Estimate:
        """With its next playouts. Before the first comes the search for a line, which takes some seconds."""
        line = line_for(self.deal) if estimate.line is None else estimate.line
        estimate = structs.replace(estimate, line=line)
        for index in range(estimate.games, estimate.games + by):
            seed = derive(self._seed, "playout", index)
            game = self.deal(seed)
            Follower(game, line, derive(seed, "guesses")).finish()
            assert game.outcome is not None
            estimate = estimate.counting(game.outcome)
        return estimate
