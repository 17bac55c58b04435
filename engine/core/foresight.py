"""What a game supplies so that a bot can look ahead: games that fit a view, and a way to judge them."""

from collections.abc import Callable, Mapping, Sequence
from math import exp
from typing import Generic, TypeVar

from engine.core.decks import D, Deck
from engine.core.messages import Action, Decision
from engine.core.state import S

V = TypeVar("V")


class Foresight(Generic[D, S, V]):
    __slots__ = ("margin", "playouts", "turns", "weights")

    def __init__(self, weights: Mapping[str, float], *, turns: int, playouts: int, margin: float) -> None:
        self.weights = weights  # of the features, as benchmarks/fit_prospects.py fits them
        self.turns = turns  # a playout is judged once so many have ended, counting the present one
        self.playouts = playouts  # the most that one decision may take
        self.margin = margin  # the gain in win chance that it takes to depart from the usual choice

    def dealer(self, view: V, decision: Decision, own: Deck[D]) -> Callable[[str], S] | None:
        """From a seed, a state that fits the view and waits at this decision, its hidden cards guessed.

        None where a view does not tell enough, as in the middle of an ability.
        """
        raise NotImplementedError

    def candidates(self, view: V, decision: Decision, usual: Action) -> Sequence[Action]:
        """The options that are worth a search, where `standard` would choose `usual`."""
        return decision.options

    def features(self, state: S, side: int) -> dict[str, float]:
        """How a side stands at the first decision of a turn."""
        raise NotImplementedError

    def prospects(self, state: S, side: int) -> float:
        """A side's chance to win, by a logistic model of its features less the other side's."""
        if (outcome := state.outcome) is not None:
            return 0.5 if outcome.winner is None else float(outcome.winner == side)
        lead = self._standing(state, side) - self._standing(state, 1 - side)
        return 1 / (1 + exp(min(-lead, 50.0)))

    def _standing(self, state: S, side: int) -> float:
        total = 0.0
        for name, amount in self.features(state, side).items():
            total += self.weights.get(name, 0.0) * amount
        return total
