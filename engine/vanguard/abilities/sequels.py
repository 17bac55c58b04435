"""The rest of an ability, which each of its parts is handed, and takes up again when it is done."""

from mypy_extensions import mypyc_attr

from engine.core.state import Step
from engine.vanguard.abilities import trees as t
from engine.vanguard.references import Context
from engine.vanguard.state import Table


@mypyc_attr(serializable=True)  # a step holds it, and `rewritten` may copy it
class Task:
    """A part of an ability that no tree says, such as acting on cards that have been picked."""

    __slots__ = ()

    def run(self, table: Table, sequel: "Sequel") -> None:
        raise NotImplementedError


class Sequel(Step[Table]):
    __slots__ = ("context", "todo")

    def __init__(self, todo: tuple[t.Effect | Task, ...], context: Context) -> None:
        self.todo = todo
        self.context = context

    def resume(self, table: Table, *first: t.Effect | Task, context: Context | None = None) -> None:
        if first or self.todo:
            table.steps.append(type(self)(first + self.todo, context or self.context))
