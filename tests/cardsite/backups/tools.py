"""Looking at a site, and forging backups, without the code that is under test."""

import gzip
import hashlib
import json

from django.apps import apps
from django.db import connection, models


def every_table():
    """Through the ORM, and with JSON's null told from SQL's."""
    tables = {}
    for model in apps.get_models(include_auto_created=True):
        rows = model._base_manager.order_by()
        columns = [field.attname for field in model._meta.concrete_fields]
        columns += [
            models.Q(**{f"{field.name}__isnull": True})
            for field in model._meta.concrete_fields
            if isinstance(field, models.JSONField)
        ]
        if found := {row[1]: row for row in rows.values_list("pk", *columns)}:
            tables[model._meta.label] = found
    return tables


def sql(statement, *parameters):
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else None


def lines_of(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()[:-1]]


def forge(path, lines):
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode()
    ending = json.dumps({"sha256": hashlib.sha256(text).hexdigest()}).encode()
    path.write_bytes(gzip.compress(text + ending + b"\n", 1))
    return path


def tiny(*rows, **header):
    """Of a site that has had one migration, and so is quick to build."""
    return [
        {
            "format": "cardsite-backup",
            "version": 1,
            "release": "0.1.0",
            "made_at": "2026-01-01T00:00:00Z",
            "migrations": [["contenttypes", "0001_initial"]],
            "tables": 1,
        }
        | header,
        {
            "table": "django_content_type",
            "columns": ["id", "app_label", "model", "name"],
            "rows": len(rows),
            "last_id": None,
        },
        *rows,
    ]
