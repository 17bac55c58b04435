"""Small steps of which the larger procedures are made."""

from collections.abc import Callable
from typing import Final, TypeAlias

from engine.buddyfight.abilities.trees import Effect
from engine.buddyfight.pending import Context
from engine.buddyfight.state import Table
from engine.core.messages import Action, Decision
from engine.core.state import Question, Step

Steps: TypeAlias = tuple[Step[Table], ...]
# Makes the step that runs some effects, as a cost or not. Whatever the interpreter imports is handed this.
Runner: TypeAlias = Callable[[tuple[Effect, ...], bool], Step[Table]]


class Begin(Step[Table]):
    """Opens the frame of an ability. END closes it."""

    __slots__ = ("context",)

    def __init__(self, context: Context) -> None:
        self.context = context

    def run(self, table: Table) -> None:
        table.frames += (self.context,)
        table.stop_if_runaway(table.frames)


class _End(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.frames = table.frames[:-1]


class _Mark(Step[Table]):
    __slots__ = ("is_done",)

    def __init__(self, is_done: bool) -> None:
        self.is_done = is_done

    def run(self, table: Table) -> None:
        table.note_done(self.is_done)


END: Final = _End()
DONE: Final = _Mark(True)
NOT_DONE: Final = _Mark(False)


class Fork(Question[Table]):
    """A question whose every answer leads to steps that are known beforehand. It is made as it is asked."""

    __slots__ = ("branches",)

    def __init__(self, branches: dict[Action, Steps]) -> None:
        self.branches = branches

    def put(self, table: Table, prompt: str, card: str, about: object = None) -> None:
        options = tuple(self.branches)
        table.ask(self, Decision(options[0].seat, prompt, options, card, about))

    def put_unless_forced(self, table: Table, prompt: str, card: str, about: object = None) -> None:
        if len(self.branches) > 1:
            self.put(table, prompt, card, about)
        elif self.branches:
            self.answer(table, *self.branches)

    def answer(self, table: Table, action: Action) -> None:
        table.then(*self.branches[action])
