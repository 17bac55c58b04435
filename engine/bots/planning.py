"""Looking, before the playouts, for a win or an escape that the bots would overlook.

A search sees the cards of its deal. So what it finds counts only as a line that is then kept to blindly, and
only if that line also does well in other deals.
"""

from collections.abc import Callable, Sequence
from typing import Final

from engine.bots.forcing import Goal, Search
from engine.bots.lines import Follower, Line
from engine.bots.playouts import Horizon
from engine.core.game import AnyGame
from engine.core.randomness import derive

TRIAL_DEALS: Final = 24
_FURTHER_DEALS: Final = 200  # enough to meet, 98 times in 100, one card of a deck of 50
EFFORT_BY_TURNS: Final = {1: 10_000, 2: 1_500, 3: 750}  # of one search, in actions
_SEARCHES: Final = 6  # for one goal, each in a deal that the best line so far does not settle
_FRUITLESS_SHARES: Final = (1, 8, 8)  # after a search in vain, the next gets this part of the effort
_CHECKED_DEALS: Final = 3


def line_for(deal: Callable[[str], AnyGame]) -> Line:
    """The line that wins most surely, or else one that saves a side from a loss in this turn. Often none."""
    games = [deal(derive("plan", trial)) for trial in range(TRIAL_DEALS)]
    winners = [_winner(game, trial) for trial, game in enumerate(games)]
    best, best_gain = Line(), 0
    for turns in EFFORT_BY_TURNS:
        for side in sorted((0, 1), key=winners.count, reverse=True):
            goal = Goal(side, turns)
            line, wins = _best_line(games, goal)
            if wins == TRIAL_DEALS:
                return _hardened(line, goal, games, deal)
            if (gain := wins - winners.count(side)) > best_gain:
                best, best_gain = line, gain
    return best if best_gain else _escape(games)


def _hardened(line: Line, goal: Goal, games: Sequence[AnyGame], deal: Callable[[str], AnyGame]) -> Line:
    """A line that wins every trial may still lose to a rare card, which another line would beat too."""
    further = [deal(derive("further", trial)) for trial in range(_FURTHER_DEALS)]
    if not (rare := _failures(further, goal, line)):
        return line
    other, _ = _best_line([*rare, *games], goal)
    return other if len(_failures([*further, *games], goal, other)) < len(rare) else line


def _escape(games: Sequence[AnyGame]) -> Line:
    for side in (0, 1):
        goal = Goal(side, 1, is_survival=True)
        if len(_failures(games, goal, Line())) == len(games):
            return _best_line(games, goal)[0]
    return Line()


def _best_line(games: Sequence[AnyGame], goal: Goal) -> tuple[Line, int]:
    """And in how many of the deals it meets the goal."""
    effort = EFFORT_BY_TURNS[goal.turns]
    best, unsettled, searched, fruitless = Line(), list(games), list[AnyGame](), 0
    while len(searched) < _SEARCHES and fruitless < len(_FRUITLESS_SHARES):
        if (game := next((each for each in unsettled if each not in searched), None)) is None:
            break
        searched.append(game)
        if (line := Search(game, goal, effort // _FRUITLESS_SHARES[fruitless]).line()) is None:
            fruitless += 1
        elif len(failures := _failures(games, goal, line)) < len(unsettled):
            checked = [each for each in games if each not in failures and each is not game][:_CHECKED_DEALS]
            if all(Search(each, goal, effort).upholds(line) for each in checked):
                best, unsettled = line, failures
    return best, len(games) - len(unsettled)


def _failures(games: Sequence[AnyGame], goal: Goal, line: Line) -> list[AnyGame]:
    def is_met(start: AnyGame, trial: int) -> bool:
        game = start.clone()
        Follower(game, line, derive("plan", trial)).finish(Horizon(game, goal.turns))
        return goal.is_met(game)

    return [game for trial, game in enumerate(games) if not is_met(game, trial)]


def _winner(start: AnyGame, trial: int) -> int | None:
    game = start.clone()
    Follower(game, Line(), derive("plan", trial)).finish()
    assert game.outcome is not None
    return game.outcome.winner
