import csv
import io
import sqlite3
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foundation.errors import Unreadable
from foundation.files import grids
from foundation.files.delimited import as_csv
from foundation.files.tables import read_tables
from foundation.files.text import Source
from tests.data import workbook

KNOWN = {"name", "power", "text"}
GRID = [["Name", "Power", "Text"], ['Étoile, the "Star"', "7000", "One;\ntwo"], ["Wingal", "6000", ""]]
CELLS = [
    {"Name": 'Étoile, the "Star"', "Power": "7000", "Text": "One;\ntwo"},
    {"Name": "Wingal", "Power": "6000", "Text": None},
]


def read(content):
    return read_tables(
        Source("f", content.encode() if isinstance(content, str) else content), KNOWN, grids.Limits()
    )


def delimited(separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(GRID)
    return text.getvalue()


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    "above", ["", "\n\n", "My cards, as of today\n", "Cards{0}{0}\n{0}{0}\n", "sep={0}\n"]
)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")])
def test_csv_as_people_save_it(separator, above, encoding, end):
    text = above.format(separator) + delimited(separator) + f"\n{separator}\n"
    [table] = read(text.replace("\n", end).encode(encoding))
    assert [row.cells for row in table.rows] == CELLS
    assert [row.line - above.count("\n") for row in table.rows] == [2, 4]


def test_a_workbook_gives_a_table_for_each_sheet_that_has_rows():
    tables = read(
        workbook(One=[["A title"], [], *GRID], Empty=[], Two=[["Name", "Power"], ["Flogal", 5000.0]])
    )
    assert [table.place for table in tables] == ["f, One", "f, Two"]
    assert [(row.line, row.cells) for row in tables[0].rows] == list(zip((4, 5), CELLS, strict=True))
    assert repr(tables[1].rows[0].cells["Power"]) == "5000"


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_database_gives_its_tables_and_runs_nothing(tmp_path, journal):
    database = sqlite3.connect(tmp_path / "db")
    database.executescript(
        f'''PRAGMA journal_mode = {journal};
        CREATE TABLE "my ""cards""" (name, power, twice AS (2 * power)); CREATE TABLE empty (a);
        CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n) SELECT * FROM n;
        INSERT INTO "my ""cards""" VALUES ('Wingal', 6000);'''
    )
    database.close()
    [table] = read((tmp_path / "db").read_bytes())
    assert (table.sheet, table.rows[0].cells) == ('my "cards"', {"name": "Wingal", "power": 6000})


def test_no_row_is_lost_without_a_header_above_it_or_by_a_stray_separator():
    [bare] = read("Wingal,6000\nFlogal,5000")
    assert (bare.has_header, bare.columns, len(bare.rows)) == (False, ["Column 1", "Column 2"], 2)
    [table] = read("Wingal,6000,-\nName,Power,Text\nKnight, Bors,10000,-\nName,Power,Text\nFlogal,5000")
    assert [(row.line, bool(row.fault)) for row in table.rows] == [(1, True), (3, True), (5, False)]


@pytest.mark.parametrize(
    "header", ["Column 2,,Name,Power", "Name,Column 3,Name,Power", "Column 3,Column 3 (2),,Name"]
)
def test_no_column_is_lost_to_one_that_has_the_name_it_would_be_given(header):
    [table] = read(f"{header}\na,b,c,d")
    assert [table.rows[0].cells[column] for column in table.columns] == ["a", "b", "c", "d"]


def zipped(**members):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return archive.getvalue()


SHARED = '<c t="s"><v>0</v></c>'


def open_document(*rows):
    """Each row is a text, and how often it is repeated across and down."""

    def row(text, across, down):
        value = f'office:value-type="string"><text:p>{text}</text:p' if text else "><text:p/"
        cell = f'<table:table-cell table:number-columns-repeated="{across}" {value}></table:table-cell>'
        return f'<table:table-row table:number-rows-repeated="{down}">{cell}</table:table-row>'

    table = f'<table:table table:name="S">{"".join(row(*each) for each in rows)}</table:table>'
    members = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<m/>"}
    return zipped(**members, **{"content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>"})


def test_an_open_document_may_repeat_empty_cells_to_the_edge_of_its_sheet():
    [table] = read(open_document(("Name", 1, 1), ("Wingal", 1, 2), ("", 16_384, 1_048_000)))
    assert [row.cells for row in table.rows] == [{"Name": "Wingal"}] * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "line 1: the file is empty"),
        ('Name,Power\nWingal,6000\n"Flogal,5000\nBors,1', "line 3: a quote in this row is not closed"),
        (",".join("x" * 201), "line 1: a table can have 200 columns"),
        (workbook(One=GRID)[:900], "damaged"),
        (zipped(letter="Dear reader"), "no workbook"),
        (zipped(sheet='<sheetData><c r="XFD1048576"><v>1</v></c></sheetData>'), "over 6,000,000 cells"),
        (open_document(("x", 150, 100_000)), "over 6,000,000 cells"),
        (open_document(("x" * 3000, 100, 1000)), "unpacked, it is over 200 MB"),
        (
            zipped(sharedStrings=f"<si><t>{'x' * 10**6}</t></si>", a=f"<row>{SHARED * 201}</row>"),
            "over 200 MB",
        ),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old Excel file"),
        (b"SQLite format 3\0" + bytes(600), "database is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "file",
)
def test_a_file_that_cannot_be_read_names_the_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(content)


def test_too_many_rows_are_refused():
    with pytest.raises(Unreadable, match="line 250001: a table can have 250,000 rows"):
        read("Name,Power\n" + "a,1\n" * grids.MAX_ROWS)


@given(st.text("=+-@'\" ,;\na1", min_size=1, max_size=6).map(str.strip).filter(bool))
def test_exported_text_is_never_a_formula_and_reads_back(text):
    written = as_csv([["Name", "Power"], [text, 1]])
    cell = list(csv.reader(io.StringIO(written)))[1][0]
    assert cell == "-" or cell[0] not in "=+-@"
    assert read(written)[0].rows[0].cells["Name"] == text
