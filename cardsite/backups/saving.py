"""Writing backups: those that are asked for, and those that the site keeps before a risky change."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, nullcontext
from importlib.metadata import version
from pathlib import Path
from typing import Final

from django.conf import settings
from django.db import OperationalError, connection
from django.utils import timezone

from cardsite.backups import files, schema
from cardsite.backups.databases import database
from foundation.errors import Refused

KEPT_COPIES: Final = 5  # for each occasion


def back_up(path: Path) -> int:
    """Gives the number of rows. The database may be an earlier release's, and is never changed."""
    rows = 0

    def lines() -> Generator[object, None, None]:
        nonlocal rows
        if not (migrations := schema.applied()):
            raise Refused("The database is empty, so there is no site to back up.")
        tables = schema.tables_after(migrations)
        yield files.Header(
            files.VERSION, version("cardsite"), timezone.now(), sorted(migrations), len(tables)
        )
        for table in tables:
            last_id = database().last_id(table) if table.serial else None
            heading = files.Heading(table.name, table.columns, table.rows.count(), last_id)
            rows += heading.rows
            yield heading
            yield from table.read()

    try:
        _require_replaceable(path)
        with nullcontext() if connection.in_atomic_block else database().snapshot():
            schema.require_known_database()
            with closing(lines()) as unwritten:  # so that its cursor ends before the snapshot does
                files.write(path.resolve(), unwritten)
    except OSError as error:
        raise Refused(f"{path}: the backup cannot be written: {error.strerror}.") from None
    return rows


def _require_replaceable(path: Path) -> None:
    """An empty file is fair to replace, as from `mktemp`. The site's logs and locks can be empty too."""
    if path.is_dir():
        raise Refused(f"{path} is a folder. Name a file in it, such as {path / 'site.backup'}.")
    if not path.exists() and not _is_the_sites_own(path):
        return
    if _is_the_sites_own(path) or not path.is_file() or (path.stat().st_size and not files.is_backup(path)):
        raise Refused(f"{path} is not a backup, so it is not replaced. Choose another name.")


def _is_the_sites_own(path: Path) -> bool:
    path = path.resolve()
    return path.parent == settings.HOME.resolve() and path.suffix.startswith((".sqlite3", ".lock"))


def place_for_copy(occasion: str, suffix: str) -> Path:
    folder: Path = settings.HOME / "backups"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise Refused(f"{folder}: no copy of the database can be kept here: {error.strerror}.") from None
    return folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}{suffix}"


@contextmanager
def kept_copy(occasion: str) -> Iterator[Path]:
    """Around a change that is all or nothing. If it fails, the copy is needless, and pushes out no other."""
    path = place_for_copy(occasion, ".backup")
    back_up(path)
    try:
        yield path
    except Exception as error:
        # A server that was lost just as it was told to commit may have done so.
        if connection.vendor == "sqlite" or not isinstance(error, OperationalError):
            path.unlink()
        raise
    others = sorted(set(path.parent.glob(f"{occasion}-*.backup")) - {path}, reverse=True)
    for old in others[KEPT_COPIES - 1 :]:
        old.unlink()
