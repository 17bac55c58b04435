"""The formats beyond the classic ones, organisers' own, and every kind of restriction."""

from datetime import date, timedelta
from itertools import count

import pytest
from django.utils import timezone

from decks.builder.reading import read_deck
from decks.cards.sets_and_clans import set_clans
from decks.formats import restricting
from decks.formats.models import Format
from decks.formats.restrictions import as_text, read_restrictions
from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from tests.data import TD01, card_row, import_csv, import_rows
from tests.decks.test_legality import MARRON, TRUMPETER, codes, verdict

pytestmark = pytest.mark.usefixtures("db")
DAY = date(2026, 1, 1)


def test_ten_formats_ship_and_only_the_classic_ones_have_lists():
    with_lists = {each.slug for each in Format.objects.all() if each.restrictions_on(DAY)}
    assert with_lists == {"vanguard-classic", "vanguard-classic-jp", "vanguard-clan", "vanguard-tag"}
    assert Format.objects.count() == 10


@pytest.mark.parametrize(
    ("name", "fields", "expected"),
    [
        ("Stranger", {"clan": "Kagero"}, ["clan"]),
        ("Spirit", {"clan": "Kagero", "effect": "[CONT]:This card is also a <Royal Paladin>."}, []),
        ("Blaster Dark", {"clan": "Shadow Paladin"}, []),
        ("Blaster Dark Spirit", {"clan": "Shadow Paladin"}, ["clan"]),
        ("Dragon “Яeverse”", {"clan": "Kagero"}, ["clan"]),
        ("Mist", {"clan": "Cray Elemental"}, []),
        ("Nation's Own", {"clan": "United Sanctuary"}, ["clan"]),
    ],
)
def test_one_clan(name, fields, expected):
    import_rows(card_row(name, "BT15/001EN", **fields))
    result = verdict(TD01.replace(MARRON, f"4 {name}"), "vanguard-clan")
    assert [(problem.code, problem.cards) for problem in result.problems] == [
        (code, (name,)) for code in expected
    ]


def modern(prefix, clan, *extra):
    """Imports a legal main deck's cards and some more. Returns the list."""
    triggers = [
        (f"{kind.title()} A", {"type": "Trigger Unit", "grade": 0, "trigger": kind})
        for kind in ("heal", "draw", "front")
    ]
    triggers += [
        (f"Critical {n}", {"type": "Trigger Unit", "grade": 0, "trigger": "critical"}) for n in "ABC"
    ]
    units = [(f"Unit {letter}", {"grade": at % 4}) for at, letter in enumerate("ABCDEFGHIJKLM")]
    numbers = (f"{prefix}/{n:03}EN" for n in count(1))
    import_rows(
        *(
            card_row(name, next(numbers), **{"clan": clan} | fields)
            for name, fields in (*triggers, *units, *extra)
        )
    )
    return "".join(f"4 {name}\n" for name, _ in (*triggers[:4], *units[:8])) + "2 Unit I\n"


G_UNIT = {"type": "G Unit", "grade": 4, "power": 15000, "shield": None}
OVER = ("Over Lord", {"type": "Trigger Unit", "grade": 0, "trigger": "over", "shield": 50000})
RIDE = "Ride deck\nUnit M\nUnit J\nUnit K\nUnit L\n"


def test_link_joker_takes_reversed_cards():
    text = modern("BT15", "Link Joker", ("Dragon “Яeverse”", {"clan": "Kagero"}))
    assert codes(text.replace("Unit I", "Dragon Reverse"), slug="vanguard-clan") == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", []),
        ("", "1 Battery\n", []),
        ("", "2 Battery\n", ["ride-deck", "ride-deck"]),
        ("Unit M\n", "", ["ride-deck", "ride-deck"]),
        ("Unit M", "Unit I", []),
        ("Unit M", "Starter: Unit M", []),
        ("2 Unit I", "2 Ticket", ["copy-limit"]),
        ("4 Unit H\n2 Unit I", "6 Idol", []),
        ("4 Unit H\n2 Unit I", "5 Idol\n1 Wall", ["sentinel-limit"]),
        ("Unit J\n", "Unit I\n", ["ride-deck", "ride-deck"]),
        ("Unit M", "Unit A", ["copy-limit"]),
        ("Unit M", "Critical B", ["trigger-count"]),
        ("4 Draw A", "3 Draw A\n1 Over Lord", []),
        ("4 Draw A", "2 Draw A\n2 Over Lord", ["over-limit"]),
        ("4 Draw A", "4 Critical B", []),
        ("4 Draw A\n4 Front A", "4 Critical B\n3 Front A\n1 Critical C", ["critical-limit"]),
        ("2 Unit I", "2 Nomad", []),
        ("2 Unit I", "2 Foreigner", ["clan"]),
        ("2 Unit I", "2 Wingal", ["clan", "not-in-pool"]),
        ("2 Unit I", "1 Sword\n1 Crown", ["copy-limit"]),
        ("4 Unit H\n2 Unit I", "6 Swarm", []),
        ("2 Unit I", "2 Token", ["copy-limit"]),
        ("", "4 Giant\n", ["g-zone"]),
        ("2 Unit I", "2 Strider\n4 Giant", []),
    ],
)
def test_standard(old, new, expected):
    regalis = "Regalis Piece(You may only have one Regalis Piece in your deck)"
    text = modern(
        "D-BT01",
        "Stoicheia",
        OVER,
        ("Battery", {"type": "Ride Deck Crest", "clan": "-", "grade": None, "power": None}),
        ("Nomad", {"clan": "-"}),
        ("Foreigner", {"clan": "Dark States"}),
        ("Sword", {"effect": regalis}),
        ("Crown", {"effect": regalis}),
        ("Swarm", {"effect": 'You may have up to sixteen "Swarm" in your deck.'}),
        ("Token", {"effect": "(This card cannot be put in a deck)"}),
        ("Strider", {"effect": "[CONT]:You can perform [Stride]."}),
        ("Giant", G_UNIT),
        ("Ticket", {"numbers": ["D-BT01/TI01EN"]}),
        ("Wall", {"sentinel": True}),
        (
            "Idol",
            {
                "sentinel": True,
                "effect": 'But if all the sentinels in your deck are "Idol", you may include up to six.',
            },
        ),
    )
    result = verdict(f"{text}{RIDE}".replace(old, new, 1), "vanguard-standard")
    assert ([problem.code for problem in result.problems], result.verified, result.size) == (
        expected,
        True,
        50,
    )


@pytest.mark.parametrize(
    ("on", "legal"), [(date(2024, 1, 18), [True, True, False]), (date(2024, 1, 19), [False, False, True])]
)
def test_the_ride_deck_was_once_part_of_the_fifty(on, legal):
    text = modern("D-BT01", "Stoicheia")
    lists = (text, text.replace("4 Unit H\n", "") + RIDE, text + RIDE)
    assert [verdict(each, "vanguard-standard", on).legal for each in lists] == legal


def test_a_shifted_row_may_have_lost_a_nation():
    text = modern(
        "D-BT01",
        "Stoicheia",
        ("Shifted", {"clan": "Dark States", "grade": None, "power": 2, "shield": 10000}),
    )
    result = verdict(text.replace("Unit I", "Shifted") + RIDE, "vanguard-standard")
    assert (result.legal, [(each.code, each.cards) for each in result.warnings]) == (
        True,
        [("clan", ("Shifted",))],
    )


@pytest.mark.parametrize(
    ("old", "new", "premium", "v_premium"),
    [
        ("", "", [], []),
        ("2 Unit I", "2 Wingal", [], ["not-in-pool"]),
        ("2 Unit I", "2 Patriot", [], ["clan"]),
        ("2 Unit I", "2 Cousin", ["clan"], ["clan"]),
        ("4 Draw A", "2 Draw A\n2 Over Lord", ["over-limit"], []),
        ("2 Unit I", "2 Unit I\n4 Giant", [], ["deck-size", "zone"]),
        ("2 Unit I", "2 Unit I\nG zone\n1 Unit J", ["g-zone"], ["zone"]),
        ("2 Unit I", "2 Unit I\n17 Horde", ["g-zone"], ["deck-size", "zone"]),
    ],
)
def test_premium_and_v_premium(old, new, premium, v_premium):
    others = ("Patriot", {"clan": "Keter Sanctuary"}), ("Cousin", {"clan": "Gold Paladin"})
    text = modern(
        "V-BT01", "Royal Paladin", OVER, *others, ("Giant", G_UNIT), ("Horde", G_UNIT | {"limit": 99})
    )
    assert [codes(text.replace(old, new, 1), slug=s) for s in ("vanguard-premium", "vanguard-v-premium")] == [
        premium,
        v_premium,
    ]


def test_the_table_of_clans_can_be_changed(classic):
    text = modern("V-BT01", "Royal Paladin", ("Patriot", {"clan": "Keter Sanctuary"})).replace(
        "Unit I", "Patriot"
    )
    set_clans(game=classic.of_game, nations={"Royal Paladin": ["Zoo"]}, by=SYSTEM)
    assert codes(text, slug="vanguard-premium") == ["clan"]


BUDDYFIGHT = (
    "Flag: Dragon World\nBuddy: Drake A\n" + "".join(f"4 Drake {x}\n" for x in "ABCDEFGHIJKL") + "2 Bolt\n"
)


@pytest.fixture
def buddyfight():
    rows = [
        *(f"Drake {letter},Monster,Dragon World,Armordragon,-" for letter in "ABCDEFGHIJKLM"),
        "Dragon World,Flag,-,-,-",
        'Dragon Ein,Flag,-,-,"You may use cards with ""Dragon"" in its attribute, and <Generic> cards."',
        "Bolt,Spell,Generic,-,-",
        "Bolt Again,Spell,Generic,-,"
        '"You may have up to a total of four ""Bolt Again"" and ""Bolt"" combined in your deck."',
        "Hex,Spell,Magic World,Wizard,-",
        "Lord,Monster,Magic World,Demon,[Omni Lord]",
        "Home Lord,Monster,Dragon World,Demon,[Omni Lord]",
        'Your Buddy!,Monster,Generic,-,"If you have less than four buddies in your deck, '
        'you may have up to one ""Your Buddy!"" in your deck."',
    ]
    numbered = "\n".join(f"BT09/{n:04}EN,{row}" for n, row in enumerate(rows, 1))
    assert not import_csv(f"Number,Name,Type,World,Attribute,Text\n{numbered}", game="buddyfight").rejected
    return Format.objects.named("buddyfight")


@pytest.mark.parametrize(
    ("old", "new", "problems", "warnings"),
    [
        ("", "", [], []),
        ("Flag: Dragon World", "1 Dragon World", [], []),
        ("Flag: Dragon World\nBuddy: ", "Flag\nDragon World\nBuddy\n1 ", [], []),
        ("Flag: Dragon World", "Flag: Dragon Ein", [], []),
        ("Flag: Dragon World", "", ["flag"], []),
        ("Flag: Dragon World", "Flag: Bolt", ["flag"], []),
        ("Buddy: Drake A", "", ["buddy"], []),
        ("Buddy: Drake A\n4 Drake A", "4 Drake A (Buddy)", [], []),
        ("Flag:", "Drake B\n1 Bolt\nFlag:", [], ["title"]),
        ("Buddy: Drake A", "Buddy: Bolt", ["buddy"], []),
        ("2 Bolt", "4 Bolt", [], []),
        ("2 Bolt", "1 Bolt\n1 Dragon Ein", ["deck-size"], []),
        ("2 Bolt", "2 Hex", [], ["flag"]),
        ("2 Bolt", "2 Bolt\n3 Bolt Again", ["copy-limit"], []),
        ("2 Bolt", "1 Bolt\n1 Lord", [], []),
        ("2 Bolt", "2 Lord", ["copy-limit"], []),
        ("2 Bolt", "4 Home Lord", [], []),
        ("4 Drake A", "3 Drake A\n1 Your Buddy!", [], []),
        ("2 Bolt", "1 Bolt\n1 Your Buddy!", ["copy-limit"], []),
        ("2 Bolt", "1 Bolt\n1 TD01/0016EN My Buddy!", ["copy-limit"], []),
        ("2 Bolt", "2 Bolt\nSideboard\n4 Hex\n4 Drake M\n2 Bolt", [], []),
        ("2 Bolt", "2 Bolt\nSideboard\n4 Hex\n4 Drake M\n3 Bolt", ["sideboard", "copy-limit"], []),
    ],
)
def test_buddyfight(buddyfight, old, new, problems, warnings):
    result = verdict(BUDDYFIGHT.replace(old, new, 1), "buddyfight")
    assert [[each.code for each in found] for found in (result.problems, result.warnings)] == [
        problems,
        warnings,
    ]
    assert result.verified


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1 Imp", []),
        ("2 Imp", ["copy-limit"]),
        ("2 Wand", []),
        ("3 Wand", ["copy-limit"]),
        ("4 Hex", ["copy-limit"]),
        ("9 Rats", []),
        ("2 Zup", ["copy-limit"]),
        ("3 Scout", []),
        ("", ["deck-size"]),
    ],
)
def test_farmilliar(line, expected):
    spells = [f"Spell {letter}" for letter in "ABCDEFGHIJKLM"]
    rows = [
        "Imp,Farmilliar,",
        "Wand,Item,",
        "Hex,Curse,",
        "Rats,Farmilliar,9",
        *(f"{name},Spell," for name in spells),
    ]
    rows += ["Zup,Charm,,You may only have 1 Zup in your deck.", "Scout,Spell,,Look at up to 2 in your deck."]
    import_csv("\n".join(["Name,Type,Limit,Text", *rows]), game="farmilliar")
    assert codes("".join(f"3 {name}\n" for name in spells) + line, slug="farmilliar") == expected


@pytest.mark.parametrize(
    ("text", "breaking"),
    [
        ("Banned: Bolt; Hex", ["Bolt"]),
        ("banned\n- BT09/0001EN", ["Drake A"]),
        ("Banned: bt09_0001en", ["Drake A"]),
        ("Banned: Dragon World", ["Dragon World"]),
        ("Limited to 2:\nBolt\nDrake B", ["Drake B"]),
        ("Limited to 4: Drake A", []),
        ("At most 6 in total: Bolt; Drake B", []),
        ("At most 5 in total: Bolt; Drake B", ["Drake B", "Bolt"]),
        ("Only one of: Bolt; Hex", []),
        ("Choice: Bolt; Hex; Drake C", ["Drake C", "Bolt"]),
        ("Not as buddy: Drake B", []),
        ("Not as buddy: Drake A", ["Drake A"]),
        ("Banned under Dragon Ein: Bolt", []),
        ("Limited to 1 under Dragon World: Bolt", ["Bolt"]),
    ],
)
def test_every_kind_of_restriction(buddyfight, text, breaking):
    listed = restricting.save_list(format=buddyfight, starts=DAY, text=text, by=SYSTEM)
    problems = verdict(BUDDYFIGHT, "buddyfight", DAY).problems
    assert [(p.code, list(p.cards)) for p in problems] == [("restricted", breaking)] * bool(breaking)
    assert verdict(BUDDYFIGHT, "buddyfight", DAY - timedelta(1)).legal
    assert read_restrictions(as_text(listed.restrictions), buddyfight.rules) == listed.restrictions


def test_a_number_without_a_slash_can_be_restricted():
    import_csv("Number,Name,Type\nCLUB-7,Hex,Curse", game="farmilliar")
    restricting.save_list(
        format=Format.objects.named("farmilliar"), starts=DAY, text="Banned: CLUB-7", by=SYSTEM
    )
    assert [each.code for each in verdict("1 Hex", "farmilliar", DAY).problems] == ["deck-size", "restricted"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Wingal", "line 1: “Wingal” is no heading"),
        ("Banned: Wingal\nSuspended:\nFlogal", "line 2: “Suspended:” is no heading"),
        ("Banned: Wingal\n\nOnly one of: Flogal", "line 3: “Only one of” needs more cards"),
        ("Not as buddy: Wingal", "has no buddy"),
        ("Banned under Dragon Ein: Wingal", "no flags"),
        ("Banned: Wingall", r"no “Wingall” \(did you mean Wingal\?\)"),
    ],
)
def test_a_bad_list_is_refused(classic, text, cause):
    with pytest.raises(Refused, match=cause):
        restricting.save_list(format=classic, starts=DAY, text=text, by=SYSTEM)


def test_a_list_that_was_changed_elsewhere_is_replaced_only_after_a_warning(cast, as_user, classic):
    listed = restricting.save_list(format=classic, starts=DAY, text="Banned: Wingal", by=SYSTEM)
    client, url = as_user(cast.editor), f"/formats/{classic.slug}/lists/{listed.pk}/"
    form = client.get(url).context["form"].initial | {"text": "Banned: Flogal"}
    restricting.save_list(format=classic, starts=DAY, text="Banned: Tough Boy", replacing=listed, by=SYSTEM)
    warned = client.post(url, form)
    assert ("changed elsewhere" in warned.text, classic.lists.last().entries[0]["names"]) == (
        True,
        ["Tough Boy"],
    )
    client.post(url, form | {"seen": warned.context["form"]["seen"].value()})
    assert classic.lists.last().entries[0]["names"] == ["Flogal"]


def test_an_entry_says_that_a_later_list_has_made_its_deck_illegal(cast, as_user, classic, match):
    restricting.save_list(format=classic, starts=DAY, text="Banned: Wingal", by=SYSTEM)
    pages = [as_user(cast.organiser).get(entry.get_absolute_url()).text for entry in match.entries]
    assert sorted("no longer legal. Wingal is banned" in page for page in pages) == [False, True]


def test_an_organiser_makes_a_format_from_the_same_parts(cast, as_user):
    import_rows(card_row("Barcgal", "TD01/099EN", grade=0))
    form = {"name": "Tiny", "sets": "td01", "copies": 2, "zone-main-least": 10, "zone-main-most": 12}
    form |= {"heal-most": 0, "unity": "one", "keeps_lists": "on"}
    as_user(cast.organiser).post("/formats/vanguard-classic/copy/", form)
    slug = Format.objects.get(owner=cast.organiser).slug
    text = "2 Wingal\n2 Flogal\n2 Blaster Blade\n2 Little Sage, Marron\n2 Barcgal\n"
    assert codes(text, slug=slug) == []
    assert codes(text + "1 Wingal\n1 Yggdrasil Maiden, Elaine\n1 Tough Boy\nFV: 1 Barcgal", slug=slug) == [
        "deck-size", "heal-limit", "copy-limit", "copy-limit", "clan", "not-in-pool", "restricted",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"copies": 0}, "at least one copy"),
        ({"zones": []}, "keeps the zones"),
        ({"eras": ["stone"]}, "no era “stone”"),
        ({"sets": ["BT99"]}, "no set “BT99”"),
        ({"quotas": [{"trait": "heal", "noun": "heals", "least": 5, "most": 4}]}, "above the most"),
        ({"quotas": [{"trait": "luck", "noun": "luck"}]}, "no trait “luck”"),
        ({"copies": "many"}, "$.copies"),
    ],
)
def test_an_unsound_format_is_refused(cast, as_user, classic, change, cause):
    given = {"like": classic.slug, "name": "Odd", "definition": classic.definition | change}
    response = as_user(cast.organiser).post("/api/v1/formats/", given, format="json")
    assert (response.status_code, cause in response.text) == (400, True)


@pytest.mark.parametrize(
    ("like", "partners", "status"),
    [("vanguard-classic", 2, 400), ("vanguard-tag", 1, 400), ("vanguard-standard", 2, 201)],
)
def test_a_format_that_the_engine_plays_keeps_its_number_of_players(cast, as_user, like, partners, status):
    definition = Format.objects.named(like).definition | {"partners": partners}
    given = {"like": like, "name": "Odd", "definition": definition}
    assert as_user(cast.organiser).post("/api/v1/formats/", given, format="json").status_code == status


@pytest.mark.parametrize(
    ("days", "told"), [(0, "makes this deck illegal"), (7, "will make this deck illegal")]
)
def test_owners_see_that_a_new_list_makes_a_deck_illegal(cast, as_user, classic, deck, days, told):
    client, pages = as_user(cast.player), ("/", "/decks/", deck.get_absolute_url())
    assert not any("this deck illegal" in client.get(url).text for url in pages)
    starts = timezone.localdate() + timedelta(days)
    restricting.save_list(format=classic, starts=starts, text="Limited to 1: Wingal", by=cast.editor)
    assert all(f"{told}. Wingal is limited to 1. Take out 1." in client.get(url).text for url in pages)


WINGAL_BAN, MARRON_BAN = (f"{name} is banned. Take it out." for name in ("Wingal", "Little Sage, Marron"))
BOTH = "Wingal; Little Sage, Marron"


def blame(year, verb, problem):
    return f"The restriction list of {year}-01-01 {verb} this deck illegal. {problem}"


@pytest.mark.parametrize(
    ("bans", "told"),
    [
        ({2020: "Wingal", 2022: "Wingal"}, [blame(2020, "makes", WINGAL_BAN)]),
        ({2020: "Wingal", 2021: "Barcgal", 2022: "Wingal"}, [blame(2022, "makes", WINGAL_BAN)]),
        ({2020: "Wingal", 2022: BOTH}, [blame(2020, "makes", WINGAL_BAN), blame(2022, "makes", MARRON_BAN)]),
        ({2020: "Wingal", 2022: "Barcgal"}, []),
        ({1: "Wingal", 2022: "Wingal"}, []),
        ({1: "Wingal", 2030: "Wingal"}, []),
        ({1: "Wingal", 2030: "Wingal", 2031: BOTH}, [blame(2031, "will make", MARRON_BAN)]),
    ],
)
def test_a_ban_is_blamed_on_the_list_that_brought_it(classic, bans, told):
    classic.lists.all().delete()
    for year, names in bans.items():
        restricting.save_list(
            format=classic, starts=date(year, 1, 1), text=f"Banned: {names}", keeps_unknown=True, by=SYSTEM
        )
    assert read_deck(TD01, Format.objects.get(pk=classic.pk)).list_alert(DAY) == " ".join(told)


def test_a_deck_of_another_game_is_never_legal(buddyfight, classic):
    contents = read_deck(TD01.replace(TRUMPETER, ""), classic)
    assert "another game" in type(contents)(buddyfight, contents.lines).verdict(DAY).problems[-1].message
