"""Between the card library and the engine."""

import json
import re
from datetime import date

import pytest
from msgspec import structs

from decks.builder.reading import read_deck
from decks.cards.models import Card
from decks.cards.templatetags.boards import board
from decks.formats.models import Format
from decks.games.registry import GAMES
from engine.buddyfight.printed import can_be_buddy
from engine.buddyfight.rules import BUDDYFIGHT
from engine.buddyfight.starter import CARDS, NUMBERED, TRIAL_DECKS
from engine.core.errors import NotAutomated
from engine.core.game import start
from tests.data import import_csv, import_shared, shared
from tests.engine.buddyfight import script as c
from tests.engine.buddyfight.script import at, danger, dragon

pytestmark = pytest.mark.usefixtures("db")
GAME, TODAY = GAMES["buddyfight"], date(2026, 1, 1)
HEADER = "Number,Name,Type,World,Attribute,Size,Power,Critical,Defense,Text"


def cards():
    return Card.objects.filter(game="buddyfight")


def contents(text):
    return read_deck(text, Format.objects.named("buddyfight"))


def imported(row):
    assert not import_csv(f"{HEADER}\nBT09/0001EN,{row}", game="buddyfight").rejected
    return cards().get(printings__number="BT09/0001EN")


def in_any_order(printed):
    return structs.replace(printed, abilities=frozenset(printed.abilities))


def assert_plays_the_trial_decks(texts):
    decks = [
        contents(text).for_engine(trial.name, TODAY) for text, trial in zip(texts, TRIAL_DECKS, strict=True)
    ]
    ours = start(BUDDYFIGHT, [trial.deck for trial in TRIAL_DECKS], "seed")
    theirs = start(BUDDYFIGHT, decks, "seed")
    assert [in_any_order(card.printed) for card in theirs.state.box.cards] == [
        in_any_order(card.printed) for card in ours.state.box.cards
    ]


def test_a_fresh_site_has_the_starter_pool_and_legal_trial_decks():
    assert {card.key: card.definition() for card in cards()} == CARDS
    verdicts = [contents(deck.text).verdict(TODAY) for deck in GAME.starter_decks]
    assert [(each.legal, each.verified, each.size, each.warnings) for each in verdicts] == [
        (True, True, 50, ())
    ] * 2
    assert_plays_the_trial_decks([deck.text for deck in GAME.starter_decks])


def test_the_starter_cards_have_their_real_numbers_and_figures():
    rows = {row["number"]: row for row in json.loads(shared("buddyfight/cards-repaired.json").read_bytes())}
    for number, card in NUMBERED.items():
        row = rows[number]
        assert (card.name, card.kind) == (row["name"], row["type"].lower().replace(" ", "-"))
        assert [getattr(card, key) for key in ("size", "power", "critical", "defense")] == [
            row[key] for key in ("size", "power", "critical", "defense")
        ]
        assert card.flag or (list(card.worlds), list(card.attributes)) == (row["worlds"], row["attributes"])


def test_the_starter_cards_have_the_facts_that_their_real_texts_state():
    rows = {row["number"]: row for row in json.loads(shared("buddyfight/cards-repaired.json").read_bytes())}
    for card in GAME.starter_cards:
        stated = GAME.stated_in(rows[card.number]["text"], card.name, card.facts)
        assert stated.items() <= ({"gauge": 2} | card.facts).items(), card.name


def test_a_fresh_site_allows_one_my_buddy():
    text = GAME.starter_decks[0].text.replace("3 TD01/0003EN", "2 TD01/0003EN")
    verdict = contents(f"{text}\n1 TD02/0016EN My Buddy!").verdict(TODAY)
    assert [each.message for each in verdict.problems] == ["My Buddy! is there 2 times. Take out 1."]


@pytest.mark.parametrize(
    ("text", "is_legal"), [("This card can be your buddy!", True), ("[Penetrate]", False)]
)
def test_an_item_is_a_legal_buddy_exactly_if_the_engine_takes_it(text, is_legal):
    rock = imported(f"Pet Rock,Item,Generic,Weapon,0,1000,1,0,{text}")
    verdict = contents(re.sub("Buddy:.*", "Buddy: Pet Rock", GAME.starter_decks[0].text)).verdict(TODAY)
    assert (not verdict.problems, can_be_buddy(rock.definition())) == (is_legal, is_legal)


def test_a_flag_for_monsters_alone_warns_of_every_spell_item_and_impact():
    imported('Dragon Zwei,Flag,-,-,0,0,0,0,"You may use monsters with ""Drago"" in its attribute."')
    text = GAME.starter_decks[0].text.replace("TD01/0017EN Dragon World", "Dragon Zwei")
    verdict = contents(text).verdict(TODAY)
    [warning] = verdict.warnings
    others = {c.GRIMOIRE, c.BREATH, c.ENERGY, c.SHIELD, c.DRAGOBRAVE, c.FEARLESS, c.PUNISHER, "My Buddy!"}
    assert (verdict.legal, warning.code, set(warning.cards)) == (True, "flag", others)


def test_a_card_whose_attributes_are_not_known_is_not_said_to_be_useless():
    assert not import_csv(
        "Number,Name,Type,World\nBT09/0001EN,Newt,Monster,Magic World", game="buddyfight"
    ).rejected
    text = GAME.starter_decks[0].text.replace("TD01/0017EN Dragon World", "Dragon Ein")
    warnings = contents(f"{text}\n1 Newt").verdict(TODAY).warnings
    assert [each.message for each in warnings if "Newt" in each.cards] == [
        "Legal, but it is not known whether this flag can use: Newt."
    ]


@pytest.mark.parametrize(
    ("reprint", "count"),
    [
        ("Gain 3 life.", 1),
        ("[Act] Gain 3 life.", 2),
        ("Gain 2 life.", 2),
        ("[Counter] Gain 3 life and draw.", 2),
    ],
)
def test_a_reprint_that_has_only_lost_a_sign_is_the_same_card(reprint, count):
    texts = ["[Counter] Gain 3 life.", reprint]
    rows = [f"BT0{n}/0200EN,Calm,Spell,Magic World,Wizard,0,0,0,0,{text}" for n, text in enumerate(texts, 1)]
    assert not import_csv("\n".join([HEADER, *rows]), game="buddyfight").rejected
    assert cards().filter(name="Calm").count() == count


def test_the_real_lists_play_before_and_after_the_real_cards_are_imported():
    lists = [shared(f"buddyfight/decks/{trial.code}.txt").read_text() for trial in TRIAL_DECKS]
    assert_plays_the_trial_decks(lists)
    import_shared("buddyfight/cards.db", game="buddyfight")
    assert_plays_the_trial_decks(lists)
    assert {card.key: in_any_order(card.definition()) for card in cards().filter(key__in=CARDS)} == {
        key: in_any_order(card) for key, card in CARDS.items()
    }
    authored = cards().filter(key__in=CARDS, automation="authored")
    assert [card.name for card in authored] == ["Thunder Spartis"]  # printed in just our words
    plain = [card for card in cards().filter(automation="vanilla") if card.facts["type"] != "Flag"]
    asides = [card.printed_text for card in plain if card.printed_text]
    assert [
        text for text in asides if not re.fullmatch(r"[■ ]*(\[Omni Lord\])? ?([(（].*[)）])?\s*", text)
    ] == []
    assert {card.definition().abilities for card in plain} == {()}
    assert "[Counter]" in cards().get(name="Quiescence of Cassiade").printed_text
    assert not cards().filter(printed_text="", automation="unsupported").exists()

    flags = {
        card.name: card.definition().flag for card in cards().filter(facts__type="Flag") if card.is_automated
    }
    starts = {name: (flag.hand, flag.gauge, flag.life) for name, flag in flags.items()}
    assert {name: each for name, each in starts.items() if each != (6, 2, 10)} == {
        "Dragon Ein": (4, 2, 12),
        "Dragon Zwei": (4, 2, 20),
        "Divine Guardians": (6, 1, 12),
        "Searing Executioners": (6, 4, 8),
    }
    assert sum(name.endswith(" World") for name in flags) == 10
    assert [flags["Dragon Zwei"].allows(CARDS[key]) for key in (c.DAGGER, c.BREATH, c.PAWN)] == [
        True,
        False,
        False,
    ]
    assert "BanG Dream! Girls Band Party!☆PICO" not in flags


BREATH = "Dragon Breath,Spell,Dragon World,Dragon,0,0,0,0,{}"


@pytest.mark.parametrize(
    ("row", "automation"),
    [
        (BREATH.format("[Counter] Destroy a power 6000 or less monster."), "read"),
        (BREATH.format("[Counter] One monster whose power is 4000 or lower perishes."), "unsupported"),
        (BREATH.format("-"), "unsupported"),
        ("Blade Wing Dragon,Monster,Dragon World,Armordragon,1,2000,2,2000,[Penetrate]", "read"),
        ("Jamadhar Dragon,Monster,Dragon World,Armordragon,2,8000,2,4000,[Swim]", "unsupported"),
        ("Newt,Monster,Magic World,Wizard,1,2000,2,2000,-", "vanilla"),
        ("Newt,Monster,Magic World,Wizard,1,?,2,2000,-", "unsupported"),
        ("Newt,Monster,Magic World,Wizard,1,2000,2,2000,?", "unsupported"),
        ("Wand,Item,Magic World,Weapon,0,2000,2,0,-", "vanilla"),
        ("Hex,Spell,Magic World,Wizard,0,0,0,0,-", "unsupported"),
        ("Magic World,Flag,-,-,0,0,0,0,-", "vanilla"),
        ("Magic World,Flag,-,-,0,0,0,0,Your monsters may total size 4.", "unsupported"),
        ("Mystery,Flag,-,-,0,0,0,0,-", "unsupported"),
    ],
)
def test_an_imported_card_is_automated_only_if_we_play_all_of_it(row, automation):
    assert imported(row).automation == automation
    assert {card.key: card.definition() for card in cards().filter(key__in=CARDS)} == CARDS


def test_a_starter_card_is_authored_until_its_text_is_imported():
    authored = {card.key for card in cards().filter(automation="authored")}
    assert authored == {card.key for card in CARDS.values() if card.abilities}


@pytest.mark.parametrize(
    ("row", "words", "reason"),
    [
        ("Hex,Spell,Magic World,Wizard,0,0,0,0,Gain 2 hats.", "hats.", ""),
        ("Hex,Spell,Magic World,Wizard,0,0,0,0,-", "", "Its text is missing."),
        ("Newt,Monster,Magic World,Wizard,1,2000,2,2000,?", "", "Its text is not known."),
        ("Newt,Monster,Magic World,Wizard,4,2000,2,2000,[Move]", "", "size above 3"),
        ("Newt,Monster,Magic World,Wizard,1,?,2,2000,[Move]", "", "power is not known"),
    ],
)
def test_a_card_that_is_not_automated_says_why(row, words, reason):
    (unread,) = imported(row).unread
    assert unread["words"] == words
    assert reason in unread.get("reason", "")


@pytest.mark.parametrize("cards_file", ["cards.db", "cards-repaired.json"])
def test_the_six_real_decks_are_playable_to_the_last_card(cards_file):
    import_shared(f"buddyfight/{cards_file}", game="buddyfight")
    lists = sorted(shared("buddyfight/decks").glob("*.txt"))
    assert [contents(path.read_text()).unplayable for path in lists] == [[]] * 6


def test_the_sideboard_is_in_no_game_and_the_flag_and_buddy_are_roles():
    imported("Hex,Spell,Dragon World,Wizard,0,0,0,0,Swap seats.")
    text = GAME.starter_decks[0].text
    sided = contents(f"{text}\nSideboard\n2 Hex\n2 Pile Bunker Dragon")
    deck = sided.for_engine("deck", TODAY)
    assert (sided.unplayable, sum(count for _, count in deck.cards)) == ([], 52)
    assert deck.roles == (("flag", ("Dragon World",)), ("buddy", (c.FLARE,)))
    with pytest.raises(NotAutomated, match="Hex"):
        contents(f"{text}\n1 Hex").for_engine("deck", TODAY)


def test_the_board_shows_what_a_ruling_could_turn_on():
    game = at(
        "attack",
        dragon(left=c.DAGGER, item=c.FEARLESS, set=[c.BAND], hand=[c.ENERGY], gauge=3, life=7),
        danger(centre=c.CERBERUS, souls={"centre": [c.EAGLE]}, hand=[c.SLASH]),
    ).attack("left+item", "centre")

    def drawn(view):
        return " ".join(board(GAME, view, ["Ann", "<Bo>"], {}).split())

    html = drawn(BUDDYFIGHT.open_view(game.game.state))
    shown = [
        "Life <b>7</b>",
        "Gauge <b>3</b>",
        "Attack <b>7000</b>",
        "Defense <b>5000</b>",
        "rested · attacker",
    ]
    assert [
        each for each in [*shown, c.BAND, c.EAGLE, c.SLASH, c.ENERGY, "&lt;Bo&gt;"] if each not in html
    ] == []
    assert c.SLASH not in drawn(game.game.view(0))
