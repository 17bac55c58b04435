"""A restore that is refused, fails or is killed changes nothing."""

import gzip
import io
import signal
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from cardsite.backups import files, restoring
from cardsite.backups.databases import SQLite
from cardsite.backups.files import Reader
from cardsite.backups.restoring import restore
from cardsite.home import locked
from foundation.errors import Refused, Unreadable
from tests.cardsite.backups.tools import every_table, forge, tiny

pytestmark = pytest.mark.database
ROW = [1, "cards", "card", "Card"]
KILLED_WHILE_LOADING = """
import django, os, pathlib, sys
django.setup()
from cardsite.backups import fitting, restoring
fitting.Fitter.fit = lambda *_: os.kill(os.getpid(), 9)
restoring.restore(pathlib.Path(sys.argv[1]), replace=True)
"""


@pytest.fixture
def unchanged(here):
    before = every_table()
    yield here
    assert every_table() == before


def refusal(path, *, replace=True):
    with pytest.raises(Refused) as refused:
        restore(path, replace=replace)
    return str(refused.value)


def read(content):
    return [(heading, list(rows)) for heading, rows in Reader(io.BytesIO(content), "site").tables()]


def test_a_change_to_any_bit_or_a_cut_anywhere_is_noticed(tmp_path):
    content = forge(tmp_path / "site", tiny(ROW)).read_bytes()
    for offset in range(len(content)):
        with pytest.raises(Unreadable):
            read(content[:offset])
        for bit in range(8):
            damaged = content[:offset] + bytes([content[offset] ^ 1 << bit]) + content[offset + 1 :]
            with suppress(Unreadable):  # gzip has bits that mean nothing, such as those of its date
                assert read(damaged) == read(content)


def test_damage_to_a_real_backup(unchanged, backup, tmp_path):
    content, path = backup.read_bytes(), tmp_path / "site"
    for offset in (*range(300, len(content), len(content) // 12), len(content) - 1):
        path.write_bytes(content[:offset])
        assert "is cut short" in refusal(path)
        path.write_bytes(content[:offset] + bytes([content[offset] ^ 0xFF]) + content[offset + 1 :])
        assert "damaged" in refusal(path)
    path.write_bytes(content + content)
    assert "its checksum is wrong" in refusal(path)
    path.write_bytes(gzip.compress(gzip.decompress(content).replace(b"Winter Cup", b"Summer Cup"), 1))
    assert "its checksum is wrong" in refusal(path)
    assert unchanged.copies() == []


def test_a_file_of_another_kind(unchanged, original, tmp_path):
    path = tmp_path / "site"
    assert "cannot be read: No such file" in refusal(path)
    assert "this is not a file" in refusal(tmp_path)
    assert "this is an SQLite database, not a backup" in refusal(original.file)
    for content, message in {
        b"": "this is empty",
        b"4 Wingal": "this is not a backup",
        gzip.compress(b"4 Wingal"): "this is not a backup",
        b'{"format":"cardsite-backup"}': "Pack it again with gzip",
        gzip.compress(b'{"format":"cardsite-backup","version":"1"}\n'): "line 1: Expected `int`",
    }.items():
        path.write_bytes(content)
        assert message in refusal(path)


def test_a_backup_from_a_newer_release(unchanged, tmp_path):
    for newer in ({"version": 2, "tables": "unheard of"}, {"migrations": [["cards", "0999_later"]]}):
        message = refusal(forge(tmp_path / "site", tiny(release="7.1.0", **newer)))
        assert "comes from a newer release. Restore it with Cardsite 7.1.0 or later" in message


def test_a_file_that_unpacks_to_too_much(embedded, backup, tmp_path, monkeypatch):
    assert "it claims 50,000 rows" in refusal(forge(tmp_path / "site", tiny(*[[]] * 50_000)))
    monkeypatch.setattr(files, "MAX_LINE_BYTES", 2**20)
    assert "line 3 unpacks to over 1 MB" in refusal(forge(tmp_path / "site", tiny([" " * 2**21])))
    monkeypatch.setattr(SQLite, "room", lambda _: 2**20)
    assert "unpacks to more than the 1 MB that are free" in refusal(backup)


def test_a_site_with_data_or_in_use(unchanged, backup, monkeypatch):
    monkeypatch.setattr(restoring, "_SECONDS_TO_LEAVE", 0)
    with closing(unchanged.connect()) as idle:
        idle.execute("SELECT count(*) FROM events_event").fetchall()
        assert "database is in use" in refusal(backup)
    monkeypatch.undo()
    with locked(unchanged.home / "serve.lock"):  # which does not say that PostgreSQL is what it serves
        assert ("database is in use" in refusal(backup, replace=False)) == bool(unchanged.file)
    assert "This site has data. Add --replace" in refusal(backup, replace=False)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (tiny(ROW, ROW), "the database refuses its rows"),
        (tiny([2**70, *ROW[1:]]), "django_content_type.id of row"),
        (tiny(ROW, migrations=[["auth", "0001_initial"]]), "its list of migrations has gaps"),
    ],
)
def test_rows_that_cannot_be_stored(unchanged, tmp_path, lines, message):
    assert message in refusal(forge(tmp_path / "site", lines))
    assert unchanged.copies() == []


def test_a_kill_after_the_old_tables_were_dropped(new_place, restored, tmp_path):
    place = new_place().copy_from(restored)
    with place.inside():
        before = every_table()
    command = [sys.executable, "-c", KILLED_WHILE_LOADING, forge(tmp_path / "site", tiny(ROW))]
    environment = place.environment | {"DJANGO_SETTINGS_MODULE": "cardsite.settings"}
    assert subprocess.run(command, env=environment).returncode == -signal.SIGKILL
    with place.inside():
        assert every_table() == before
