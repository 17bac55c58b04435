import json

import pytest

from foundation.errors import Unreadable
from foundation.files.delimited import as_csv
from foundation.files.text import Source
from tests.data import workbook
from tournaments.events.results_file import COLUMNS, read_results, read_stages, rows_of
from tournaments.swiss.results import Result

HEADER = "round,player_a,player_b,wins_a,wins_b,draws"
ROUNDS = [
    [Result("Zoë", "007", 3, 0), Result("=1+1", "Lee, Jo", 1, 0, 1), Result("Eve", None, 2, 0)],
    [
        Result("Zoë", "=1+1", 0, 0, double_loss=True),
        Result("007", "Eve", 0, 0),
        Result("Lee, Jo", None, 0, 2),
    ],
]
ROWS = [rows_of(number, result) for number, results in enumerate(ROUNDS, 1) for result in results]
OBJECTS = [dict(zip(COLUMNS, row, strict=True)) for row in ROWS]


def source(*lines, header=HEADER):
    return Source("results.csv", "\n".join([header, *lines]).encode())


@pytest.mark.parametrize(
    "content",
    [
        as_csv([COLUMNS, *ROWS]).encode(),
        as_csv([["Friday night"], [], COLUMNS, *ROWS]).encode("utf-16"),
        json.dumps(OBJECTS).encode(),
        json.dumps({"name": "Friday", "standings": [{"rank": 1}], "results": OBJECTS, "decks": []}).encode(),
    ],
    ids=["csv", "titled", "json", "export"],
)
def test_what_is_written_is_read_back(content):
    assert read_results(Source("results", content)) == ROUNDS


def test_a_workbook_with_a_sheet_for_each_round():
    book = workbook(
        Standings=[["rank", "player"], [1, "Ann"]],
        First=[["Round", "Player A", "Player B", "Wins A", "Wins B", "Draws"], [1.0, "Ann", 7, 2.0, 1, None]],
        Second=[COLUMNS, [2, 7, "Ann", 1, 1, 1]],
    )
    assert read_results(Source("r.xlsx", book)) == [[Result("Ann", "7", 2, 1)], [Result("7", "Ann", 1, 1, 1)]]


def test_no_results_yet():
    assert read_results(source()) == read_results(Source("r.json", b'{"results": []}')) == []


def test_round_numbers_only_give_the_order():
    rounds = read_results(source("10,A,B,2,0,0", "2,A,B,0,2,0", "10,C,,2,0,0"))
    assert rounds == [[Result("A", "B", 0, 2)], [Result("A", "B", 2, 0), Result("C", None, 2, 0)]]


def test_the_cut_is_read_apart():
    both = source("1,A,B,2,0,0,swiss", "1,B,A,2,1,0,Cut", header=f"{HEADER},stage")
    assert read_stages(both)[:2] == ([[Result("A", "B", 2, 0)]], [[Result("B", "A", 2, 1)]])
    assert read_results(both) == [[Result("A", "B", 2, 0)]]


@pytest.mark.parametrize(
    "row", ["1,A,,2,0,0", "1,A,BYE,2.0,0,", "1,A,** bye **,,,", "1,A,-,2,0,0", "1,Bye,A,0,2,0", "1,A"]
)
def test_ways_to_write_a_bye(row):
    assert read_results(source(row)) == [[Result("A", None, 2, 0)]]


def test_a_player_called_bye():
    rounds = read_results(source("1,A,Bye,2,0,0", "2,Bye,B,2,1,0"))
    assert rounds == [[Result("A", "Bye", 2, 0)], [Result("Bye", "B", 2, 1)]]


def test_a_name_keeps_its_first_spelling():
    rounds = read_results(source("1,Zoë  O'Lee,B,2,0,0", "2,b, ZOE\u0308\xa0o’lee ,l,l,0"))
    assert rounds == [[Result("Zoë O'Lee", "B", 2, 0)], [Result("B", "Zoë O'Lee", 0, 0, double_loss=True)]]


def test_a_repeated_result_counts_once():
    assert read_results(source("1,A,B,2,1,0", "1,A,B,2,1,0", "1,B,A,1,2,0")) == [[Result("A", "B", 2, 1)]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,C,D,two,0,0", 'wins_a is "two"'),
        ("1,C,D,2,,0", "wins_b is blank"),
        ("1,C,D,2,-1,0", 'wins_b is "-1"'),
        ("1,C,D,1.5,0,0", 'wins_a is "1.5"'),
        ("1,C,D,L,2,0", 'wins_a is "L"'),
        ("1,C,D,0,0,100", "draws .* from 0 to 99"),
        ("101,C,D,2,0,0", "round .* from 1 to 100"),
        ("1,C,D,,,", "C against D has no result"),
        ("1,C,c,2,0,0", "C cannot play against themselves"),
        ("1,,D,2,0,0", "player_a names nobody"),
        ("1,B,A,2,1,0", "B has another result in round 1, on line 2"),
        ("1,C,A,2,1,0", "A has another result in round 1, on line 2"),
        (f"1,{'x' * 61},D,2,0,0", "the name .* over 60 characters"),
        ("1,Lee, Jo,D,2,0,0", "the row has more cells"),
    ],
)
def test_a_bad_row_is_refused_by_its_line(row, cause):
    with pytest.raises(Unreadable, match=f"results.csv, line 3: {cause}"):
        read_results(source("1,A,B,2,1,0", row))


@pytest.mark.parametrize("name", [["A"], True, "A\0", "\ud800"], ids=ascii)
def test_json_can_hold_what_is_no_name(name):
    with pytest.raises(Unreadable, match=r"line 1: .*(neither text|control characters)"):
        read_results(Source("r.json", json.dumps([OBJECTS[0] | {"player_a": name}]).encode()))


def test_missing_columns_are_named():
    with pytest.raises(Unreadable, match="line 1: the header lacks wins_b, draws"):
        read_results(source("1,A,B,2", header="round,player_a,player_b,wins_a"))


def test_too_many_players():
    with pytest.raises(Unreadable, match="line 10002: an event can have 20,000 players"):
        read_results(source(*(f"1,A{table},B{table},2,0,0" for table in range(10_001))))
