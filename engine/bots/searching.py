"""Choosing a move by trying each candidate in the same sampled deals."""

from collections.abc import Callable, Sequence
from math import ceil, fsum, log2, sqrt
from typing import Any, Final

from engine.bots.playouts import play_on
from engine.core.game import AnyRules, Game
from engine.core.messages import Action, Decision
from engine.core.randomness import derive

_CAUTION: Final = 0.5  # standard errors taken off a gain, since the best of several is flattered by luck


class Contest:
    """Successive halving: each round gives the usual choice's rivals more deals and drops the worse half."""

    __slots__ = ("_deal", "_rules", "_scores", "_seed", "_usual", "playouts")

    def __init__(self, rules: AnyRules, deal: Callable[[str], Any], usual: Action, seed: str) -> None:
        self._rules = rules
        self._deal = deal
        self._usual = usual
        self._seed = seed
        self._scores: dict[Action, list[float]] = {}
        self.playouts = 0

    def winner(self, rivals: Sequence[Action], budget: int) -> Action:
        left = list(rivals[: max(0, budget // 2 - 1)])
        if not left:
            return self._usual
        for rounds in range(max(1, ceil(log2(len(left) + 1))), 0, -1):
            deals = (budget - self.playouts) // (len(left) + 1)
            for _ in range(min(deals, max(1, deals // rounds))):
                self._try_in_a_new_deal([self._usual, *left])
            left = sorted(left, key=self._gain, reverse=True)[: ceil(len(left) / 2)]
        return left[0] if self._gain(left[0]) > self._rules.foresight.margin else self._usual

    def _try_in_a_new_deal(self, actions: list[Action]) -> None:
        foresight = self._rules.foresight
        deals_so_far = len(self._scores.get(self._usual, []))
        state = self._deal(derive(self._seed, deals_so_far + 1))
        side = state.seating.side_of[self._usual.seat]
        for action in actions:
            game = Game(self._rules, state.clone())
            play_on(game, action, foresight.turns)
            self._scores.setdefault(action, []).append(foresight.prospects(game.state, side))
            self.playouts += 1

    def _gain(self, action: Action) -> float:
        """Over the usual choice, deal by deal."""
        usual = self._scores[self._usual]
        gains = [score - usual[deal] for deal, score in enumerate(self._scores[action])]
        count = len(gains)
        mean = fsum(gains) / count
        spread = fsum([(gain - mean) ** 2 for gain in gains]) / max(1, count - 1)
        return mean - _CAUTION * sqrt(spread / count)


def best_choice(rules: AnyRules, view: object, decision: Decision, own: Any, seed: str) -> Action:
    foresight = rules.foresight
    usual: Action = rules.standard_choice(view, decision)
    rivals = [action for action in foresight.candidates(view, decision, usual) if action != usual]
    if not rivals or (deal := foresight.dealer(view, decision, own)) is None:
        return usual
    # A view does not tell everything, so a game that was made from it may offer other options.
    asked = deal(seed).decision
    if asked is None or usual not in asked.options:
        return usual
    offered = [action for action in rivals if action in asked.options]
    return Contest(rules, deal, usual, seed).winner(offered, foresight.playouts)
