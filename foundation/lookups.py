"""`iexact` and `icontains` that find "Émile" for "émile" on both databases.

SQLite's LIKE, which Django uses for them, knows the capitals of ASCII alone. Its REGEXP is Python's.
"""

import re
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import lookups
from django.db.models.sql.compiler import SQLCompiler


class _InAnyAlphabet(lookups.Lookup[Any]):
    pattern: str

    def as_sqlite(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> Any:
        if not isinstance(self.rhs, str) or self.rhs.isascii():  # LIKE is much the faster
            return self.as_sql(compiler, connection)
        return compiler.compile(lookups.IRegex(self.lhs, self.pattern.format(re.escape(self.rhs))))


class IExact(_InAnyAlphabet, lookups.IExact):
    pattern = r"\A{}\Z"


class IContains(_InAnyAlphabet, lookups.IContains):
    pattern = "{}"


def register() -> None:
    for field in (models.CharField, models.TextField):
        field.register_lookup(IExact)
        field.register_lookup(IContains)
