"""Each database's own full-text index over the entries' tokens."""

from django.db import migrations

_ADD = "INSERT INTO cards_index (rowid, tokens) VALUES (new.card_id, new.tokens);"
_REMOVE = "INSERT INTO cards_index (cards_index, rowid, tokens) VALUES ('delete', old.card_id, old.tokens);"
_CREATE = {
    "sqlite": [
        "CREATE VIRTUAL TABLE cards_index USING fts5"
        "(tokens, content=cards_entry, content_rowid=card_id, tokenize=ascii, columnsize=0)",
        f"CREATE TRIGGER cards_index_insert AFTER INSERT ON cards_entry BEGIN {_ADD} END",
        f"CREATE TRIGGER cards_index_delete AFTER DELETE ON cards_entry BEGIN {_REMOVE} END",
        f"CREATE TRIGGER cards_index_update AFTER UPDATE ON cards_entry BEGIN {_REMOVE} {_ADD} END",
    ],
    "postgresql": [
        "ALTER TABLE cards_entry ADD vector tsvector GENERATED ALWAYS AS (to_tsvector('simple', tokens)) STORED",
        "CREATE INDEX cards_index ON cards_entry USING gin (vector)",
    ],
}
_DROP = {
    "sqlite": [*(f"DROP TRIGGER cards_index_{on}" for on in ("insert", "delete", "update")), "DROP TABLE cards_index"],
    "postgresql": ["ALTER TABLE cards_entry DROP vector"],
}


def _running(statements):
    def run(apps, schema_editor):
        for statement in statements[schema_editor.connection.vendor]:
            schema_editor.execute(statement)

    return run


class Migration(migrations.Migration):
    dependencies = [("cards", "0001_initial")]
    operations = [migrations.RunPython(_running(_CREATE), _running(_DROP))]
