"""A model's rows, as values that mean the same on either database."""

import datetime
import decimal
import math
import uuid
from collections.abc import Iterator, Sequence
from typing import Any, Final, TypeAlias

import msgspec
from django.db import connection, models
from django.db.models.functions import Cast

Column: TypeAlias = "models.Field[Any, Any]"

# Anything else is a whole number or text. JSON travels as its text, so that `null` is not taken for NULL.
_TYPES: Final[dict[str, type]] = {
    "BinaryField": bytes,
    "BooleanField": bool,
    "DateField": datetime.date,
    "DateTimeField": datetime.datetime,
    "DecimalField": decimal.Decimal,
    "DurationField": datetime.timedelta,
    "FloatField": float,
    "TimeField": datetime.time,
    "UUIDField": uuid.UUID,
}
# Of the processes that run now, and of this minute's requests: their rows are not backed up.
_FLEETING: Final = {"cardsite.Presence", "cardsite.Release", "throttles.Allowance"}


def stored_as(field: Column) -> Column:
    return stored_as(field.target_field) if isinstance(field, models.ForeignKey) else field


def type_of(field: Column) -> type:
    kind = stored_as(field).get_internal_type()
    return _TYPES.get(kind, int if kind.endswith(("IntegerField", "AutoField")) else str)


class Table:
    def __init__(self, model: type[models.Model]) -> None:
        self.model = model
        self.name = model._meta.db_table
        own = (each for each in model._meta.local_fields if each.concrete and not each.generated)
        # By name, as the order of a model's fields depends on the path that its migrations took.
        self.fields = sorted(own, key=lambda field: (not field.primary_key, field.column))
        self.columns = [str(field.column) for field in self.fields]
        self.serial = model._meta.auto_field.column if model._meta.auto_field else None
        every_row = models.QuerySet[Any](model)
        self.rows = every_row.none() if model._meta.label in _FLEETING else every_row

    def read(self) -> Iterator[Sequence[object]]:
        types = set(map(type_of, self.fields))
        columns = (
            Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
            for field in self.fields
        )
        rows = self.rows.order_by(self.fields[0].attname).values_list(*columns)
        for row in rows.iterator(chunk_size=1 if bytes in types else 100):  # an upload may be large
            yield list(map(_finite_or_named, row)) if float in types else row

    def decoder(self) -> msgspec.json.Decoder[tuple[Any, ...]]:
        types = tuple(type_of(field) | None for field in self.fields)
        return msgspec.json.Decoder(tuple[types], strict=False)  # type: ignore[valid-type]

    def for_database(self, row: Sequence[object]) -> list[object]:
        return [
            field.get_db_prep_save(value, connection) if not isinstance(value, str | int | None) else value
            for field, value in zip(self.fields, row, strict=True)
        ]


def _finite_or_named(value: object) -> object:
    """JSON has no number for infinity."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
