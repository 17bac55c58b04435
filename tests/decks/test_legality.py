from datetime import date

import pytest

from decks.builder.reading import read_deck, read_deck_file
from decks.formats.models import Format
from tests.data import (
    ODDITY,
    TD01,
    TD01_WITH_ODDITY,
    TD02,
    TD03,
    TD04,
    card_row,
    import_bytes,
    import_rows,
    shared,
)

pytestmark = pytest.mark.usefixtures("db")
MARRON = "4 TD01/008EN Little Sage, Marron"
EPONA = "4 TD01/013EN Bringer of Good Luck, Epona"
TRUMPETER = "1 TD01/012EN Stardust Trumpeter"


def verdict(text, slug="vanguard-classic", on=date(2026, 1, 1)):
    return read_deck(text, Format.objects.named(slug)).verdict(on)


def codes(text, **options):
    return [problem.code for problem in verdict(text, **options).problems]


@pytest.mark.parametrize("text", [TD01, TD02, TD03, TD04], ids=["TD01", "TD02", "TD03", "TD04"])
def test_the_starter_decks_are_legal(text):
    result = verdict(text)
    assert (result.legal, result.verified, result.size, result.warnings) == (True, True, 50, ())


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (EPONA, "3 Bringer of Good Luck, Epona", ["deck-size", "trigger-count"]),
        (TRUMPETER, "2 Stardust Trumpeter", ["deck-size"]),
        (TRUMPETER, "1 Shining Lady", ["trigger-count"]),
        (EPONA, "3 Shining Lady\n1 Ring Girl, Clara", ["heal-limit"]),
        (TRUMPETER, "1 Little Sage, Marron", ["copy-limit"]),
        (MARRON, "4 Tough Boy", []),
        (MARRON, "4 Nobody At All", ["unknown-card"]),
        (MARRON, "FV: 1 Tough Boy\n3 Tough Boy", ["first-vanguard"]),
        (MARRON, "FV: 2 Lizard Runner, Undeux\n2 Tough Boy", ["first-vanguard"]),
        (MARRON, "4 Nobody At All (provisional)", []),
        (MARRON, f"{MARRON}\nSideboard\n1 Tough Boy\nMain deck", ["zone"]),
    ],
)
def test_each_rule(old, new, expected):
    assert codes(TD01.replace(old, new)) == expected


def test_every_problem_comes_at_once():
    assert codes("5 Wingal") == ["deck-size", "trigger-count", "copy-limit", "first-vanguard"]


def test_copies_count_by_name_across_different_cards():
    import_rows(card_row("Little Sage, Marron", "BT09/001EN"))
    assert codes(TD01.replace(TRUMPETER, "1 BT09/001EN")) == ["copy-limit"]


def test_sentinels():
    import_rows(*(card_row(f"Wall {n}", f"BT01/08{n}EN", shield=0, sentinel=True) for n in "12"))
    text = TD01.replace(MARRON, "4 Wall 1")
    assert (codes(text), codes(text.replace(TRUMPETER, "1 Wall 2"))) == ([], ["sentinel-limit"])


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("PR/0144EN", []),
        ("FC02/001EN", []),
        ("PR/0145EN", ["not-in-pool"]),
        ("G-BT01/001EN", ["not-in-pool"]),
        ("V-TD01/001EN", ["not-in-pool"]),
    ],
)
def test_the_pool(number, expected):
    import_rows(card_row("Visitor", number))
    assert codes(TD01.replace(MARRON, "4 Visitor")) == expected


def test_what_cannot_be_checked_is_unverified_and_not_guessed():
    import_rows(card_row("Mystery", "BT01/090EN", type="Trigger Unit", grade=0))
    result = verdict(TD01.replace(EPONA, "4 Mystery"))
    assert (result.legal, result.verified) == (True, False)
    assert [(warning.code, warning.cards) for warning in result.warnings] == [("heal-limit", ("Mystery",))]


@pytest.mark.parametrize(
    ("slug", "on", "expected"),
    [
        ("vanguard-classic", date(2014, 8, 19), []),
        ("vanguard-classic", date(2014, 8, 20), ["restricted"]),
        ("vanguard-extreme", date(2014, 8, 20), []),
    ],
)
def test_the_list_in_force_on_the_day(slug, on, expected):
    import_rows(card_row("Lizard Soldier, Conroe", "BT01/016EN", grade=0))
    assert codes(TD01.replace(TRUMPETER, "FV: Lizard Soldier, Conroe"), slug=slug, on=on) == expected


def test_a_restricted_first_vanguard_is_legal_in_the_deck_but_not_offered_by_the_engine(classic):
    import_rows(card_row("Barcgal", "BT01/003EN", grade=0))
    contents = read_deck(TD01.replace(TRUMPETER, "1 Barcgal"), classic)
    [(_, allowed)] = contents.for_engine("deck", date(2011, 1, 1)).roles
    assert contents.verdict(date(2011, 1, 1)).legal
    assert (len(allowed), "Barcgal" in allowed) == (4, False)


@pytest.mark.parametrize(
    ("on", "expected"),
    [(date(2012, 12, 31), []), (date(2013, 1, 1), ["restricted"]), (date(2013, 5, 11), [])],
)
def test_a_later_list_replaces_an_earlier_one(on, expected):
    import_rows(card_row("Silent Tom", "BT01/013EN"), card_row("Wingal Brave", "BT05/016EN"))
    text = TD01.replace(MARRON, "2 Silent Tom\n1 Wingal Brave\n1 Tough Boy")
    assert codes(text, slug="vanguard-classic-jp", on=on) == expected


def test_a_card_that_is_not_automated_is_legal():
    import_rows(ODDITY)
    assert codes(TD01_WITH_ODDITY) == []


def test_all_sixteen_real_trial_decks_are_legal_and_the_first_four_are_ours(classic):
    import_bytes(shared("vanguard/classic-cards.json").read_bytes())
    decks = [read_deck_file(path, classic) for path in sorted(shared("vanguard/decks").glob("TD*.txt"))]
    verdicts = [deck.verdict(date(2026, 1, 1)) for deck in decks]
    assert [(each.legal, each.verified) for each in verdicts] == [(True, True)] * 16
    assert [deck.lines for deck in decks[:4]] == [
        read_deck(text, classic).lines for text in (TD01, TD02, TD03, TD04)
    ]
