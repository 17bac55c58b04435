import gzip
import json
import os
import resource
import signal
import subprocess
import tracemalloc
from contextlib import closing

import pytest

from cardsite.backups.saving import back_up
from cardsite.backups.tables import Table
from foundation.errors import Refused
from foundation.jobs.models import Job, JobFile
from tests.cardsite.backups.tools import lines_of

pytestmark = pytest.mark.database


def test_it_is_of_one_moment_and_keeps_no_writer_waiting(here, tmp_path, monkeypatch):
    read, written = Table.read, []

    def read_between_writes(table):
        other.execute(f"INSERT INTO cardsite_milestone VALUES ('meanwhile {len(written)}', '2026-01-01')")
        other.execute("UPDATE events_event SET name = 'meanwhile'")
        written.append(table.name)
        return read(table)

    monkeypatch.setattr(Table, "read", read_between_writes)
    with closing(here.connect()) as other:  # it waits for no lock
        back_up(tmp_path / "site")
    text = gzip.decompress((tmp_path / "site").read_bytes())
    assert (b"Winter Cup" in text, b"meanwhile" in text, len(written) > 80) == (True, False, True)


def test_it_does_not_wait_for_a_writer(here, tmp_path):
    with closing(here.connect()) as other:
        other.execute("BEGIN")
        other.execute("UPDATE events_event SET name = 'meanwhile'")
        back_up(tmp_path / "site")
    assert b"meanwhile" not in gzip.decompress((tmp_path / "site").read_bytes())


def test_files_are_read_one_at_a_time(here):
    job = Job.objects.first()
    JobFile.objects.bulk_create(JobFile(job=job, content=bytes(500_000)) for _ in range(20))
    tracemalloc.start()
    count = sum(1 for _ in Table(JobFile).read())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count > 20, peak < 3_000_000) == (True, True)


def test_it_replaces_a_backup_through_a_link_and_is_private(here, tmp_path):
    (tmp_path / "site").write_bytes(gzip.compress(b'{"format":"cardsite-backup",'))
    (tmp_path / "latest").symlink_to("site")
    for name, age in ((".old.cardsite-partial", 0), (".new.cardsite-partial", None)):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, None if age is None else (age, age))
    rows = back_up(tmp_path / "latest")
    assert sum(isinstance(line, list) for line in lines_of(tmp_path / "site")) == rows
    assert (tmp_path / "site").stat().st_mode & 0o777 == 0o600
    assert [path.name for path in tmp_path.glob(".*")] == [".new.cardsite-partial"]


def test_it_replaces_nothing_else(embedded, tmp_path):
    (tmp_path / "notes").write_text("Mine")
    (tmp_path / "notes.gz").write_bytes(gzip.compress(b"Mine"))
    (tmp_path / "link").symlink_to(embedded.file)
    os.mkfifo(tmp_path / "pipe")
    theirs = [tmp_path / name for name in ("notes", "notes.gz", "link", "pipe")]
    for path in (
        *theirs,
        embedded.file,
        embedded.home / "cardsite.sqlite3-wal",
        embedded.home / "serve.lock",
    ):
        with pytest.raises(Refused, match="is not a backup, so it is not replaced"):
            back_up(path)
    with pytest.raises(Refused, match="is a folder"):
        back_up(tmp_path)
    with pytest.raises(Refused, match="cannot be written: No such file or directory"):
        back_up(tmp_path / "absent" / "site")
    assert (tmp_path / "notes").read_text() == "Mine"


def test_running_out_of_room_leaves_the_earlier_backup(restored, backup, tmp_path):
    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    (path := tmp_path / "site").write_bytes(backup.read_bytes())
    environment = restored.environment | {"PYTHONDONTWRITEBYTECODE": "1"}
    command = [*restored.command, "backup", path, "--json"]
    done = subprocess.run(command, env=environment, preexec_fn=little_room, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "the backup cannot be written: File too large" in json.loads(done.stdout)["error"]
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], backup.read_bytes())
