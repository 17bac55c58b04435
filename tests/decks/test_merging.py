"""Several sources, dirty rows, and columns with other names."""

import re
from itertools import permutations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from decks.cards.columns import NeedsMapping
from decks.cards.editing import correct_cards
from decks.cards.exporting import export_cards
from decks.cards.faces import face_of
from decks.cards.importing import import_cards, plan_import
from decks.cards.models import Card, CardSet, Printing
from decks.cards.reading import CardFiles
from decks.games.registry import GAMES
from foundation.accounts.actors import SYSTEM
from foundation.errors import Unreadable
from foundation.files.text import Source
from foundation.jobs import runner
from foundation.jobs.models import Job
from tests.data import (
    ODDITY,
    WINGAL,
    card_file,
    card_row,
    import_bytes,
    import_csv,
    import_rows,
    make_deck,
    workbook,
)

pytestmark = pytest.mark.usefixtures("db")


def listed(name, number, **fields):
    """As the official list gives a card: with text and figures, but no trigger kind and no sentinel."""
    return {k: v for k, v in card_row(name, number, **fields).items() if k not in ("trigger", "sentinel")}


OFFICIAL = card_file(
    listed("Spark", "BT20/001EN", type="Trigger Unit", grade=0),
    listed("Wall", "BT20/002EN", shield=0, effect="[AUTO]:When placed on (GC), it cannot be hit."),
    listed("Red Tamer", "BT20/S01EN"),
    listed("Rider", "G-BT20/001EN", grade=3, shield=None),
).encode()
PACKS = workbook(
    BT=[
        ["ID", "Name", "Grade", "Clan", "Type"],
        ["BT20_001EN", "Spark", 0, "Royal Paladin", "Critical\xa0"],
        ["BT20_002EN", "Wall", 1, "Royal Paladin", "Sentinel"],
        ["BT20_S01EN", "Blue Beast", 2, "Kagero", "Heal"],
        ["BT20_003EN", "Shadow", 2, "Kagero", None],
    ],
    GBT=[[None, "Name", "Grade", "Nation", "Type"], ["GBT20_001EN", "Rider", 3, "Royal Paladin", None]],
)


def card(number):
    return Card.objects.get(printings__number=number)


def described(game="vanguard"):
    fields = (
        "number",
        "card__name",
        "card__facts",
        "card__printed_text",
        "card__automation",
        "card__numbers",
    )
    return list(Printing.objects.filter(game=game).values_list(*fields))


@pytest.mark.parametrize(
    "order", list(permutations([(OFFICIAL, "json"), (PACKS, "xlsx")])), ids=["text", "packs"]
)
def test_sources_merge_by_number_in_any_order(order):
    reports = [import_bytes(content, suffix=suffix) for content, suffix in order]
    assert (card("BT20/001EN").facts["trigger"], card("BT20/001EN").facts["power"]) == ("critical", 7000)
    assert card("BT20/002EN").facts["sentinel"] is True
    assert card("G-BT20/001EN").missing == []
    tamer = card("BT20/S01EN")
    assert (tamer.name, tamer.facts["clan"], tamer.facts["trigger"]) == ("Red Tamer", "Royal Paladin", None)
    assert ["Blue Beast" in str(remark) for remark in reports[1].rejected + reports[1].repaired] == [True]
    assert not Card.objects.filter(name="Blue Beast").exists()
    before = described()
    assert [import_bytes(content, suffix=suffix).updated for content, suffix in order] == [0, 0]
    assert described() == before


def test_a_card_known_in_part_can_be_built_with_and_is_not_vanilla(cast, classic):
    import_bytes(PACKS, suffix="xlsx")
    assert (card("BT20/003EN").automation, card("BT20/003EN").missing) == (
        "unsupported",
        ["power", "shield", "text"],
    )
    assert make_deck(format=classic, text="4 Shadow", by=cast.player).contents().unresolved == []


def test_a_pack_lists_card_is_not_taken_for_its_namesake_of_another_era():
    import_rows(card_row("Shadow", "V-BT01/001EN", grade=2, clan="Kagero"))
    import_bytes(PACKS, suffix="xlsx")
    assert card("BT20/003EN") != card("V-BT01/001EN")


def test_a_deck_keeps_its_card_when_a_better_file_gives_the_number_to_another(cast, classic):
    import_bytes(PACKS, suffix="xlsx")
    deck = make_deck(format=classic, text="4 BT20/S01EN", by=cast.player)
    import_bytes(OFFICIAL)
    [line] = type(deck).objects.get().contents().lines
    assert (line.name, line.is_provisional) == ("Blue Beast", True)
    import_rows(card_row("Blue Beast", "BT20/S02EN"))
    assert [line.reference for line in type(deck).objects.get().contents().lines] == ["BT20/S02EN"]


def test_a_figure_that_a_later_file_changes_is_reported():
    import_rows(ODDITY)
    [warning] = import_rows(ODDITY | {"power": 9000}).warnings
    assert warning.message == "its power of 9000 replaces 8000"


@pytest.mark.parametrize("step", [1, -1])
def test_where_two_files_with_text_disagree_the_fuller_wins_in_either_order(step):
    rows = [listed("Sparky", "BT20/001EN", power=6000), card_row("Sparky", "BT20/001EN", power=8000)]
    reports = [import_rows(row) for row in rows[::step]]
    assert (card("BT20/001EN").facts["power"], len(reports[1].warnings)) == (8000, 1)
    assert [import_rows(row).updated for row in rows] == [0, 0]


def test_a_misspelt_printing_is_pointed_out_and_a_newer_file_mends_it():
    text = {"effect": "[AUTO]:" + "It does a thing. " * 8}
    rows = [card_row("Binary Star", "BT20/001EN", **text), card_row("Binary Stars", "PR/0093EN", **text)]
    assert ["is one misspelt?" in remark.message for remark in import_rows(*rows).warnings] == [True]
    import_rows(rows[1] | {"name": "Binary Star"})
    assert card("PR/0093EN") == card("BT20/001EN")


def test_a_type_may_name_the_trigger():
    import_csv("Number,Name,Type\nBT20/001EN,Spark,Crit Trigger\nBT20/002EN,Wall,Normal Unit")
    assert card("BT20/001EN").facts == {"type": "Trigger Unit", "trigger": "critical"}


def test_an_import_is_worked_out_without_a_write_or_a_lock():
    files = CardFiles(GAMES["vanguard"])
    files.read(Source("f.json", OFFICIAL))
    with CaptureQueriesContext(connection) as queries:
        assert len(plan_import(files, dry_run=False).changes.printings) == 4
    assert not [query for query in queries if re.search("INSERT|UPDATE|DELETE|SAVEPOINT", query["sql"])]


def test_the_publishers_picture_is_shown_only_where_the_site_switches_it_on(settings):
    import_rows(
        ODDITY | {"image_url": "https://cards.example/odd.png"}, WINGAL | {"image_url": "javascript:1"}
    )
    assert "<img" not in face_of(card("BT01/099EN"))
    settings.SHOW_CARD_IMAGES = True
    assert 'src="https://cards.example/odd.png"' in face_of(card("BT01/099EN"))
    assert "<img" not in face_of(card("TD01/009EN"))


@pytest.mark.parametrize(
    ("row", "sentinel"), [("BT20/001EN,5000", False), ("BT20/001EN,0", "?"), ("V-BT20/001EN,5000", "?")]
)
def test_without_a_text_only_a_classic_cards_shield_shows_that_it_is_no_sentinel(row, sentinel):
    import_csv(f"Name,Number,Shield\nWall,{row}")
    assert Card.objects.get(name="Wall").facts.get("sentinel", "?") == sentinel


def test_a_correction_made_while_an_import_is_worked_out_is_not_lost():
    import_rows(ODDITY)
    files = CardFiles(GAMES["vanguard"])
    files.read(Source("f.json", card_file(ODDITY | {"race": "Golem", "power": 9000}).encode()))
    plan = plan_import(files, dry_run=False)
    correct_cards(corrections=[(card("BT01/099EN"), {"power": 6000})], by=SYSTEM)
    report = import_cards(plans=[plan], by=SYSTEM)
    assert (card("BT01/099EN").facts["power"], card("BT01/099EN").facts["race"]) == (6000, "Golem")
    assert [remark.message for remark in report.warnings] == [
        "an editor's correction stands against its power"
    ]


@pytest.mark.parametrize(
    ("dirty", "facts", "lacking"),
    [
        ({"grade": None, "power": 2, "shield": 10000}, {"grade": 2, "power": 10000}, ["shield"]),
        ({"grade": None, "power": 0, "shield": 6000}, {"grade": 0, "power": 6000}, ["shield"]),
        ({"grade": None, "power": 3, "shield": None, "type": "Set Order"}, {"grade": 3, "power": None}, []),
        ({"power": 2}, {"grade": 1}, ["power"]),
        ({"power": None, "shield": None}, {"grade": 1}, ["power", "shield"]),
        ({"grade": 3, "shield": 0}, {"shield": None}, []),
        ({"clan": "Dark Stats"}, {"clan": "Dark States"}, []),
    ],
)
def test_dirty_vanguard_figures_are_repaired_or_left_unknown_and_reported(dirty, facts, lacking):
    report = import_rows(listed("Dirty", "D-BT01/001EN", **dirty))
    assert (card("D-BT01/001EN").facts.items() >= facts.items(), card("D-BT01/001EN").missing) == (
        True,
        lacking,
    )
    assert [(remark.line, remark.number) for remark in report.repaired] == [(2, "D-BT01/001EN")]


@pytest.mark.parametrize(
    ("cells", "facts", "lacking"),
    [
        ("Monster,Magic World,1,2,4000,1000", {"power": 4000, "critical": 2}, []),
        ("Monster,Magic World,1,0,3000,1000", {"power": 3000, "critical": 0}, []),
        ("Monster,Magic World,1,4000,2,3", {"power": 4000}, ["defense"]),
        ("Monster,Magic World,35,4000,2,3000", {"power": 4000}, ["size"]),
        (
            "Spell,Stardragon World,0,0,0,0",
            {"worlds": ["Star Dragon World"], "power": None, "size": None},
            [],
        ),
        ("Item,Legend,0,3000,1,0", {"worlds": ["Legend World"], "defense": None}, []),
    ],
)
def test_dirty_buddyfight_figures(cells, facts, lacking):
    header = "card_no,name,type,world,size,power,critical,defense,ability_effect"
    report = import_csv(f"{header}\nBT01/0001EN,Imp,{cells},-", game="buddyfight")
    assert (card("BT01/0001EN").facts.items() >= facts.items(), card("BT01/0001EN").missing) == (
        True,
        lacking,
    )
    assert len(report.repaired) == 1


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Pay 1 &amp; draw.<br/>\nThen rest.<br>End", "Pay 1 & draw.\nThen rest.\nEnd"),
        ("Each &ltDark Irregulars> and <Pale Moon>", "Each <Dark Irregulars> and <Pale Moon>"),
        (
            'Use <star dragon="" world=""> and <generic>.</generic></star>',
            "Use <Star Dragon World> and <Generic>.",
        ),
        ("<p>A <b>bold</b> &91;AUTO]</p>", "A bold [AUTO]"),
        (
            "Destroy a monster on the field! Destroy a monster on the field!",
            "Destroy a monster on the field!",
        ),
    ],
)
def test_debris_is_taken_out_of_a_text(written, text):
    report = import_rows(ODDITY | {"effect": written})
    assert (card("BT01/099EN").printed_text, len(report.repaired)) == (text, 1)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ('You may have up to sixteen "Mob" in your deck.', {"limit": 16}),
        ("Regalis Piece(You may only have one Regalis Piece in your deck)", {"limit_group": "Regalis Piece"}),
        ("(This represents a token, and cannot be put in a deck)", {"limit": 0}),
        ("[CONT]:This card is also a <Gold Paladin>.", {"also": ["Gold Paladin"]}),
        (
            '[CONT]:Sentinel (You may only have up to four cards with "[CONT]:Sentinel" in a deck.)',
            {"sentinel": True},
        ),
        ("(You may only have up to four [Heal] triggers in a deck)", {"trigger": "heal"}),
        ("(You may only have one [Over] trigger in a deck.)", {"trigger": "over"}),
        ("(When revealed as a trigger, draw a card! Then, more)", {"trigger": "draw"}),
    ],
)
def test_deck_rules_are_read_from_the_text(text, facts):
    import_rows(listed("Mob", "D-BT01/001EN", type="Trigger Unit", grade=0, effect=text))
    assert card("D-BT01/001EN").facts.items() >= facts.items()
    assert ("limit" in card("D-BT01/001EN").facts) == any("limit" in key for key in facts)


def test_an_export_imports_again_here_and_in_an_empty_site():
    import_bytes(OFFICIAL)
    import_bytes(PACKS, suffix="xlsx")
    import_rows(card_row("=SUM(A1)", "BT20/009EN", also=["Kagero", "Narukami"], effect='-1, "so"\nthen'))
    import_rows(card_row("Nomad", "BT20/010EN", clan="-"))
    correct_cards(corrections=[(card("BT20/002EN"), {"power": 6000})], by=SYSTEM)
    before, files = (
        described(),
        {kind: export_cards(GAMES["vanguard"], kind, by=SYSTEM) for kind in ("csv", "json")},
    )
    assert "'=SUM(A1)" in files["csv"]
    for kind, text in files.items():
        again = import_bytes(text.encode(), suffix=kind)
        assert (again.created, again.updated, again.rejected, again.unread_columns) == (0, 0, [], [])
        Printing.objects.filter(card_set__in=CardSet.objects.filter(code__endswith="BT20")).delete()
        Card.objects.filter(printings=None).delete()
        import_bytes(text.encode(), suffix=kind)
        assert described() == before


GERMAN = "Kennung;Kartenname;Stärke\nBT20/001EN;Funke;5.000\n"


def test_a_command_names_the_columns_that_it_does_not_know():
    with pytest.raises(NeedsMapping, match="no column was recognised as holding card numbers or card names"):
        import_csv(GERMAN)


def test_a_file_of_another_game_is_refused():
    with pytest.raises(Unreadable, match="those of Cardfight!! Vanguard, not of Future Card Buddyfight"):
        import_bytes(PACKS, suffix="xlsx", game="buddyfight")


def test_the_page_lets_an_editor_map_columns_preview_and_confirm(cast, as_user):
    def finish(response):
        runner.run(Job.objects.unfinished().get().pk)
        return response["Location"]

    client, upload = as_user(cast.editor), SimpleUploadedFile("karten.csv", GERMAN.encode())
    job = finish(client.post("/cards/import/", {"game": "vanguard", "uploads": upload}))
    assert "Say which column is which" in client.get(job).text
    columns = job.replace("/jobs/", "/cards/import/") + "columns/"
    assert "Kennung · BT20/001EN" in client.get(columns).text
    preview = finish(client.post(columns, {"0-0": "number", "0-1": "name", "0-2": "power"}))
    assert ("This was a preview" in client.get(preview).text, Card.objects.filter(name="Funke").count()) == (
        True,
        0,
    )
    confirm = preview.replace("/jobs/", "/cards/import/") + "confirm/"
    finish(client.post(confirm))
    assert (card("BT20/001EN").facts, Job.objects.first().result["rejected"]) == ({"power": 5000}, [])
    assert "no longer kept" in client.post(confirm, follow=True).text
