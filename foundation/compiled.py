"""Queries that run so often that writing their SQL, which is most of their cost, is done only once.

    _calls_to = compiled(lambda match: match.calls.all())

The function is called with stand-ins, whose places in the SQL the real arguments then take. It may hand a
number, a text, a tuple of those, a row or an actor to a filter, but not compute with one: that is an error.
"""

from collections.abc import Callable, Hashable, Iterator
from enum import Enum
from functools import cached_property, lru_cache
from itertools import count
from typing import Any, Final, TypeAlias, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators
from django.http import Http404

from foundation.accounts.actors import System, Visitor, links_of
from foundation.accounts.models import User

R = TypeVar("R")
Value: TypeAlias = int | str
Shape: TypeAlias = tuple[Any, ...]  # of one argument: all about it that the SQL may depend on

_MARKS: Final = (20_001, 26_001)  # they fit the smallest column, and are no constant of ours
_LARGEST: Final = 2**63 - 1


def compiled(build: Callable[..., QuerySet[Any, R]]) -> Callable[..., list[R]]:
    """For a queryset of rows, with any `select_related`, or for a `values_list` of tuples."""
    statement_for = lru_cache(128)(lambda vendor, shapes: _Statement(build, shapes))

    def run(*arguments: object) -> list[R]:
        values: list[Value] = []
        shapes = tuple(_shape_of(argument, values) for argument in arguments)
        if any(isinstance(value, int) and abs(value) > _LARGEST for value in values):
            return []  # no row has it, and SQLite could not even be asked
        return statement_for(connection.vendor, shapes).run(values)

    return run


def found(rows: list[R]) -> R:
    """The one row that an address names."""
    if not rows:
        raise Http404
    return rows[0]


def _shape_of(argument: object, values: list[Value]) -> Hashable:
    match argument:
        case None | bool() | Enum() | System():
            return "itself", argument
        case int() | str():
            values.append(argument)
            return ("text" if isinstance(argument, str) else "number",)
        case tuple():
            return "tuple", *(_shape_of(each, values) for each in argument)
        case User():
            return "user", argument.is_superuser, _shape_of((argument.pk, tuple(links_of(argument))), values)
        case Visitor():
            return "visitor", _shape_of((argument.key, tuple(argument.links)), values)
        case AnonymousUser():
            return "stranger", _shape_of(tuple(links_of(argument)), values)
        case Model():
            return "row", argument.__class__, _shape_of(argument.pk, values)
    raise TypeError(f"A compiled query cannot take {argument!r}.")


def _stand_in(shape: Shape, mark: Callable[[type[Value]], Value]) -> Any:
    """A row's other fields are deferred, so reading one fails instead of being fixed in the SQL."""
    match shape:
        case ("itself", argument):
            return argument
        case ("number" | "text" as kind,):
            return mark(str if kind == "text" else int)
        case ("tuple", *shapes):
            return tuple(_stand_in(each, mark) for each in shapes)
        case ("row", model, pk):
            return model.from_db(DEFAULT_DB_ALIAS, [model._meta.pk.attname], [_stand_in(pk, mark)])
        case ("visitor", parts):
            return Visitor(*_stand_in(parts, mark))
        case ("user", is_superuser, parts):
            pk, links = _stand_in(parts, mark)
            actor: Any = User.from_db(DEFAULT_DB_ALIAS, ["id", "is_superuser"], [pk, is_superuser])
        case _:
            actor, links = AnonymousUser(), _stand_in(shape[1], mark)
    actor.links = links
    return actor


class _Statement:
    def __init__(self, build: Callable[..., QuerySet[Any, Any]], shapes: tuple[Shape, ...]) -> None:
        one, other = (self._write(build, shapes, count(first)) for first in _MARKS)
        if one != other:
            raise TypeError("A compiled query computes with one of its arguments.")
        self.sql, self.parameters = one
        if self.sql:
            compiler = self.compiler
            self.converters = compiler.get_converters([column for column, *_ in compiler.select])

    def _write(
        self, build: Callable[..., QuerySet[Any, Any]], shapes: tuple[Shape, ...], numbers: Iterator[int]
    ) -> tuple[str, list[tuple[int | None, Any]]]:
        """Each parameter is the place of a value, or else a constant."""
        marks: list[object] = []

        def mark(kind: type[Value]) -> Value:
            marks.append(made := kind(next(numbers)))
            return made

        query = build(*(_stand_in(shape, mark) for shape in shapes)).query
        self.gives_tuples = bool(query.values_select)
        self.compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            sql, parameters = self.compiler.as_sql()
        except EmptyResultSet:
            return "", []
        return sql, [(marks.index(each), None) if each in marks else (None, each) for each in parameters]

    def run(self, values: list[Value]) -> list[Any]:
        if not self.sql:
            return []
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":  # the driver's own cursor lets the server keep its plan
                cursor.cursor = connection.Database.Cursor(connection.connection)  # type: ignore[attr-defined]
            cursor.execute(self.sql, [fixed if at is None else values[at] for at, fixed in self.parameters])
            rows = cursor.fetchall()
        if self.converters:
            rows = list(self.compiler.apply_converters(rows, self.converters))
        return list(map(tuple if self.gives_tuples else self._instance, rows))

    def _instance(self, row: Any) -> Model:
        model, names, columns, populators = self._reading
        instance: Model = model.from_db(DEFAULT_DB_ALIAS, names, row[columns])
        for populator in populators:
            populator.populate(row, instance)
        return instance

    @cached_property
    def _reading(self) -> tuple[type[Model], list[str], slice, list[Any]]:
        """As Django's ModelIterable works it out each time."""
        select, about = self.compiler.select, self.compiler.klass_info
        columns = slice(about["select_fields"][0], about["select_fields"][-1] + 1)
        names = [column.target.attname for column, *_ in select[columns]]
        populators = get_related_populators(about, select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        return about["model"], names, columns, populators
