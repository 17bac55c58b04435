"""A later release, played by this one with more migrations."""

import gzip
import shutil
import uuid
from contextlib import closing
from importlib.resources import files

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from cardsite.backups import schema
from cardsite.backups.restoring import restore
from cardsite.backups.saving import back_up, kept_copy
from cardsite.set_up import require_migrated, set_up_embedded_database
from foundation.errors import Refused
from tests.cardsite.backups.tools import every_table, lines_of, sql

pytestmark = pytest.mark.database
MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("events", {after!r})]
    operations = [{operation}]
"""
# PostgreSQL would refuse to alter the table while the change of its keys is unchecked.
CHANGE_ROWS = """migrations.RunSQL([
    "UPDATE events_event SET name = name || '!'", "UPDATE events_event SET format_id = format_id",
])"""
CHANGE_TABLE = 'migrations.AddField("event", "motto", models.TextField(default="Play on"))'
FAIL = "migrations.RunPython(lambda *_: 1 / 0)"


@pytest.fixture
def release_with(tmp_path, monkeypatch):
    def install(*operations):
        package = tmp_path / f"later_{uuid.uuid4().hex}"
        shutil.copytree(files("tournaments.events.migrations"), package)
        for number, operation in enumerate(operations, 9000):
            last = max(path.stem for path in package.glob("[0-9]*.py"))
            (package / f"{number}_later.py").write_text(MIGRATION.format(after=last, operation=operation))
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setattr("cardsite.set_up.stamp_of_the_code", lambda: 7)
        monkeypatch.setattr("django.conf.settings.MIGRATION_MODULES", {"events": package.name})

    return install


def the_cup():
    return sql("SELECT name, motto FROM events_event WHERE name LIKE 'Winter Cup%'")


def test_a_later_release_restores_a_backup_and_keeps_what_it_replaces(here, backup, release_with):
    sql("UPDATE events_event SET name = 'Replaced'")
    sql("CREATE TABLE neighbour AS SELECT 1 AS kept")
    release_with(CHANGE_ROWS, CHANGE_TABLE)
    copy = restore(backup, replace=True).safety_copy
    assert (the_cup(), sql("SELECT kept FROM neighbour")) == ([("Winter Cup!", "Play on")], [(1,)])
    assert (here.copies(), b'"Replaced"' in gzip.decompress(copy.read_bytes())) == ([copy], True)


def test_the_embedded_database_is_backed_up_before_it_is_migrated(embedded, backup, release_with, capsys):
    call_command("migrate", verbosity=0)
    assert embedded.copies() == []
    (embedded.home / "backups").mkdir()
    earlier = [embedded.home / "backups" / f"before-upgrade-2020010{day}.backup" for day in range(1, 7)]
    for path in (*earlier, own := embedded.home / "backups" / "own.backup"):
        path.touch()
    release_with(CHANGE_ROWS, CHANGE_TABLE)
    set_up_embedded_database()
    *kept, copy, _ = embedded.copies()
    assert (the_cup(), kept, own.exists()) == ([("Winter Cup!", "Play on")], earlier[2:], True)
    assert str(copy) in capsys.readouterr().err
    header, *tables = lines_of(copy)
    assert header["migrations"] == lines_of(backup)[0]["migrations"]
    assert any("Winter Cup" in row for row in tables)


def test_without_a_copy_nothing_is_migrated(embedded, release_with):
    (embedded.home / "backups").touch()
    release_with(CHANGE_TABLE)
    with pytest.raises(CommandError, match="no copy of the database can be kept here"):
        set_up_embedded_database()
    assert schema.pending() == {("events", "9000_later")}


def test_the_embedded_database_is_not_migrated_under_a_running_site(embedded, release_with):
    release_with(CHANGE_TABLE)
    with closing(embedded.connect()) as earlier_release:
        earlier_release.execute("SELECT count(*) FROM events_event").fetchall()
        with pytest.raises(CommandError, match="must be migrated, but it is in use"):
            set_up_embedded_database()
    assert (schema.pending(), embedded.copies()) == ({("events", "9000_later")}, [])


def test_a_failed_migration_leaves_the_site_as_it_was(here, release_with, capsys):
    before = every_table(), schema.applied()
    release_with(CHANGE_ROWS, CHANGE_TABLE, FAIL)
    with pytest.raises(ZeroDivisionError):
        call_command("migrate", verbosity=0)
    assert (every_table(), schema.applied(), here.copies()) == (*before, [])
    assert "stays as it was" in capsys.readouterr().err


def test_a_database_from_a_newer_release_is_refused(here, tmp_path):
    sql("INSERT INTO django_migrations (app, name, applied) VALUES ('cards', '0999_later', '2030-01-01')")
    for attempt in (require_migrated, lambda: back_up(tmp_path / "site"), lambda: call_command("migrate")):
        with pytest.raises((Refused, CommandError), match=r"from a newer release.*cards\.0999_later"):
            attempt()
    if here.file:
        sql("PRAGMA user_version = 7")
        done = here.run("coverage", "--game", "vanguard")
        assert (done.returncode, "Traceback" in done.stderr, "newer release" in done.stderr) == (
            2,
            False,
            True,
        )


def test_the_copy_stays_if_a_lost_server_may_have_committed(here):
    with pytest.raises(OperationalError), kept_copy("before-restore") as copy:
        raise OperationalError("server closed the connection unexpectedly")
    assert copy.exists() == (not here.file)
