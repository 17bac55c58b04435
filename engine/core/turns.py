"""A turn as a list of phases, which a position can enter at any of them."""

from collections.abc import Mapping
from typing import Generic

from engine.core.state import S, Step


class Phases(Generic[S]):
    """The steps of each phase, in order. The last step of all begins the next turn."""

    __slots__ = ("_steps", "whole_turn")

    def __init__(self, steps: Mapping[str, tuple[Step[S], ...]]) -> None:
        self._steps = steps
        self.whole_turn = self.beginning_at(next(iter(steps)))

    def beginning_at(self, phase: str) -> tuple[Step[S], ...]:
        names = list(self._steps)
        return tuple(step for name in names[names.index(phase) :] for step in self._steps[name])
