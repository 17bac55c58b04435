"""Lists of players and teams, as shops paste and save them."""

import pytest

from foundation.errors import Unreadable
from foundation.files.text import Source
from tests.data import workbook
from tournaments.events.entrants import Entrant, pasted, read_entrants

THREE = [Entrant(("Ann Lee",)), Entrant(("Zoë",)), Entrant(("Cy",))]
PAIRS = [Entrant(("Ann", "Bob")), Entrant(("Cy", "Di"))]
TEAMS = [Entrant(("Ann", "Bob"), "Knights"), Entrant(("Cy", "Di"), "Owls")]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoë\nCy",
        "\ufeff  Ann\u00a0 Lee \r\n\r\nZoe\u0308\r\nCy,\r\n",
        "Ann Lee, Zoë, Cy",
        "1. Ann Lee\n2) Zoë\n3.Cy",
        "1 - Ann Lee\n2 - Zoë\nCy",
        "Tonight:\n- Ann Lee\n- Zoë\n- Cy",
        "```\n• Ann Lee\n• Zoë\n• Cy\n```",
        "Players\nAnn Lee\nZoë\nCy\nTotal: 3",
        "Friday night\nName\nAnn Lee\nZoë\nCy",
        "1\tAnn Lee\n2\tZoë\n3\tCy",
        "Ann Lee\tann@example.com\nZoë\tz@example.com\nCy\t",
        "#\tName\tDeck\n1\tAnn Lee\tKagero\n2\tZoë\t\n3\tCy\tNova",
        "Timestamp,Your name,Email address\n9:01,Ann Lee,a@example.com\n9:02,Zoë,\n9:05,Cy,",
        "First name;Last name\nAnn;Lee\nZoë;\n;Cy",
        '[{"name": "Ann Lee"}, {"name": "Zoë"}, {"name": "Cy"}]',
    ],
)
def test_pasted_players(text):
    assert pasted(text, teams=False) == THREE


@pytest.mark.parametrize(
    "names",
    [
        ["Player 1", "Player 2"],
        ["Smith, Ann"],
        ["Smith, Ann", "Jones, Bob", "Lee, Cy"],
        ["=1+1", "<b>", "@all"],
        ["Ann", "Player", "Total"],
        ["2 Fast", "007", "3.14"],
        ["先導 アイチ", "[KN] Ann"],
    ],
)
def test_names_that_look_like_something_else_are_kept(names):
    assert [each.players[0] for each in pasted("\n".join(names), teams=False)] == names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann & Bob\nCy + Di", PAIRS),
        ("1. Ann and Bob\n2. Cy / Di", PAIRS),
        ("Ann\tBob\nCy\tDi", PAIRS),
        ("Player 1,Player 2\nAnn,Bob\nCy,Di", PAIRS),
        ("Knights: Ann, Bob\nOwls: Cy & Di", TEAMS),
        ("Player 2,Team,Player 1\nBob,Knights,Ann\nDi,Owls,Cy", TEAMS),
        ("Team,Name\nKnights,Ann\nOwls,Cy\nknights,Bob\nOwls,Di", TEAMS),
        ('[{"team": "Knights", "players": ["Ann", "Bob"]}, {"team": "Owls", "players": "Cy, Di"}]', TEAMS),
    ],
)
def test_pasted_teams(text, expected):
    assert pasted(text, teams=True) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", "Ann Lee\r\nZoë\r\nCy".encode("utf-16")),
        ("list.csv", '"Ann Lee",,\nZoë,,\nCy,,\n,,\n'.encode("cp1252")),
        ("list.csv", "1;Ann Lee\n2;Zoë\n3;Cy".encode()),
        ("list.xlsx", workbook(Sheet=[[1, "Ann Lee"], [2, "Zoë"], [3, "Cy"]])),
        ("list.xlsx", workbook(Notes=[["Fee", 5]], Entries=[["Name"], ["Ann Lee"], ["Zoë"], ["Cy"]])),
    ],
    ids=["utf-16", "padded", "numbered", "workbook", "second sheet"],
)
def test_saved_players(name, content):
    assert read_entrants(Source(name, content), teams=False) == THREE


def test_partners_in_a_workbook_without_a_header():
    assert (
        read_entrants(Source("a.xlsx", workbook(Sheet=[["Ann", "Bob"], ["Cy", "Di"]])), teams=True) == PAIRS
    )


def test_a_table_gives_clubs_byes_tables_and_payment():
    text = 'Name,Shop,Earned byes,Table,Paid\n"Smith, Ann",North,2,7.0,Yes\nBob,,-,,no\nTotal,,2,7,'
    assert pasted(text, teams=False) == [Entrant(("Smith, Ann",), "", "North", 2, 7, True), Entrant(("Bob",))]


def test_partners_have_one_team_name_in_either_order():
    assert Entrant(("bob", "Ann")).team_name == Entrant(("Ann", "bob")).team_name == "Ann & bob"


@pytest.mark.parametrize(
    ("text", "teams", "cause"),
    [
        ("Ann\n" + "x" * 61, False, "line 2: .* longer than 60"),
        ("Ann\n\u200b", False, "line 2: .* is not a name"),
        ("Ann\nB\0b", False, "line 2: this is binary"),
        ("Name,Byes\nAnn,1\nBob,-1", False, "line 3: “-1” under byes"),
        ("Name,Club\n,North", False, "line 2: the row names no player"),
        ("Club,Paid\nNorth,yes", False, "no column is headed Name"),
        ("Name", False, "names nobody"),
        ("Knights: Ann, Bob\nOwls:", True, "line 2: the row names no player"),
        ("A, B, C, D, E, F, G", True, "line 1: a team can have 6"),
        ("\n".join(f"P{n}" for n in range(10_001)), False, "line 10001: an event can have 10,000"),
    ],
    ids=range(10),
)
def test_a_bad_list_is_refused_with_its_line(text, teams, cause):
    with pytest.raises(Unreadable, match=cause):
        pasted(text, teams=teams)
