from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from decks.builder import edits, services
from decks.builder.exporting import export_deck
from decks.builder.models import Deck, Revision
from decks.builder.reading import read_deck_source
from decks.formats.models import Format
from engine.core.errors import NotAutomated
from foundation.errors import Conflict, Refused, Unreadable
from foundation.files.text import Source
from tests.data import (
    ODDITY,
    TD01,
    TD01_WITH_ODDITY,
    TD02,
    card_row,
    count_queries,
    import_rows,
    make_deck,
    workbook,
)
from tests.decks.test_formats import BUDDYFIGHT, buddyfight  # noqa: F401
from tests.scheduled import run_scheduled

WINGAL = "TD01/009EN"
TODAY = date(2026, 1, 1)


def copies(deck, name):
    return sum(line.count for line in Deck.objects.get(pk=deck.pk).contents().lines if line.name == name)


def do(edit, deck, **arguments):
    edit(deck=deck, revision=deck.latest().number, by=deck.owner, **arguments)


def held(contents):
    return sorted((line.zone, line.reference, line.count, line.is_provisional) for line in contents.lines)


def test_every_change_is_a_new_revision_and_the_old_ones_stay(deck, cast):
    first = deck.latest()
    edits.change_count(deck=deck, card=WINGAL, change=-2, by=cast.player)
    do(edits.set_count, deck, card="TD03/007EN", count=3)
    assert (deck.latest().number, copies(deck, "Wingal"), copies(deck, "Tough Boy")) == (3, 0, 3)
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
        edits.change_count(deck=deck, by=cast.player, **change)
    assert Revision.objects.count() == 1


def test_undo_and_redo_walk_back_and_forth_and_a_change_ends_the_way_forth(deck):
    for count in (3, 4):
        do(edits.set_count, deck, card=WINGAL, count=count)
    services.share_deck(deck=deck, visibility="public", by=deck.owner)
    seen = []
    for step in (edits.undo, edits.undo, edits.redo, edits.redo, edits.undo):
        do(step, deck)
        seen.append(copies(deck, "Wingal"))
    assert (seen, deck.visibility) == ([3, 2, 3, 4, 3], "public")
    do(edits.restore, deck, number=1)
    with pytest.raises(Refused, match="nothing to redo"):
        do(edits.redo, deck)
    do(edits.undo, deck)
    assert copies(deck, "Wingal") == 3


def test_a_revision_tells_an_unknown_line_from_a_provisional_card(cast, classic, as_user):
    deck = make_deck(format=classic, text="1 Wingal\n1 Zzyzx\n1 Novelty (provisional)", by=cast.player)
    [revision] = as_user(cast.player).get(f"/api/v1/decks/{deck.code}/revisions/").json()["results"]
    assert [line["name"] for line in revision["lines"] if line["is_provisional"]] == ["Novelty"]


def test_drawing_a_card_keeps_the_choice_of_who_starts(buddyfight, cast, as_user):  # noqa: F811
    deck = make_deck(format=buddyfight, text=BUDDYFIGHT, by=cast.player)
    page = as_user(cast.player).get(f"/decks/{deck.code}/playtest/?second=yes").text
    [form_of_the_hand] = [form for form in page.split("<form") if 'name="draws"' in form]
    assert 'name="second" value="yes"' in form_of_the_hand


def test_the_history_shows_what_changed(deck, as_user):
    do(edits.set_count, deck, card=WINGAL, count=0)
    do(edits.set_count, deck, card="TD03/007EN", count=3)
    compared = as_user(deck.owner).get(f"/decks/{deck.code}/history/?from=1&to=3").context["compared"]
    assert [(line.count, line.name) for line in compared] == [(-2, "Wingal"), (3, "Tough Boy")]


def test_naming_a_first_vanguard_keeps_the_cards(deck):
    for card, zone, to, named in (
        ("TD01/016EN", "main", "first-vanguard", ["Flogal"]),
        ("TD01/012EN", "main", "first-vanguard", ["Stardust Trumpeter"]),
        ("TD01/012EN", "first-vanguard", "main", []),
    ):
        do(edits.move_card, deck, card=card, zone=zone, to=to)
        assert [line.name for line in deck.contents().lines if line.zone != "main"] == named
        assert (copies(deck, "Flogal"), copies(deck, "Stardust Trumpeter")) == (4, 1)


def test_a_flag_finds_its_zone_and_a_buddy_is_a_card_of_its_own(cast, buddyfight):  # noqa: F811
    deck = make_deck(format=buddyfight, text=BUDDYFIGHT.replace("Flag: Dragon World", ""), by=cast.player)
    edits.change_count(deck=deck, card="BT09/0014EN", change=1, by=cast.player)
    do(edits.move_card, deck, card="BT09/0002EN", zone="main", to="buddy")
    apart = {line.zone: line.name for line in deck.contents().lines if line.zone != "main"}
    assert (apart, deck.contents().verdict(TODAY).size) == ({"flag": "Dragon World", "buddy": "Drake B"}, 50)


def test_two_tabs_add_up_or_are_told(deck, cast, as_user):
    def from_a_stale_tab(verb, **values):
        values |= {"card": WINGAL, "revision": 1}
        return (
            as_user(cast.player)
            .post(f"/decks/{deck.code}/do/{verb}/", values, headers={"HX-Request": "1"})
            .text
        )

    edits.change_count(deck=deck, card=WINGAL, change=1, by=cast.player)
    assert "now has both changes" in from_a_stale_tab("change", change=1)
    assert "Nothing was done" in from_a_stale_tab("count", count=1)
    assert "Nothing was done" in from_a_stale_tab("undo")
    assert copies(deck, "Wingal") == 4
    with pytest.raises(Conflict):
        edits.restore(deck=deck, number=1, revision=1, by=cast.player)


def test_a_second_tab_is_warned_and_keeps_its_text(deck, cast, as_user):
    client, url = as_user(cast.player), f"/decks/{deck.code}/edit/"
    form = {
        "name": "Mine",
        "format": "vanguard-classic",
        "visibility": "private",
        "text": TD02,
        "revision": 1,
    }
    edits.change_count(deck=deck, card=WINGAL, change=1, by=cast.player)
    warned = client.post(url, form)
    assert "changed elsewhere" in warned.text
    assert "Dragonic Overlord" in warned.text
    assert copies(deck, "Wingal") == 3
    client.post(url, form | {"revision": warned.context["form"]["revision"].value()})
    assert copies(deck, "Dragonic Overlord") == 2


def test_an_unreadable_list_is_shown_again_with_its_line_and_saves_nothing(cast, as_user):
    page = (
        as_user(cast.player)
        .post("/decks/new/", {"format": "vanguard-classic", "text": "1 Flogal\n400 Wingal"})
        .text
    )
    assert "line 2: 400 copies" in page
    assert "400 Wingal" in page
    assert not Deck.objects.exists()


def test_an_unknown_line_is_resolved_or_kept_as_provisional_until_its_card_arrives(cast, classic):
    text = TD01_WITH_ODDITY.replace(f"{WINGAL} Wingal", "Wingall")
    deck = make_deck(format=classic, text=text, by=cast.player)
    assert [line.offers for line in deck.contents().unresolved] == [(), ("Wingal",)]
    do(edits.resolve_line, deck, card="Wingall", zone="main", to="Wingal")
    do(edits.resolve_line, deck, card="Clockwork Oddity", zone="main", to="")
    verdict = deck.contents().verdict(TODAY)
    assert (verdict.legal, verdict.verified, verdict.cards_in_doubt) == (True, False, ["Clockwork Oddity"])
    with pytest.raises(NotAutomated, match="Clockwork Oddity"):
        deck.contents().for_engine("deck", TODAY)
    import_rows(ODDITY)
    assert Deck.objects.get().contents().verdict(TODAY).verified


@pytest.mark.parametrize("path", ["/sign-up/", "/sign-in/"])
def test_a_visitor_builds_and_keeps_the_deck(cast, client, path):
    cast.player.set_password("stand-up-the-vanguard")
    cast.player.save()
    url = client.post("/decks/new/", {"format": "vanguard-classic", "text": TD01})["Location"]
    client.post(f"{url}do/change/", {"card": WINGAL, "change": 1})
    assert "Sign up to share" in client.post(f"{url}do/share/", {"visibility": "public"}, follow=True).text
    other = Client()
    other.post("/decks/new/", {"format": "vanguard-classic", "name": "Another's"})
    assert (other.get(url).status_code, Client().get(url).status_code, url in other.get("/").text) == (
        404,
        404,
        False,
    )
    secrets = dict.fromkeys(("password", "password1", "password2"), "stand-up-the-vanguard")
    page = client.post(path, {"username": "ada", "login": "player", **secrets}, follow=True)
    deck = Deck.objects.get(owner=page.context["user"])
    assert (deck.get_absolute_url(), copies(deck, "Wingal"), Deck.objects.filter(owner=None).count()) == (
        url,
        3,
        1,
    )


def test_visitors_decks_are_few_and_do_not_stay_for_ever(db, client):
    pages = [client.post("/decks/new/", {"format": "farmilliar"}) for _ in range(21)]
    assert "can have 20 decks" in pages[-1].text
    Deck.objects.update(updated_at=timezone.now() - timedelta(31))
    Client().post("/decks/new/", {"format": "farmilliar"})
    assert (Deck.objects.count(), Revision.objects.count()) == (1, 1)


def test_a_visitors_deck_goes_after_30_days_though_nobody_makes_another(cast, classic, client):
    for _ in range(2):
        client.post("/decks/new/", {"format": "farmilliar"})
    recent, _ = Deck.objects.filter(owner=None)
    own = make_deck(name="Mine", format=classic, text=TD01, by=cast.player)
    Deck.objects.update(updated_at=timezone.now() - timedelta(31))
    Deck.objects.filter(pk=recent.pk).update(updated_at=timezone.now() - timedelta(29))
    run_scheduled("clear decks")
    assert set(Deck.objects.all()) == {recent, own}


def test_an_unlisted_deck_opens_by_its_link_alone(cast, classic, client):
    deck = make_deck(name="Hush", format=classic, text=TD01, visibility="unlisted", by=cast.player)
    assert "Hush" in client.get(f"/d/{deck.code}", follow=True).text
    pages = (
        "/",
        "/decks/",
        "/decks/?q=wingal",
        "/decks/?of=mine",
        "/cards/vanguard/wingal/",
        "/api/v1/decks/",
    )
    assert all("Hush" not in client.get(url).text for url in pages)


@pytest.mark.parametrize(
    ("url", "found"),
    [
        ("/decks/?q=ÉLAN", "Élan"),
        ("/decks/?q=kagero+budget", "Fire"),
        ("/decks/?q=blaster+blade", "Élan"),
        ("/decks/?format=vanguard-clan", "Fire"),
        ("/decks/?card=wingal", "Élan"),
        ("/cards/vanguard/wingal/", "Élan"),
    ],
)
def test_public_decks_are_found(cast, classic, client, url, found):
    public = {"visibility": "public", "by": cast.player}
    make_deck(name="Élan", format=classic, text=TD01, **public)
    make_deck(
        name="Fire", format=Format.objects.named("vanguard-clan"), text=TD02, notes="On a budget", **public
    )
    assert [name for name in ("Élan", "Fire") if f">{name}<" in client.get(url).text] == [found]


@pytest.mark.parametrize("kind", ["txt", "csv", "json"])
@pytest.mark.parametrize("slug", ["vanguard-classic", "vanguard-standard"])
def test_every_export_imports_as_the_same_deck(cast, kind, slug):
    import_rows(card_row('=99, "Go!!" #1', "BT20/001EN SGR"), card_row("Wingal", "BT20/002EN"))
    zones = "FV: 1 Flogal\nRide deck\n1 Blaster Blade\nSideboard\n2 Zzyzx, 7\nBuddy: Wingal\nMain deck\n"
    text = zones + '3 BT20/001EN SGR\n1 BT20/002EN\n2 Newer, "Still" (provisional)\n4 Flogal'
    deck = make_deck(format=Format.objects.named(slug), text=text, by=cast.player)
    again = read_deck_source(Source(f"deck.{kind}", export_deck(deck, kind).encode()), deck.format)
    assert (held(again), len(again.lines)) == (held(deck.contents()), 8)


def test_a_json_export_brings_its_name_notes_and_format(cast, as_user):
    clan = Format.objects.named("vanguard-clan")
    deck = make_deck(name="Élan", notes="Ride early.", format=clan, text=TD01, by=cast.player)
    upload = SimpleUploadedFile("x.json", export_deck(deck, "json").encode())
    as_user(cast.opponent).post("/decks/new/", {"format": "vanguard-classic", "file": upload})
    assert list(cast.opponent.decks.values_list("name", "notes", "format")) == [
        ("Élan", "Ride early.", clan.pk)
    ]


def test_undo_brings_back_the_name_and_notes_but_shares_nothing(deck):
    services.share_deck(deck=deck, visibility="public", by=deck.owner)
    do(services.rewrite_deck, deck, name="Other", notes="Secret", contents=deck.contents())
    services.share_deck(deck=deck, visibility="private", by=deck.owner)
    do(edits.undo, deck)
    assert list(Deck.objects.values_list("name", "notes", "visibility")) == [("Knights", "", "private")]


ROWS = [["Qty", "Card name"], [4, "Little Sage, Marron"], [1, "Wingal"]]


@pytest.mark.parametrize(
    "content",
    [
        b'Name,Count\n"Little Sage, Marron",4\nWingal,1',
        b'Number,Name\n4,"Little Sage, Marron"\n1,Wingal',
        b'#,Name,How many\n1,"Little Sage, Marron",4\n2,Wingal,1',
        b"count,name\n4,Little Sage, Marron\n1,Wingal",
        "My deck\r\n\r\nNo.;Amount;Name\r\n1;4x;Little Sage, Marron\r\n2;1;Wingal\r\n;5;Total".encode(
            "utf-16"
        ),
        b"ID\tAmount\tGrade\nTD01_008EN\t4\t1\nTD01_009EN\t1\t1",
        b'[{"name": "Little Sage, Marron", "qty": 4}, {"name": "Wingal"}]',
        workbook(Deck=[["My deck"], [], ROWS[0], [None, "Grade 1"], *ROWS[1:]], Prices=[["Wingal", 2]]),
        workbook(Deck=ROWS[1:]),
    ],
    ids=range(9),
)
def test_decks_as_tables(cast, as_user, content):
    upload = SimpleUploadedFile("Knights.dat", content)
    as_user(cast.player).post("/decks/new/", {"format": "vanguard-classic", "file": upload})
    deck = Deck.objects.get(name="Knights")
    assert [(line.count, line.name) for line in deck.contents().lines] == [
        (4, "Little Sage, Marron"),
        (1, "Wingal"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Count,Name,Zone\n1,Wingal,main\nmany,Flogal,main", "line 3: “many” is no number of copies"),
        (b"Count,Name,Zone\n4,Little Sage, Marron,main", "line 2: the row has more cells"),
        (workbook(Deck=[ROWS[0], [100, "Wingal"]]), "line 2: 100 copies"),
        (b'{"cards": [\n{"count": 1', "line 2: this is not valid JSON"),
        (b'[{"colour": "red"}]', "no column is called Name"),
    ],
    ids=range(5),
)
def test_a_bad_table_names_its_line(classic, content, cause):
    with pytest.raises(Unreadable, match=cause):
        read_deck_source(Source("deck", content), classic)


def test_the_sheet_the_proxies_and_the_charts_count_every_card(deck, as_user):
    client = as_user(deck.owner)
    assert client.get(f"/decks/{deck.code}/proxies/").text.count('class="face ') == 50
    assert client.get(f"/decks/{deck.code}/sheet/").text.count("<td>TD01/") == 16
    charts = {chart.title: dict(chart.bars) for chart in deck.contents().charts()}
    assert charts["Triggers"] == {"Critical": 4, "Draw": 4, "Stand": 4, "Heal": 4}
    assert (charts["Grades"]["Grade 0"], sum(charts["Grades"].values()), sum(charts["Shield"].values())) == (
        17,
        50,
        50,
    )


def test_deleting_a_deck_keeps_only_the_revision_that_an_event_holds(match, deck, cast):
    kept = deck.latest()
    edits.change_count(deck=deck, card=WINGAL, change=1, by=cast.player)
    services.delete_deck(deck=deck, by=cast.player)
    assert list(Revision.objects.filter(name="Knights")) == [kept]


@pytest.mark.parametrize(
    "page", ["", "edit/", "history/", "sheet/", "proxies/", "playtest/", "list.csv", "do/change/"]
)
def test_queries_do_not_grow_with_the_deck(deck, cast, classic, as_user, page):
    def queries(deck):
        url = f"/decks/{deck.code}/{page}"
        change = {"data": {"card": WINGAL, "change": 1}, "headers": {"HX-Request": "1"}}
        return count_queries(lambda: client.post(url, **change) if "do/" in page else client.get(url))

    client = as_user(cast.player)
    first, small = (make_deck(format=classic, text="Wingal", by=cast.player) for _ in range(2))
    queries(first)  # an account's first change also opens its throttle's count
    assert queries(deck) == queries(small)


@pytest.mark.parametrize("url", ["/", "/decks/", "/decks/?of=everybody", "/cards/vanguard/wingal/"])
def test_queries_do_not_grow_with_the_number_of_decks(cast, classic, as_user, url):
    client, counts = as_user(cast.player), []
    for _ in range(3):
        make_deck(format=classic, text=TD01, visibility="public", by=cast.player)
        counts.append(count_queries(lambda: client.get(url)))
    assert len(set(counts)) == 1


def test_the_builders_search_takes_a_count_and_does_not_grow(deck, as_user):
    import_rows(card_row("7 Seas Sailor", "BT20/001EN"), card_row("Seas Later", "V-BT01/001EN"))
    client, url = as_user(deck.owner), f"/decks/{deck.code}/find/?q="
    found = [client.get(url + query).context["found"] for query in ("3x seas", "7 seas")]
    assert [(each.copies, [card.name for card, _ in each.cards]) for each in found] == [
        (3, ["7 Seas Sailor"]),
        (None, ["7 Seas Sailor"]),
    ]
    assert count_queries(lambda: client.get(url + "seas")) == count_queries(
        lambda: client.get(url + "grade<3")
    )


def test_the_builders_search_puts_the_whole_name_first_and_then_the_decks_clan(deck, as_user):
    import_rows(
        card_row("Marronnier", "BT20/001EN", clan="Kagero"), card_row("Marron", "BT20/002EN", clan="Kagero")
    )
    import_rows(card_row("A Marron", "BT20/003EN", clan="Kagero"))
    found = as_user(deck.owner).get(f"/decks/{deck.code}/find/?q=marron").context["found"]
    assert [card.name for card, _ in found.cards] == [
        "Marron",
        "Little Sage, Marron",
        "A Marron",
        "Marronnier",
    ]
