"""Reading and writing very many rows, faster than the ORM can, so that SQLite's one writer is soon free."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from django.db import connection, models

T = TypeVar("T")
_MOST_VALUES = 20_000  # in one statement: SQLite takes 32,766 and PostgreSQL 65,535


def batches(items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def upsert(
    model: type[models.Model], unique: Sequence[str], others: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """Each row holds the `unique` columns and then the `others`, as the database takes them: JSON as text."""
    quote = connection.ops.quote_name
    columns = [quote(column) for column in (*unique, *others)]
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns[len(unique) :])
    one_row = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for batch in batches(rows, _MOST_VALUES // len(columns)):
            cursor.execute(
                f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) "
                f"VALUES {', '.join([one_row] * len(batch))} "
                f"ON CONFLICT ({', '.join(columns[: len(unique)])}) "
                + (f"DO UPDATE SET {changes}" if others else "DO NOTHING"),
                list(chain.from_iterable(batch)),  # type: ignore[arg-type]
            )


def refresh_statistics(*changed: type[models.Model]) -> None:
    """Until PostgreSQL gets round to it, it plans for a table's old size, and a join can take minutes."""
    if connection.vendor == "postgresql":
        tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in changed)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {tables}")
