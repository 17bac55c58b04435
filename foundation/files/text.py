"""From a path or an upload to clean text, whichever editor saved it."""

import codecs
import re
from pathlib import Path
from typing import Any, NamedTuple

from django.core.files.uploadedfile import UploadedFile

from foundation.errors import Unreadable
from foundation.wording import printable

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_NOT_STORABLE = re.compile(r"[\x00\ud800-\udfff]")
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")


class Source(NamedTuple):
    name: str
    content: bytes


def read_path(path: Path, *, max_bytes: int) -> Source:
    try:
        with path.open("rb") as file:
            return _within_limit(printable(str(path)), file.read(max_bytes + 1), max_bytes)
    except OSError as error:
        raise Unreadable(str(path), f"{error.strerror}.") from None


def read_upload(upload: "UploadedFile[Any]", *, max_bytes: int) -> Source:
    return _within_limit(upload.name or "the upload", upload.read(max_bytes + 1), max_bytes)


def _within_limit(name: str, content: bytes, max_bytes: int) -> Source:
    if len(content) > max_bytes:
        raise Unreadable(name, f"the file is larger than the limit of {max_bytes / 1e6:g} MB.")
    return Source(name, content)


def decode(source: Source) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""
    if source.content.startswith((b"PK\x03\x04", b"SQLite format")):
        raise Unreadable(
            source.name, "this is a workbook, an archive or a database, not a text or JSON file.", line=1
        )
    encoding = _encoding_of(source.content)
    try:
        return clean(source.content.decode(encoding), source.name)
    except UnicodeDecodeError as error:
        line = source.content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Unreadable(
            source.name, "this is not text, or not in an encoding such as UTF-8.", line=line
        ) from None


def clean(text: str, name: str) -> str:
    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").removesuffix("\x1a")
    if found := _NOT_TEXT.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Unreadable(name, "this is binary data, not text.", line=line)
    return text


def is_text(text: str) -> bool:
    return not _NOT_TEXT.search(text)


def is_storable(text: str) -> bool:
    """PostgreSQL cannot even compare a NUL, and UTF-8 has no way to write half of a surrogate pair."""
    return not _NOT_STORABLE.search(text)


def _encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    head = content[:200]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) * 0.8:
            return encoding
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        # Read as Windows-1252, a damaged UTF-8 file would have its other accents garbled in silence.
        return "utf-8" if _UTF8_SEQUENCE.search(content) else "cp1252"
    return "utf-8"
