"""Small files that unpack to a great deal, and bodies past the limit, are refused before they take memory."""

import io
import json
import struct
import tracemalloc
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from foundation.errors import Unreadable
from foundation.files.grids import Limits
from foundation.files.tables import read_tables
from foundation.files.text import Source
from foundation.screening import MAX_BODY_BYTES
from tests.data import workbook
from tournaments.disputes.limits import MAX_FILES_AT_ONCE, MAX_PHOTO_BYTES

SHEET = "xl/worksheets/sheet1.xml"


def with_sheet(change, *, name=SHEET, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Cards=[["Name"], ["Wingal"]]))) as old,
        zipfile.ZipFile(packed, "w", method) as new,
    ):
        for each in sorted(old.namelist(), key=name.__eq__):
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return packed.getvalue()


def padded(sheet):
    return sheet + b" " * 20_000_000


def understated(archive):
    """The last entry of the directory says that its file is of 500 bytes."""
    at = archive.rindex(b"PK\1\2") + 24
    return archive[:at] + struct.pack("<I", 500) + archive[at + 4 :]


def with_entities(sheet):
    entities = b'<!DOCTYPE w [<!ENTITY a "%b">]><worksheet' % (b"x" * 1_000)
    return sheet.replace(b"<worksheet", entities, 1).replace(b"<sheetData>", b"<sheetData>" + b"&a;" * 500)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: with_sheet(padded), "unpacked, it is over 1 MB"),
        (lambda: understated(with_sheet(padded)), "damaged"),
        (lambda: understated(with_sheet(padded, method=zipfile.ZIP_BZIP2)), "damaged"),
        (lambda: with_sheet(with_entities), "damaged"),
        (lambda: with_sheet(lambda xml: b"?" + xml, name="xl/styles.xml"), "damaged"),
        (lambda: json.dumps([{"Name": [[]] * 100_000}]).encode(), "over 1,000 cells"),
    ],
    ids=["large", "understated", "understated bzip2", "entities", "unmeasurable", "nested JSON"],
)
def test_a_file_that_unpacks_past_the_limit_is_refused_in_little_memory(make, cause):
    source = Source("f", make())
    tracemalloc.start()
    try:
        with pytest.raises(Unreadable, match=cause):
            read_tables(source, {"name"}, Limits(cells=1_000, megabytes=1))
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


class Unread(io.BytesIO):
    def read(self, *_):
        raise AssertionError("The body was read.")


@pytest.mark.parametrize("path", ["/games/upload/", "/api/v1/games/"])
def test_a_body_past_the_limit_is_refused_unread(client, path):
    huge = {"CONTENT_LENGTH": "80000001", "wsgi.input": Unread()}
    response = client.post(path, {"file": SimpleUploadedFile("f", b"x")}, **huge)
    assert (response.status_code, "the limit of 80 MB" in response.text) == (413, True)


def test_the_limit_has_room_for_the_largest_upload():
    assert MAX_FILES_AT_ONCE * MAX_PHOTO_BYTES < MAX_BODY_BYTES


@pytest.mark.parametrize(("body", "status"), [(b'{"text": "4 Wingal"}', 411), (b"", 400)])
def test_a_chunked_body_is_refused_and_not_taken_for_an_empty_one(db, client, body, status):
    chunked = {"HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input": io.BytesIO(body)}
    assert client.generic("POST", "/api/v1/decks/check/", **chunked).status_code == status


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (r'{"text": "\u0000"}', 400, "`text` holds a NUL"),
        (r'{"more": [{"\ud800": 1}]}', 400, "`more` holds a NUL, or half of a surrogate pair"),
        ('{"more": 1e999}', 400, "`more` holds a number that is too large"),
        ("[]", 400, "must be a JSON object"),
        ('{"more": ' + "[" * 101 + "]" * 101 + "}", 400, "nested too deeply"),
        ("[" * 100_000, 400, "nested too deeply"),
        (" " * 3_000_000, 413, "larger than 2.5 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_json_that_nothing_could_hold_is_refused_for_every_field(db, client, body, status, cause):
    response = client.post("/api/v1/decks/check/", body, "application/json")
    assert (response.status_code, cause in response.json()["detail"]) == (status, True)


def test_a_body_in_another_encoding_is_refused(client):
    response = client.generic("POST", "/decks/check/", "text=+AAA-", "multipart/form-data; charset=utf-7")
    assert (response.status_code, response.text) == (400, "The request must be in UTF-8.")
