"""How much a workbook holds, found out before it is loaded.

The reader lays out the whole rectangle of a sheet and copies each text into every cell that uses it, so a
small file with one far cell, or with much repetition, could take all the memory.
"""

import copy
import re
import zipfile
from functools import reduce
from xml.parsers import expat

_REFERENCE = re.compile(r"([A-Z]{1,7})(\d{1,12})")


class Size:
    """Of an Excel or an OpenDocument workbook. Raises ValueError for a damaged one."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.cells = self.characters = 0
        self._shared_lengths: list[int] = []
        self._width = self._height = self._row = self._column = 0
        self._rows = self._columns = 1  # how often the open row and cell are repeated
        self._open, self._is_filled, self._is_shared = "", False, False
        for member in sorted(
            archive.infolist(), key=lambda each: "sharedstrings" not in each.filename.lower()
        ):
            self._measure(member.filename, _unpacked(archive, member))

    def _measure(self, name: str, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.EntityDeclHandler = _refuse_entities
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        self._open = ""
        try:
            parser.Parse(content, True)
        except expat.ExpatError as error:
            is_xml = self._open or b"sheetData" in content or (content and name.lower().endswith(".xml"))
            if is_xml:  # or else it is a picture, or the like
                raise ValueError(error) from None

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._open = tag.rpartition(":")[2]
        match self._open:
            case "sheetData" | "table":
                self._width = self._height = self._row = 0
            case "si":
                self._shared_lengths.append(0)
            case "row" | "table-row":
                self._rows, self._column = _count(attributes, "table:number-rows-repeated"), 0
                self._row = _count(attributes, "r") if "r" in attributes else self._row + self._rows
            case "c" | "table-cell" | "covered-table-cell":
                self._columns = _count(attributes, "table:number-columns-repeated")
                self._column += self._columns
                self._is_filled, self._is_shared = (
                    "office:value-type" in attributes,
                    attributes.get("t") == "s",
                )
                self.characters += len(attributes.get("office:string-value", "")) * self._rows * self._columns
                if place := _REFERENCE.fullmatch(attributes.get("r", "").upper()):
                    self._column = reduce(lambda sum_, letter: 26 * sum_ + ord(letter) - 64, place[1], 0)
                    self._row = int(place[2])
            case "s":  # so many spaces
                self.characters += _count(attributes, "text:c") * self._rows * self._columns

    def _text(self, text: str) -> None:
        self._is_filled = True
        if self._open == "t" and self._shared_lengths and not self._row:
            self._shared_lengths[-1] += len(text)
        elif self._open == "v" and self._is_shared and text.isdecimal():
            self.characters += sum(self._shared_lengths[int(text) : int(text) + 1])
        else:
            self.characters += len(text) * self._rows * self._columns

    def _end(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "c" | "table-cell" | "covered-table-cell":
                if self._is_filled:
                    self._width, self._height = max(self._width, self._column), max(self._height, self._row)
                self._columns = 1
            case "row" | "table-row":
                self._rows = 1
            case "sheetData" | "table":
                self.cells += self._width * self._height
                self._width = self._height = 0


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """An archive may understate a size, so one byte more than it says is asked for, and no more than that."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("Other methods cannot be unpacked a little at a time.")
    stated, member = member.file_size, copy.copy(member)
    member.file_size += 1
    with archive.open(member) as packed:
        content = packed.read(stated + 1)
    if len(content) > stated:
        raise ValueError("It is larger than it says.")
    return content


def _refuse_entities(*_: object) -> None:
    raise ValueError("An entity is text that multiplies, and no spreadsheet writes one.")


def _count(attributes: dict[str, str], name: str) -> int:
    return abs(int(attributes.get(name, "1")))
