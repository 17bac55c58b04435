"""Deck lists as people write them."""

import json
import re
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from decks.builder.exporting import as_text
from decks.builder.reading import read_deck
from decks.games.names import name_key
from foundation.errors import Unreadable
from tests.data import TD01, card_row, import_rows, shared

ODD_NAMES = [
    "Wingal Brave",
    "99th-gen Robo, Daisy",
    "7 Seas Sailor",
    "Unit 01",
    'Dragon "Яeverse"',
    "PR♥ISM-Duo, Étoile",
    "Go!!",
    "#Trend, Kyo",
    "X-Ray Knight",
    "Cup24/25 Finals",
    "Heal",
]
TODAY = date(2026, 1, 1)


@pytest.fixture
def read(classic):
    import_rows(*(card_row(name, f"BT05/{n:03}EN") for n, name in enumerate(ODD_NAMES, 1)))
    return lambda text: read_deck(text, classic)


def summary(contents):
    return [(line.count, line.card.name if line.card else None) for line in contents.lines]


@pytest.mark.parametrize(
    "line",
    [
        "4 Wingal",
        "4x Wingal",
        "4 x Wingal",
        "x4 Wingal",
        "4xWingal",
        "4× Wingal",
        "Wingal x4",
        "Wingal 4x",
        "Wingal (4)",
        "Wingal 4",
        "4 TD01/009EN Wingal",
        "4 TD01/009EN : Wingal",
        "4 TD01/009EN",
        "4 td01_009",
        "4 Wingal [TD01/009EN]",
        "TD01/009EN Wingal x4",
        "- 4 Wingal",
        "• 4x WINGAL",
        "1. 4 Wingal",
        "\t４\u00a0Wingal\u200b ",
        "4\tWingal\t",
        '4,"Wingal"',
        "Wingal;4",
        "(4) Wingal",
        "4-Wingal",
        "4 Wingal\nhttps://decks.example/1",
        "1. Wingal x4",
        "G1: 4 Wingal",
        "Wingal x4:",
        "Wingal x4 (TD01/009EN)",
        "TD01/009EN\tWingal\t4",
        "4x Wingal - Booster",
        "4x Wingal (Dog) (foil)",
        "| Qty | Name |\n|---|---|\n| 4 | Wingal |",
        "4 - Wingal",
        "4 Wingal (Anime Promo)",
        "4 PR/9999EN Wingal",
        "4 Wingal # good dog",
        "4 Wingal #dog",
        "4 Wingal // good dog",
        "2 Wingal\n1 TD01/009EN\nwingal",
    ],
)
def test_ways_to_write_four_of_a_card(read, line):
    assert summary(read(line)) == [(4, "Wingal")]


@pytest.mark.parametrize(
    ("line", "count", "name"),
    [
        ("Wingal Brave", 1, "Wingal Brave"),
        ("99th-gen Robo, Daisy", 1, "99th-gen Robo, Daisy"),
        ('2,"99th-gen Robo, Daisy"', 2, "99th-gen Robo, Daisy"),
        ("7 Seas Sailor", 1, "7 Seas Sailor"),
        ("3 7 Seas Sailor", 3, "7 Seas Sailor"),
        ("Unit 01", 1, "Unit 01"),
        ("2 Dragon “Reverse”", 2, 'Dragon "Яeverse"'),
        ("prism duo etoile", 1, "PR♥ISM-Duo, Étoile"),
        ("Heal x3", 3, "Heal"),
        ("TD01/001EN\tCrimson Butterfly, Brigitte\t4", 4, "Crimson Butterfly, Brigitte"),
        ("Go!! x2", 2, "Go!!"),
        ("#Trend, Kyo", 1, "#Trend, Kyo"),
        ("2 #Trend, Kyo", 2, "#Trend, Kyo"),
        ("2 X-Ray Knight", 2, "X-Ray Knight"),
        ("7 Seas Sailor x2", 2, "7 Seas Sailor"),
        ("2 Cup24/25 Finals", 2, "Cup24/25 Finals"),
        ("Screamin’ and Dancin’ Announcer Shout", 1, "Screamin' and Dancin' Announcer, Shout"),
    ],
)
def test_awkward_names(read, line, count, name):
    assert summary(read(line)) == [(count, name)]


@pytest.mark.parametrize(
    "extra",
    [
        "Grade 2 (11)",
        "Triggers:",
        "== Main Deck ==",
        "G3 x7",
        "16 Triggers",
        "11x Grade 2",
        "Grade 0 (Triggers)",
        "Grade 1 + Perfect Guards",
        "Royal Paladin (50)",
        "Total: 50 cards",
        "# notes",
        "#Wingal",
        "#4 Wingal",
        "-----",
        "My best deck",
        "2014 champion",
        "Blaster Blade",
        "count,name",
    ],
)
def test_headings_and_titles_are_no_cards(read, extra):
    verdict = read(f"{extra}\n\n{TD01}").verdict(TODAY)
    assert (verdict.legal, verdict.verified, verdict.size) == (True, True, 50)


def test_a_bare_first_line_that_completes_the_deck_is_a_card(read):
    assert read("Blaster Blade\n" + TD01.replace("1 TD01/005EN Blaster Blade", "")).verdict(TODAY).legal


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("4 Wingall", "Did you mean Wingal"),
        ("4 Gallatin", "Did you mean Knight of Silence, Gallatin?"),
        ("4 TD01/009EN Wingal Bravve", "TD01/009EN is Wingal, not Wingal Bravve"),
        ("4 Zzyzx", "may not be imported"),
        ("4 TD01/005EN Wingal", "TD01/005EN is Blaster Blade, not Wingal"),
    ],
)
def test_a_line_that_fits_no_card_is_kept_and_explained(read, line, hint):
    contents = read(f"1 Flogal\n{line}")
    assert summary(contents) == [(1, "Flogal"), (4, None)]
    [problem] = [each for each in contents.verdict(TODAY).problems if each.code == "unknown-card"]
    assert problem.message.startswith("Line 2: ")
    assert hint in problem.message


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("4 TD01/005EN Wingal", ("TD01/005EN Blaster Blade", "TD01/009EN Wingal")),
        ("4 TD01/004EN Knight of Silence, Tristan", ("TD01/004EN Knight of Silence, Gallatin",)),
    ],
)
def test_a_number_and_a_name_of_different_cards_are_both_offered(read, line, offers):
    [unresolved] = read(line).unresolved
    assert unresolved.offers[: len(offers)] == offers


def test_two_printings_are_summed_before_the_limit_is_checked(read):
    import_rows(card_row("Wingal Brave", "EB01/001EN"))
    problems = read("3 BT05/001EN\n2 EB01/001EN Wingal Brave").verdict(TODAY).problems
    assert "Wingal Brave is there 5 times. Take out 1." in [problem.message for problem in problems]


@pytest.mark.parametrize(
    "number", ["G-CHB02/002EN SGR", "H-EB02/☆★☆EN", "BSF2019/BF-02", "PR/1EN (HOT VER.)"]
)
def test_an_odd_number_names_its_own_printing(read, number):
    import_rows(card_row("Wingal Brave", number))
    assert [line.reference for line in read(f"2 {number} Wingal Brave").lines] == [number]


@pytest.mark.parametrize("then", ["Main Deck", "Grade 3", ""])
def test_a_ride_deck_ends_at_a_heading_or_a_gap(read, then):
    contents = read(f"Ride Deck:\nGrade 0\nFlogal\n\nWingal\nGo!!\nUnit 01\n{then}\n4 Blaster Blade")
    assert [line.zone for line in contents.lines] == ["ride-deck"] * 4 + ["main"]


def test_cards_under_consideration_stay_out_of_the_deck(read):
    verdict = read(f"{TD01}\nMaybeboard:\n2 Go!!").verdict(TODAY)
    assert (verdict.size, [problem.code for problem in verdict.problems]) == (50, ["zone"])


def test_a_bare_name_is_the_card_in_the_pool_and_then_the_earliest(read):
    import_rows(card_row("Wingal", "V-BT01/001EN", power=8000), card_row("Flogal", "BT15/001EN", power=4000))
    contents = read("Wingal\nFlogal")
    assert [line.printing.number for line in contents.lines] == ["TD01/009EN", "TD01/016EN"]
    assert [remark.cards for remark in contents.remarks] == [("Flogal",)]


@pytest.mark.parametrize(
    "text",
    [
        f"First vanguard: Flogal\n{TD01}",
        "FV: Flogal\n" + TD01.replace("4 TD01/016EN", "3 TD01/016EN"),
        "First vanguard\n#mine\n1 Flogal\n" + TD01.replace("4 TD01/016EN", "3 TD01/016EN"),
        TD01.replace("TD01/016EN Flogal", "Flogal (FV)"),
        "Starting Vanguard\n1 Flogal\n" + TD01.replace("4 TD01/016EN", "3 TD01/016EN"),
    ],
)
def test_the_first_vanguard_is_one_of_the_fifty(read, text):
    contents = read(text)
    assert contents.verdict(TODAY).legal
    assert contents.for_engine("deck", TODAY).roles == (("first-vanguard", ("Flogal",)),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 Flogal\n100 Wingal", "line 2: 100 copies"),
        ("1 Flogal\n" + "x" * 301, "line 2: a line can be 300"),
        ("1 Flogal\n\0", "line 2: this is binary"),
        ("1 Flogal\n" * 501, "line 501: a list can have 500"),
        ("\n" * 100_001, "longer than the limit"),
    ],
    ids=lambda value: value[-20:].encode().hex(),
)
def test_a_list_past_a_limit_is_refused(read, text, message):
    with pytest.raises(Unreadable, match=message):
        read(text)


FRAGMENTS = [
    "4 ",
    "x2",
    "Wingal",
    "Flogal",
    "Zzyzx",
    "TD01/005EN",
    "Sideboard",
    "FV",
    "Ride deck",
    "G zone",
    "Buddy",
    " (provisional)",
    ":",
    "(",
    ")",
    "#",
    ",",
    " ",
    "\n",
    "\n",
    "Grade 1",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join))
def test_any_list_reads_back_from_our_export_as_the_same_deck(read, text):
    def held(contents):
        return sorted((line.zone, line.reference, line.count, line.is_provisional) for line in contents.lines)

    try:
        contents = read(text)
    except Unreadable:
        return
    assert held(read(as_text(contents))) == held(contents)


@pytest.mark.parametrize("pattern", ["{}", "2 {}", "{} x2"])
def test_every_real_name_is_read_as_its_card(pattern, classic):
    sets = shared("vanguard/cgs/sets").glob("*.json")
    names = {row["name"] for path in sets for row in json.loads(path.read_bytes())}
    awkward = sorted(name for name in names if re.search(r"[\d#/:()\[\]]|^[xX]|\W[xX]$|^\W|^\w+$", name))
    import_rows(*(card_row(name, f"BT50/{n}") for n, name in enumerate(awkward)))
    for start in range(0, len(awkward), 400):
        some = awkward[start : start + 400]
        contents = read_deck("\n".join(["1 Wingal", *map(pattern.format, some)]), classic)
        assert {name_key(line.card.name) for line in contents.lines if line.card} >= set(map(name_key, some))
