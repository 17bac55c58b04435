"""The part of a game's state that every rule set has: the pending steps, the log and the outcome."""

from collections.abc import Collection, Sized
from typing import Any, Final, Generic, Self, TypeVar

from mypy_extensions import mypyc_attr

from engine.core.messages import UNFINISHED, Action, Decision, Event, Outcome
from engine.core.seating import Seating

S = TypeVar("S", bound="State")

MAX_PILED_UP: Final = 200


@mypyc_attr(serializable=True)  # or a compiled step could not be copied
class Step(Generic[S]):
    """Something that the rules have yet to do. Steps never change, so clones share them."""

    __slots__ = ()

    def run(self, state: S, /) -> None:
        raise NotImplementedError


class Question(Step[S]):
    """A step that may call `state.ask`, and then hears the answer."""

    __slots__ = ()

    def answer(self, state: S, action: Action, /) -> None:
        raise NotImplementedError


class State:
    __slots__ = ("actions", "decision", "events", "outcome", "question", "seating", "steps")

    def __init__(self, seating: Seating) -> None:
        self.seating = seating
        self.steps: list[Step[Any]] = []  # a stack: the last runs next
        self.question: Question[Any] | None = None
        self.decision: Decision | None = None
        self.outcome: Outcome | None = None
        self.actions: list[Action] = []
        self.events: list[Event] = []

    def clone(self) -> Self:
        raise NotImplementedError

    def copy_progress_to(self, twin: "State") -> None:
        twin.steps = self.steps.copy()
        twin.question = self.question
        twin.decision = self.decision
        twin.outcome = self.outcome
        twin.actions = self.actions.copy()
        twin.events = self.events.copy()

    def then(self, *steps: Step[Any]) -> None:
        """Run these next, in the order given, before anything already pending."""
        self.steps += steps[::-1]

    def ask(self, question: Question[Any], decision: Decision) -> None:
        self.question = question
        self.decision = decision

    def log(
        self,
        kind: str,
        seat: int | None = None,
        card: str | None = None,
        at: str | None = None,
        to: str | None = None,
        other: str | None = None,
        amount: int | None = None,
        against: int | None = None,
        secret: bool = False,
    ) -> None:
        """Name the arguments after `card`. A `*` would enforce that, but makes each call much slower."""
        self.events.append(Event(len(self.actions), kind, seat, card, at, to, other, amount, against, secret))

    def stop_if_runaway(self, piled_up: Sized) -> None:
        """A loop that piles up effects makes each step slower, so a limit on steps alone would take hours."""
        if len(piled_up) > MAX_PILED_UP and self.outcome is None:
            self.outcome = UNFINISHED

    def lose(self, seats: Collection[int], rule: str, *, draw_rule: str = "") -> None:
        """End the game against these seats' sides. The first ending stands."""
        if self.outcome is None:
            losers = {self.seating.side_of[seat] for seat in seats}
            if len(losers) == 2:
                self.outcome = Outcome("draw", None, draw_rule or rule)
            else:
                self.outcome = Outcome("win", 1 - losers.pop(), rule)
