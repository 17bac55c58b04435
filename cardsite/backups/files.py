"""The backup file: lines of JSON, gzipped. A header, each table's heading and rows, and a checksum."""

import datetime
import gzip
import hashlib
import os
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Annotated, Final, TypeVar

import msgspec
from msgspec import Meta, Struct

from foundation.errors import Refused, Unreadable

T = TypeVar("T")
VERSION: Final = 1
MAX_LINE_BYTES: Final = 2**27  # the longest row holds an upload of 50 MB, in base 64
_OPENING: Final = b'{"format":"cardsite-backup",'
_GZIP: Final = b"\x1f\x8b"
_PARTIAL: Final = ".cardsite-partial"
_ABANDONED_AFTER_SECONDS: Final = 24 * 3600


class Edition(Struct, tag_field="format", tag="cardsite-backup"):
    """What the header of every version has, so that a newer one can be refused by name."""

    version: int
    release: str


class Header(Edition):
    made_at: datetime.datetime
    migrations: list[tuple[str, str]]
    tables: int


class Heading(Struct):
    table: str
    columns: list[str]
    rows: int
    last_id: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None  # ever given out, so maybe a deleted row's


class _Ending(Struct):
    sha256: str


def write(path: Path, lines: Iterable[object]) -> None:
    digest = hashlib.sha256()
    with _replacing(path) as file, gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
        for value in lines:
            line = msgspec.json.encode(value) + b"\n"
            if len(line) > MAX_LINE_BYTES:
                raise Refused(f"The site has a row of over {MAX_LINE_BYTES >> 20} MB, which no backup holds.")
            digest.update(line)
            packed.write(line)
        packed.write(msgspec.json.encode(_Ending(digest.hexdigest())) + b"\n")


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, and only its owner can read it."""
    _clear_abandoned(path.parent)
    descriptor, partial = tempfile.mkstemp(prefix=".", suffix=_PARTIAL, dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    with suppress(OSError):  # not every file system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _clear_abandoned(folder: Path) -> None:
    for partial in folder.glob(f".*{_PARTIAL}"):
        with suppress(OSError):
            if partial.stat().st_mtime < time.time() - _ABANDONED_AFTER_SECONDS:
                partial.unlink()


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(_OPENING)) == _OPENING
    except (OSError, EOFError, zlib.error):
        return False


class Reader:
    """One pass over a backup. Only a pass that reaches the end has checked it."""

    def __init__(self, file: IO[bytes], name: str, *, room: int | None = None) -> None:
        self.name = name
        self._room = room
        self._digest = hashlib.sha256()
        self._lines = self._size = 0
        self._most_rows = file.seek(0, os.SEEK_END) * 8  # rows differ, so each packs to a bit at the least
        file.seek(0)
        start = file.read(16)
        if not start.startswith(_GZIP):
            raise Unreadable(name, f"this is {_kind_of(start)}not a backup that `cardsite backup` wrote.")
        file.seek(0)
        self._unpacked = gzip.GzipFile(fileobj=file, mode="rb")
        self.header = self._header()

    def _header(self) -> Header:
        if self._read(len(_OPENING)) != _OPENING:
            raise Unreadable(
                self.name, "this is not a backup that `cardsite backup` wrote, or it is damaged."
            )
        line = _OPENING + self._line()
        if (edition := self.decode(line, msgspec.json.Decoder(Edition))).version > VERSION:
            raise self.too_new(edition)
        return self.decode(line, msgspec.json.Decoder(Header))

    def tables(self) -> Iterator[tuple[Heading, Iterator[bytes]]]:
        for _ in range(self.header.tables):
            heading = self.decode(self._line(), msgspec.json.Decoder(Heading))
            if self._lines + heading.rows > self._most_rows:
                raise self.damaged(f"it claims {heading.rows:,} rows, which a file of its size cannot hold")
            rows = (self._line() for _ in range(heading.rows))
            yield heading, rows
            for _unread in rows:
                pass
        expected = self._digest.hexdigest()
        if self.decode(self._line(), msgspec.json.Decoder(_Ending)).sha256 != expected or self._read(1):
            raise self.damaged("its checksum is wrong")

    def check(self) -> None:
        for _ in self.tables():
            pass

    def decode(self, line: bytes, decoder: msgspec.json.Decoder[T]) -> T:
        try:
            return decoder.decode(line)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise self.damaged(f"line {self._lines:,}: {error}") from None

    def damaged(self, cause: str) -> Unreadable:
        return Unreadable(self.name, f"this backup is damaged ({cause}).")

    def too_new(self, edition: Edition) -> Unreadable:
        cause = (
            f"this backup comes from a newer release. Restore it with Cardsite {edition.release} or later."
        )
        return Unreadable(self.name, cause)

    def _line(self) -> bytes:
        self._lines += 1
        line = self._read(MAX_LINE_BYTES)
        if len(line) == MAX_LINE_BYTES and not line.endswith(b"\n"):
            raise self.damaged(f"line {self._lines:,} unpacks to over {MAX_LINE_BYTES >> 20} MB")
        if not line.endswith(b"\n"):
            raise self._cut_short()
        return line

    def _read(self, most: int) -> bytes:
        try:
            line = self._unpacked.readline(most)
        except EOFError:
            raise self._cut_short() from None
        except (gzip.BadGzipFile, zlib.error):
            raise self.damaged("it cannot be unpacked") from None
        except OSError as error:
            raise Unreadable(self.name, f"this cannot be read: {error.strerror}.") from None
        self._digest.update(line)
        self._size += len(line)
        if self._room is not None and self._size > self._room:
            cause = f"this unpacks to more than the {self._room >> 20:,} MB that are free for the database."
            raise Unreadable(self.name, cause)
        return line

    def _cut_short(self) -> Unreadable:
        return Unreadable(self.name, "this backup is cut short, or damaged. Was all of it copied?")


def _kind_of(start: bytes) -> str:
    kinds = {b"SQLite format 3": "an SQLite database", b"PGDMP": "a PostgreSQL dump", b"PK": "a ZIP archive"}
    if not start:
        return "empty, and so "
    if start.startswith(_OPENING[:16]):
        return "unpacked. Pack it again with gzip: as it is, it is "
    return next((f"{kind}, " for opening, kind in kinds.items() if start.startswith(opening)), "")
