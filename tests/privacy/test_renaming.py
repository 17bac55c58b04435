import json

import pytest

from cardsite.privacy.renaming import Renaming


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Ann", "Ann against Annie, Joann and Ann's team", "X against Annie, Joann and X's team"),
        ("Ann", "Ann Smith and Ann", "Ann Smith and X"),
        ("Will", "Will will play", "X will play"),
        ("Zébulon", "ZÉBULON, zébulon_1.jpg", "X, X_1.jpg"),
        ("a.b+c", "a.b+c and aXbbc", "X and aXbbc"),
        ("山田", "山田 against 山田太郎", "X against 山田太郎"),
        ("table", "Round 1, table 2", "Round 1, table 2"),
        ("1", "Round 1, table 1", "Round 1, table 1"),
        ("table", "table", "X"),
    ],
)
def test_only_the_name_itself_is_replaced(name, text, expected):
    assert Renaming([name, ""], "X", kept=["Ann Smith", "Bo"])(text) == expected


def test_a_name_that_somebody_else_has_stays():
    assert Renaming(["Ann", "Ann (2)"], "X", kept=["Ann"])(["Ann", "Ann against Ann (2)"]) == [
        "Ann",
        "Ann against X",
    ]


def test_codes_and_cards_stay_whatever_the_name():
    renaming = Renaming(["valid"], "X")
    assert renaming({"verdict": "valid", "headline": "valid wins"}) == {
        "verdict": "valid",
        "headline": "X wins",
    }
    deck = {"name": "valid deck", "cards": {"valid": 4}}
    record = {"seed": "valid", "cards": [{"name": "valid"}], "decks": [deck]}
    assert json.loads(renaming.in_document(json.dumps(record))) == record | {
        "decks": [deck | {"name": "X deck"}]
    }
