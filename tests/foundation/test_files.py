import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foundation.errors import Unreadable
from foundation.files.json_values import read
from foundation.files.text import Source, decode, read_path

TEXT = "4 Café “Noir”\n2 Wingal\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_gives_the_same_text(encoding, line_end):
    assert decode(Source("f", TEXT.replace("\n", line_end).encode(encoding))) == TEXT


@pytest.mark.parametrize(
    "content", [b"one\ntwo\nPK\x03\x04", "é\n\n".encode() + b"\xff", b"one\r\ntwo\r\n\x81"]
)
def test_what_is_not_text_is_refused_with_its_line(content):
    with pytest.raises(Unreadable, match="f, line 3: "):
        decode(Source("f", content))


def test_a_missing_or_oversized_file_is_refused(tmp_path):
    with pytest.raises(Unreadable, match="No such file"):
        read_path(tmp_path / "absent", max_bytes=10)
    (tmp_path / "big").write_bytes(b"x" * 11)
    with pytest.raises(Unreadable, match="larger than the limit"):
        read_path(tmp_path / "big", max_bytes=10)


@pytest.mark.parametrize(
    "text",
    [
        '[\n{"a": 1},\n\n{"a": 2}]',
        '{"about": {"cards": [9]}, "cards": [\n{"a": 1},\n\n{"a": 2}]}',
        '\n{"a": 1}\n\n{"a": 2}\n',
    ],
)
def test_rows_know_their_lines(text):
    assert list(read("f", text)) == [
        (2, {"a": 1}),
        (4, {"a": 2}),
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("name,power\n", 1),
        ('[\n{"a": 1},\n{"a": }]', 3),
        ('[\n{"a": 1},\n{"a"', 3),
        ("[]\nmore", 2),
        ("[" * 100_000, 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_gives_its_line(text, line):
    with pytest.raises(Unreadable, match=f"f, line {line}: "):
        list(read("f", text))


@given(
    st.lists(st.dictionaries(st.text(max_size=3), st.text(max_size=5) | st.integers())),
    st.none() | st.integers(0, 4),
)
def test_rows_round_trip_however_they_are_indented(rows, indent):
    assert [value for _, value in read("f", json.dumps(rows, indent=indent))] == rows
