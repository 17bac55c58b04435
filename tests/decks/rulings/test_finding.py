"""The search, and the rulings on a card's page."""

import re
from datetime import date

import pytest

from decks.cards.editing import add_card, correct_cards, remove_card
from decks.cards.models import Card
from decks.formats.services import create_format
from decks.games.registry import GAMES
from decks.rulings.contents import Faults
from decks.rulings.models import Ruling
from decks.rulings.search import search
from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from tests.data import card_row, import_csv, import_rows
from tests.decks.rulings.making import import_text, publish

pytestmark = pytest.mark.usefixtures("no_rulings")


def found(**asked):
    return "".join(ruling.question[0] for ruling in search(**asked, by=SYSTEM))


def on_page_of(card, client):
    return client.get(card.get_absolute_url()).text.partition('id="rulings"')[2]


@pytest.fixture
def few(no_rulings):
    publish("A: may a zebra attack twice?", answer="100% not_so.", cards=["Wingal"], rules=["V1"])
    publish(
        "B: is Élan a guard?", answer="A zebra is.", keywords=["Boost"], rules=["V16"], date=date(2024, 1, 1)
    )
    publish("C: in a team?", formats=["vanguard-tag"], cards=["Blaster Blade"], source="Zoo news")
    publish("D: may a zebra move?", game="buddyfight", keywords=["Move"], date=date(2001, 1, 1))


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({}, "BACD"),
        ({"q": "ZEBRAS"}, "ADB"),  # in the question before in the answer
        ({"q": "twice zeb"}, "A"),
        ({"q": "ebra"}, ""),
        ({"q": '"zebra is"'}, "B"),
        ({"q": "“guard a”"}, ""),
        ({"q": "elan"}, "B"),
        ({"q": "v1"}, "A"),
        ({"q": "wingal"}, "A"),
        ({"q": "zoo"}, "C"),
        ({"q": "100% _"}, "A"),
        ({"game": "buddyfight"}, "D"),
        ({"card": "wingal"}, "A"),
        ({"card": "td01/005en"}, "C"),
        ({"card": "Blaster Blade (TD01/005EN)"}, "C"),
        ({"card": "blaste"}, "C"),
        ({"card": "%"}, ""),
        ({"keyword": "boost"}, "B"),
        ({"rule": "v1"}, "A"),
        ({"format": "vanguard-classic"}, "BA"),
        ({"format": "vanguard-tag"}, "BAC"),
        ({"q": "zebra", "rule": "V16", "game": "vanguard"}, "B"),
    ],
)
def test_search(few, asked, expected):
    assert found(**asked) == expected


def test_an_organisers_format_has_the_rulings_of_the_one_it_follows(few, cast, classic):
    publish("E?", formats=["vanguard-classic"])
    own = create_format(
        like=classic, name="Ours", about="", rules=classic.rules, keeps_lists=True, by=cast.player
    )
    assert found(format=own.slug) == "BAE"


@pytest.mark.parametrize("asked", [{"rule": "V999"}, {"format": "nonsense"}])
def test_a_filter_that_names_nothing_says_so(asked, client):
    with pytest.raises(Refused, match="There is no"):
        found(**asked)
    assert "There is no" in client.get("/rulings/", asked).text


def test_a_search_has_a_tidy_address(client):
    assert client.get("/rulings/?q=a+b&card=&rule=V1&format=").url == "/rulings/?q=a+b&rule=V1"


@pytest.mark.parametrize(
    "path", ["/rulings/?q=may&card=wingal", "/cards/vanguard/wingal/", "/api/v1/rulings/"]
)
def test_more_rulings_take_no_more_queries(path, client, django_assert_max_num_queries):
    rows = (f"May {n}?,No.,Us,2020-01-01,Wingal;Flogal,Boost,V16" for n in range(120))
    import_text("\n".join(["Question,Answer,Source,Date,Cards,Keywords,Rules", *rows]), game="vanguard")
    with django_assert_max_num_queries(18 if "cards" in path else 8):
        assert "May 7?" in client.get(path).text


def test_a_card_shows_its_own_rulings_and_those_of_its_keywords(few, client):
    section = on_page_of(Card.objects.get(name="Wingal"), client)
    assert [each in section for each in ("A: may", "B: is", "C: in")] == [True, True, False]


def test_a_keyword_shows_its_five_latest_rulings_that_are_not_the_cards_own(client):
    for day in range(1, 8):
        publish(f"Day {day}?", keywords=["Boost"], date=date(2020, 1, day), cards=["Wingal"] * (day == 6))
    section = on_page_of(Card.objects.get(name="Wingal"), client)
    assert re.findall(r"Day (\d)", section) == list("675432")
    assert "All rulings on Boost" in section


def test_a_ruling_keeps_its_card_and_not_its_namesake(client):
    publish("Of the first?", cards=["Wingal"])
    import_rows(card_row("Wingal", "V-BT01/099EN", power=8000))
    first, second = Card.objects.filter(name="Wingal").order_by("pk")
    assert ["Of the first?" in on_page_of(card, client) for card in (first, second)] == [True, False]
    with pytest.raises(Faults, match=r"2 cards have this name. Write “Wingal \(TD01/009EN\)” or"):
        publish(cards=["Wingal"])
    publish("Second?", cards=["Wingal (V-BT01/099EN)"])
    assert (found(card="V-BT01/099EN"), found(card="Wingal")) == ("S", "OS")


def test_a_ruling_follows_its_card_through_a_regrouping_and_a_new_name(client):
    import_rows(card_row("Okapi", "BT90/002EN", power=8000), card_row("Okapi", "BT90/001EN", power=7000))
    publish("Kept?", cards=["BT90/002EN"])
    import_rows(card_row("Okapi", "BT90/002EN", power=7000))
    merged = Card.objects.get(name="Okapi")
    assert "Kept?" in on_page_of(merged, client)
    [renamed] = correct_cards(corrections=[(merged, {"name": "Giraffe"})], note="", by=SYSTEM)
    assert "Kept?" in on_page_of(renamed, client)
    assert found(card="giraf") == "K"


def test_a_ruling_waits_for_its_card(client):
    import_text("Question,Answer,Source,Date,Card\nEarly?,No.,Us,2020-01-01,Okapi", game="vanguard")
    import_rows(card_row("Okapi", "BT90/001EN"))
    assert "Early?" in on_page_of(Card.objects.get(name="Okapi"), client)


def import_ruling_on(cards):
    return import_text(f"Question,Answer,Source,Date,Card\nKept?,No.,Us,2020-01-01,{cards}", game="vanguard")


def rename(old, new):
    return correct_cards(corrections=[(Card.objects.get(name=old), {"name": new})], by=SYSTEM)[0]


@pytest.mark.parametrize("named", ["Okapi", "Okapi (BT90/001EN)"])
@pytest.mark.parametrize("is_early", [False, True])
def test_a_ruling_is_found_by_the_name_that_its_card_has_now(client, named, is_early):
    if is_early:
        import_ruling_on(named)
    import_rows(card_row("Okapi", "BT90/001EN"))
    if not is_early:
        import_ruling_on(named)
    assert "Kept?" in on_page_of(rename("Okapi", "Giraffe"), client)
    assert (found(q="giraffe"), found(q="okapi")) == ("K", "")
    assert "Kept?" in on_page_of(rename("Giraffe", ""), client)  # the file's name counts again
    assert (found(q="giraffe"), found(q="okapi")) == ("", "K")


def test_a_ruling_is_found_by_the_spelling_of_a_fuller_file():
    import_csv("Card No.,Name\nBT90/001EN,Okapi of the Forrest")
    import_ruling_on("BT90/001EN")
    import_rows(card_row("Okapi of the Forest", "BT90/001EN"))
    assert (found(q="forest"), found(q="forrest")) == ("K", "")


def test_a_ruling_on_every_card_of_a_name_stays_with_those_that_keep_it():
    import_ruling_on("Okapi")
    import_rows(card_row("Okapi", "BT90/001EN", power=8000), card_row("Okapi", "BT90/002EN"))
    correct_cards(
        corrections=[(Card.objects.get(printings__number="BT90/001EN"), {"name": "Giraffe"})], by=SYSTEM
    )
    assert (found(card="Okapi"), found(card="Giraffe")) == ("K", "")


@pytest.mark.parametrize("is_early", [False, True])
def test_a_ruling_keeps_its_card_when_a_fuller_file_gives_the_number_to_another(client, is_early):
    if is_early:
        import_ruling_on("Okapi (BT90/001EN)")
    import_csv("Card No.,Name\nBT90/001EN,Okapi")
    if not is_early:
        import_ruling_on("Okapi (BT90/001EN)")
    import_rows(card_row("Giraffe", "BT90/001EN"), card_row("Okapi", "BT90/002EN"))
    pages = [on_page_of(Card.objects.get(name=name), client) for name in ("Okapi", "Giraffe")]
    assert ["Kept?" in page for page in pages] == [True, False]
    assert (found(q="okapi"), found(q="giraffe")) == ("K", "")
    assert Ruling.objects.get().history.first().differences == [["Cards", "Okapi (BT90/001EN)", "Okapi"]]
    assert import_ruling_on("Okapi (BT90/001EN)").unchanged == 1


def test_a_ruling_names_a_card_once_when_two_of_its_numbers_pass_to_others():
    import_csv("Card No.,Name\nBT90/001EN,Okapi\nBT90/002EN,Okapi")
    import_ruling_on("BT90/001EN; BT90/002EN")
    import_rows(card_row("Giraffe", "BT90/001EN"), card_row("Tapir", "BT90/002EN"))
    assert Ruling.objects.get().content.cards == (("Okapi", ""),)


def test_a_card_that_takes_a_removed_cards_number_does_not_take_its_rulings(client):
    cells = {"number": "OWN/900", "type": "Spell"}
    imp = add_card(game=GAMES["farmilliar"], cells=cells | {"name": "Imp Test"}, by=SYSTEM)
    ruling = publish("Of the imp?", game="farmilliar", cards=["Imp Test"])
    remove_card(card=imp, by=SYSTEM)
    elf = add_card(game=GAMES["farmilliar"], cells=cells | {"name": "Elf Test"}, by=SYSTEM)
    assert "Of the imp?" not in on_page_of(elf, client)
    assert "Imp Test" in client.get(ruling.get_absolute_url()).text


@pytest.mark.parametrize(
    ("asked", "offered"),
    [
        ({"q": "can my zebra ever move"}, "DAB"),  # both words, then one in the question, then in the answer
        ({"q": "can my zebra ever move", "game": "vanguard"}, "AB"),
        ({"q": "is it a giraffe"}, ""),
    ],
)
def test_a_question_in_other_words_is_offered_the_closest_rulings(few, client, asked, offered):
    response = client.get("/rulings/", asked)
    assert "".join(ruling.question[0] for ruling in response.context["rulings"]) == offered
    assert "0 rulings" in response.text
    assert ("These come closest" in response.text) == bool(offered)
