"""The bots. Each gets its seat's decision and, if it asks, its seat's view: nothing else."""

from collections.abc import Callable
from typing import Final

from engine.core.game import AnyRules
from engine.core.messages import Action, Decision
from engine.core.randomness import Stream


class Bot:
    __slots__ = ("rules", "stream")

    def __init__(self, rules: AnyRules, seed: str) -> None:
        self.rules = rules
        self.stream = Stream(seed)

    def choose(self, look: Callable[[], object], decision: Decision) -> Action:
        raise NotImplementedError


class RandomBot(Bot):
    __slots__ = ()

    def choose(self, look: Callable[[], object], decision: Decision) -> Action:
        return decision.options[self.stream.below(len(decision.options))]


class StandardBot(Bot):
    __slots__ = ()

    def choose(self, look: Callable[[], object], decision: Decision) -> Action:
        return self.rules.standard_choice(look(), decision)


BOTS: Final[dict[str, type[Bot]]] = {"random": RandomBot, "standard": StandardBot}
