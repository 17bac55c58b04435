"""Searching one deal for play that reaches a goal against every reply."""

from contextlib import suppress
from itertools import count
from typing import Final, TypeAlias

from msgspec import Struct

from engine.bots.lines import Choice, Follower, Line
from engine.bots.playouts import Horizon, usual_choice
from engine.core.game import AnyGame
from engine.core.messages import Action, Decision

_MAX_DEPTH: Final = 150  # actions in a row, which keeps a loop of abilities off Python's stack limit

Choices: TypeAlias = tuple[Choice, ...]


class Goal(Struct, frozen=True):
    side: int
    turns: int
    is_survival: bool = False  # rather than a win

    def is_met(self, game: AnyGame) -> bool:
        """Of a game that is over, or past the goal's turns."""
        winner = game.outcome.winner if game.outcome else None
        return winner != 1 - self.side if self.is_survival else winner == self.side


class _OutOfEffort(Exception):
    pass


class Search:
    """Tries `standard`'s own play first, then play that departs from it with ever more leeway.

    `effort` counts the actions that it may still try. It is never time, so every machine finds the same.
    """

    __slots__ = ("_goal", "_held", "_horizon", "_start", "_was_cut_short", "effort")

    def __init__(self, game: AnyGame, goal: Goal, effort: int) -> None:
        self._start = game
        self._goal = goal
        self._horizon = Horizon(game, goal.turns)
        self._held: dict[object, None] = {}  # the opponent's decisions that were, or are being, answered
        self._was_cut_short = False
        self.effort = effort

    def line(self) -> Line | None:
        """The side's choices against `standard`'s replies, where no other reply would do better."""
        choices = self._deepening(self._start)
        return None if choices is None else Line(self._goal.turns, choices)

    def upholds(self, line: Line) -> bool:
        """Wherever the opponent could leave the path of this line, the goal is still reached."""
        game = self._start.clone()
        follower = Follower(game, line, "trial")
        while (decision := game.decision) and not self._horizon.is_passed(game):
            action = follower.choose(decision)
            if not self._is_ours(game, decision):
                others = (option for option in decision.options if option != action)
                if any(self._deepening(game, other) is None for other in others):
                    return False
            game.apply(action)
        return self._goal.is_met(game)

    def _deepening(self, game: AnyGame, first: Action | None = None) -> Choices | None:
        with suppress(_OutOfEffort):
            game = self._after(game, first) if first else game
            for leeway in count():
                self._was_cut_short = False
                choices = self._from(game, leeway, _MAX_DEPTH)
                if choices is not None or not self._was_cut_short:
                    return choices
        return None

    def _from(self, game: AnyGame, leeway: int, depth: int) -> Choices | None:
        decision = game.decision
        if decision is None or self._horizon.is_passed(game):
            return () if self._goal.is_met(game) else None
        if not depth:
            return None
        usual = usual_choice(game, decision)
        others = [option for option in decision.options if option != usual]
        if not self._is_ours(game, decision):
            return self._against_all(game, usual, others, leeway, depth - 1)
        price = len(others).bit_length()  # so that the many ways to call a unit do not use up all the effort
        self._was_cut_short |= price > leeway
        for action in (usual, *others) if price <= leeway else (usual,):
            rest = self._from(self._after(game, action), leeway - price * (action != usual), depth - 1)
            if rest is not None:
                return Choice.at(decision, action), *rest
        return None

    def _against_all(
        self, game: AnyGame, usual: Action, others: list[Action], leeway: int, depth: int
    ) -> Choices | None:
        choices = self._from(self._after(game, usual), leeway, depth)
        if choices is None or not others or (situation := _situation(game)) in self._held:
            return choices
        before = len(self._held)
        self._held[situation] = None
        is_held = False
        try:
            is_held = all(self._from(self._after(game, o), leeway, depth) is not None for o in others)
        finally:
            while not is_held and len(self._held) > before:  # those since may have leant on this one
                self._held.popitem()
        return choices if is_held else None

    def _is_ours(self, game: AnyGame, decision: Decision) -> bool:
        """A blind guess is nobody's to plan."""
        rules = game.rules
        is_blind = decision.prompt in rules.blind_prompts
        return rules.seating.side_of[decision.seat] == self._goal.side and not is_blind

    def _after(self, game: AnyGame, action: Action) -> AnyGame:
        if not self.effort:
            raise _OutOfEffort
        self.effort -= 1
        twin = game.clone()
        twin.apply(action)
        return twin


def _situation(game: AnyGame) -> object:
    """The same for guardians played in another order, and for a unit moved there and back."""
    assert game.decision
    facts = (
        (seat, name, tuple(sorted(fact)) if isinstance(fact, tuple) else fact)
        for seat in (None, *game.rules.seating.seats)
        for name, fact in game.rules.facts(game.state, seat).items()
    )
    return frozenset(facts), frozenset(game.decision.options), game.decision.prompt, len(game.state.steps)
