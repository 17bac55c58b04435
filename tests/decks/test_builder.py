import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from decks.builder import services
from decks.builder.models import Deck, Revision
from foundation.errors import Refused
from tests.data import ODDITY, TD01, TD01_WITH_ODDITY, TD02, card_row, import_rows

WINGAL = "TD01/009EN"


def copies(deck, name):
    return sum(line.count for line in deck.contents().lines if line.name == name)


def test_every_change_is_a_new_revision_and_the_old_ones_stay(deck, cast):
    first = deck.latest()
    services.change_count(deck=deck, card=WINGAL, change=-2, by=cast.player)
    services.change_count(deck=deck, card="TD03/007EN", change=1, by=cast.player)
    assert (deck.latest().number, copies(deck, "Wingal"), copies(deck, "Tough Boy")) == (3, 0, 1)
    assert sum(line.count for line in first.contents(deck.format).lines) == 50


@pytest.mark.parametrize(
    "change",
    [
        {"card": "ZZ/1", "change": 1},
        {"card": WINGAL, "change": 98},
        {"card": WINGAL, "change": 1, "zone": "moon"},
    ],
)
def test_an_impossible_change_is_refused(deck, cast, change):
    with pytest.raises(Refused):
        services.change_count(deck=deck, by=cast.player, **change)
    assert deck.latest().number == 1


def test_naming_a_first_vanguard_keeps_the_cards(deck, cast):
    for card, named in (("TD01/016EN", ["Flogal"]), ("TD01/012EN", ["Stardust Trumpeter"]), ("", [])):
        services.fill_role(deck=deck, role="first-vanguard", card=card, by=cast.player)
        assert [line.name for line in deck.contents().lines if line.zone != "main"] == named
        assert (copies(deck, "Flogal"), copies(deck, "Stardust Trumpeter")) == (4, 1)


def test_a_second_tab_is_warned_and_keeps_its_text(deck, cast, as_user):
    client, url = as_user(cast.player), f"/decks/{deck.code}/edit/"
    form = {
        "name": "Mine",
        "format": "vanguard-classic",
        "visibility": "private",
        "text": TD02,
        "revision": 1,
    }
    services.change_count(deck=deck, card=WINGAL, change=1, by=cast.player)
    warned = client.post(url, form)
    assert "changed elsewhere" in warned.text
    assert "Dragonic Overlord" in warned.text
    assert copies(deck, "Wingal") == 3
    client.post(url, form | {"revision": warned.context["form"]["revision"].value()})
    assert copies(deck, "Dragonic Overlord") == 2


def test_an_unreadable_list_is_shown_again_with_its_line_and_saves_nothing(cast, as_user):
    form = {
        "name": "Mine",
        "format": "vanguard-classic",
        "visibility": "private",
        "text": "1 Flogal\n400 Wingal",
    }
    page = as_user(cast.player).post("/decks/new/", form).text
    assert "line 2: 400 copies" in page
    assert "400 Wingal" in page
    assert not Deck.objects.exists()


def test_an_unknown_line_is_matched_once_its_card_is_imported(cast, classic):
    deck = services.create_deck(name="Early", format=classic, text=TD01_WITH_ODDITY, by=cast.player)
    assert [line.written for line in deck.contents().lines if not line.card] == ["Clockwork Oddity"]
    import_rows(ODDITY)
    assert all(line.card for line in deck.contents().lines)


def test_an_unlisted_deck_opens_by_its_link_alone(cast, classic, client):
    deck = services.create_deck(name="Hush", format=classic, text=TD01, visibility="unlisted", by=cast.player)
    assert client.get(deck.get_absolute_url()).status_code == 200
    assert all("Hush" not in client.get(url).text for url in ("/", "/decks/", "/api/v1/decks/"))


def test_deleting_a_deck_keeps_only_the_revision_that_an_event_holds(match, deck, cast):
    held = deck.latest()
    services.change_count(deck=deck, card=WINGAL, change=1, by=cast.player)
    services.delete_deck(deck=deck, by=cast.player)
    assert list(Revision.objects.filter(name="Knights")) == [held]


def test_queries_do_not_grow_with_the_deck(deck, cast, classic, as_user):
    def queries(deck):
        with CaptureQueriesContext(connection) as captured:
            client.get(deck.get_absolute_url())
        return len(captured)

    client = as_user(cast.player)
    assert queries(deck) == queries(
        services.create_deck(name="One", format=classic, text="Wingal", by=cast.player)
    )


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("q=blaster+blade", ["Blaster Blade", "Solitary Knight, Gancelot", "Wingal"]),
        ("q=td01/009", ["Wingal"]),
        ("clan=Kagero&trigger=heal", ["Dragon Monk, Genjo"]),
        ("grade=3&q=elf", ["Solitary Knight, Gancelot"]),
        ("q=clockwork", ["Clockwork Oddity"]),
        ("q=clockwork&automated=yes", []),
        ("grade=high", []),
    ],
)
def test_card_search(db, client, query, names):
    import_rows(ODDITY)
    assert [
        card["name"] for card in client.get(f"/api/v1/cards/vanguard/?{query}").json()["results"]
    ] == names


def test_imported_text_stays_text(db, client):
    import_rows(
        card_row("<i>Sly", "BT01/090EN", clan='"><u>', effect="[ACT](RC):<script>alert(1)</script> <Kagero>")
    )
    page = client.get("/cards/vanguard/i-sly/").text
    assert not any(markup in page for markup in ("<i>Sly", "<u>", "<script>alert"))
    assert "«Kagero»" in page
