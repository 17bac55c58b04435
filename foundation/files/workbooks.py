"""The sheets of an Excel or OpenDocument workbook. A formula is read as its saved value."""

import io
import zipfile
import zlib
from collections.abc import Sequence

from python_calamine import CalamineError, CalamineWorkbook

from foundation.errors import Unreadable
from foundation.files.delimited import unguarded
from foundation.files.grids import Grid, Limits, tidy_grid
from foundation.files.text import Source
from foundation.files.workbook_size import Size

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_DAMAGED = "this is no workbook, or it is damaged or has a password. Save it again as .xlsx or CSV."


def is_workbook(source: Source) -> bool:
    return source.content.startswith((_ZIP, _OLD_EXCEL))


def sheets(source: Source, limits: Limits) -> list[tuple[str, Grid]]:
    if source.content.startswith(_OLD_EXCEL):  # whose size cannot be told before it is unpacked
        cause = "this is an old Excel file, or has a password. Save it again as .xlsx or CSV."
        raise Unreadable(source.name, cause)
    try:
        _require_modest_size(source, limits)
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.content))
        cells = {name: book.get_sheet_by_name(name).to_python(False) for name in book.sheet_names}
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Unreadable(source.name, _DAMAGED) from None
    grids = [
        (name, tidy_grid(f"{source.name}, {name}", enumerate(map(_unguarded, rows), 1), limits))
        for name, rows in cells.items()
    ]
    return [(name, grid) for name, grid in grids if grid]


def _unguarded(row: Sequence[object]) -> list[object]:
    """A workbook may have been saved from a CSV export."""
    return [unguarded(cell) if isinstance(cell, str) else cell for cell in row]


def _require_modest_size(source: Source, limits: Limits) -> None:
    with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
        if any(name.lower().endswith("workbook.bin") for name in archive.namelist()):
            raise Unreadable(source.name, "this is a binary workbook. Save it again as .xlsx or CSV.")
        limits.check(source.name, size=sum(member.file_size for member in archive.infolist()))
        size = Size(archive)
    limits.check(source.name, cells=size.cells, size=size.characters)
