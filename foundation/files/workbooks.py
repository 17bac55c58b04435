"""The sheets of an Excel or OpenDocument workbook. A formula is read as its saved value."""

import io
import re
import zipfile
import zlib
from functools import reduce

from python_calamine import CalamineError, CalamineWorkbook

from foundation.errors import Unreadable
from foundation.files.grids import MAX_CELLS, MAX_UNPACKED_BYTES, Grid, tidy_grid
from foundation.files.text import Source

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br\s*=\s*["']([A-Za-z]+)(\d{1,12})["'][^<>]*(?<!/)>""")
_DAMAGED = "this is no workbook, or it is damaged or has a password. Save it again as .xlsx or CSV."


def is_workbook(source: Source) -> bool:
    return source.content.startswith((_ZIP, _OLD_EXCEL))


def sheets(source: Source) -> list[tuple[str, Grid]]:
    if source.content.startswith(_OLD_EXCEL):  # whose size cannot be told before it is unpacked
        cause = "this is an old Excel file, or has a password. Save it again as .xlsx or CSV."
        raise Unreadable(source.name, cause)
    try:
        _require_modest_size(source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.content))
        cells = {name: book.get_sheet_by_name(name).to_python(False) for name in book.sheet_names}
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Unreadable(source.name, _DAMAGED) from None
    grids = [(name, tidy_grid(f"{source.name}, {name}", enumerate(rows, 1))) for name, rows in cells.items()]
    return [(name, grid) for name, grid in grids if grid]


def _require_modest_size(source: Source) -> None:
    """The reader lays out the whole rectangle of a sheet, so one far cell could take all the memory."""
    with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Unreadable(source.name, f"unpacked, it is over {MAX_UNPACKED_BYTES // 1_000_000} MB.")
        area = 0
        for member in archive.infolist():
            width = height = 0
            for found in _FILLED_CELL.finditer(archive.read(member)):
                width = max(width, reduce(lambda sum_, letter: 26 * sum_ + letter - 64, found[1].upper(), 0))
                height = max(height, int(found[2]))
            area += width * height
    if area > MAX_CELLS:
        raise Unreadable(
            source.name, f"its sheets span over {MAX_CELLS:,} cells. Is there a stray one far out?"
        )
