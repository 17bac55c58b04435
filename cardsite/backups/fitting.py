"""SQLite holds values that PostgreSQL refuses. Text is made to fit, and each change is told."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Final

from django.db import connection, models

from cardsite.backups.tables import Column, Table, stored_as, type_of
from foundation.errors import Refused

_STAND_IN: Final = "\ufffd"
# Escaped backslashes and whole surrogate pairs are matched only to be passed over.
_JSON_ESCAPE: Final = re.compile(
    r"\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|(?P<refused>\\u0000|\\u[dD][89a-fA-F]..)"
)


class Fitter:
    def __init__(self, table: Table, tell: Callable[[str], None]) -> None:
        self._table = table
        self._tell = tell
        self._ranges = {
            field: connection.ops.integer_field_range(stored_as(field).get_internal_type())
            for field in table.fields
            if type_of(field) is int
        }

    def fit(self, row: Sequence[Any]) -> list[object]:
        return [self._fit(field, value, row[0]) for field, value in zip(self._table.fields, row, strict=True)]

    def _fit(self, field: Column, value: Any, key: object) -> object:
        if value is not None and field in self._ranges:
            least, most = self._ranges[field]
            if not least <= value <= most:
                raise Refused(f"{self._place(field, key)} holds {value}, and can hold {least} to {most}.")
        if not isinstance(value, str) or connection.vendor != "postgresql":
            return value
        if isinstance(field, models.JSONField):
            fitted = _JSON_ESCAPE.sub(lambda found: _STAND_IN if found["refused"] else found[0], value)
        else:
            fitted = value.replace("\0", _STAND_IN)
        if fitted != value:
            self._tell(f"{self._place(field, key)}: a character that PostgreSQL refuses became {_STAND_IN}.")
        if isinstance(field, models.CharField) and field.max_length and len(fitted) > field.max_length:
            self._tell(
                f"{self._place(field, key)}: cut to the {field.max_length} characters that it can hold."
            )
            return fitted[: field.max_length]
        return fitted

    def _place(self, field: Column, key: object) -> str:
        return f"{self._table.name}.{field.column} of row {key}"
