"""What a judge asks of a position with unknown cards: is it possible, is the play legal, and what follows?"""

from collections import Counter

import pytest
from msgspec import structs

from engine.buddyfight.abilities import trees as t
from engine.core.errors import NotAutomated
from engine.core.positions import standalone
from engine.core.possibility import faults_of
from engine.core.resolving import resolve
from engine.core.trees import as_data
from engine.rulesets import RULE_SETS
from tests.engine.endgames import fight, fighter, lists, position
from tests.engine.vanguard.script import (
    CRITICAL,
    DRAW,
    HEAL,
    KAGERO_8K_G1,
    KAGERO_10K_G2,
    RP_8K_G1,
    RP_10K_G2,
    STAND,
    invented,
)

in_every_rule_set = pytest.mark.parametrize("name", RULE_SETS)
ATTACK = {"seat": 0, "do": "attack", "at": "vanguard"}
NO_GUARD = {"seat": 1, "do": "pass"}
# Of each game's first starter deck: a card that it has 4 or 8 of, and a card of the second deck.
CARDS = {
    "vanguard": (RP_8K_G1, 4, KAGERO_8K_G1),
    "buddyfight": ("Jamadhar Dragon", 4, "Armorknight Ogre"),
    "farmilliar": ("Attic Rat", 8, "Old Plough Ox"),
}


def table(name, ours=None, theirs=None, *actions, phase=None, listed=True, **more):
    """The first two starter decks, with as little laid out as the game allows."""
    bare = {
        "buddyfight": ({"flag": "Dragon World"}, {"flag": "Danger World"}),
        "farmilliar": ({}, {}),
    }.get(name, (fighter(RP_10K_G2), fighter(KAGERO_10K_G2)))
    sides = [dict(bare[side]) for side in RULE_SETS[name].seating.side_of]
    sides[0] |= ours or {}
    sides[len(sides) // 2] |= theirs or {}
    phase = phase or ("finishing" if name == "farmilliar" else "main")
    return position(name, phase, *sides, actions=actions, **{"decks": lists(name) if listed else [], **more})


def resolved(given, library=None):
    return resolve(RULE_SETS[given.rules], given, library)


def faults(given):
    return [str(fault) for fault in faults_of(RULE_SETS[given.rules], given)]


def cards_of(name):
    return CARDS[name.partition("-")[0]]


@in_every_rule_set
def test_the_deck_is_whatever_the_board_leaves_of_the_list(name):
    key, *_ = cards_of(name)
    given = table(name, {"hand": [key, 2]})
    size = {"buddyfight": 52 - 2 - 3, "farmilliar": 40 - 3}.get(name, 50 - 1 - 3)
    found = resolved(given)
    assert (found.faults, found.is_legal) == ((), True)
    assert found.walk.frames[0].view.players[0].deck_size == size


@in_every_rule_set
def test_every_fault_against_the_lists_is_named_with_its_place(name):
    key, copies, stranger = cards_of(name)
    found = faults(table(name, {"hand": [key] * (copies + 1) + [stranger], "deck": 1}))
    assert len(found) == 3
    assert found[0].startswith(f"board.sides[0].hand: there are {copies + 1} of “{key}”")
    assert found[1].startswith(f"board.sides[0].hand: “{stranger}” is not in the list")
    assert found[2].startswith("board.sides[0]: it has")
    assert found[2].endswith("too few.")


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        (table("vanguard", {"damage": 6}), "board.sides[0].damage: there is 6 damage"),
        (table("vanguard-tag", {"damage": 9}), "the team has 9 damage"),
        (table("vanguard", {"hand": 49}), "board.sides[0].deck: it is empty"),
        (table("vanguard", {"hand": 60}), "11 too many"),
        (table("buddyfight", {"buddy": "Jamadhar Dragon"}), "board.sides[0].buddy: the buddy of the list"),
        (
            table("buddyfight", {"field": {"left": "Jamadhar Dragon", "right": "Jamadhar Dragon"}}),
            "add up to 4",
        ),
        (table("farmilliar", {"field": [{"card": "Attic Rat", "damage": 2}]}), "(F6)"),
        (table("farmilliar", {"field": [{"card": "Attic Rat", "bears": ["Fleas"]}]}), "“Fleas” is not in"),
        (table("vanguard", decks=lists("vanguard")[:1]), "decks: give a list to each of the 2 seats"),
        (table("vanguard", decks=[{"name": "", "cards": {"?": 50}}] * 2), "a list names all its cards"),
        (
            table("vanguard", decks=[{"name": "", "cards": {RP_10K_G2: 1, HEAL: 9}}, lists("vanguard")[1]]),
            f"it has 9 of “{HEAL}”",
        ),
    ],
)
def test_an_impossible_position_gets_its_reason_and_no_verdict(given, fault):
    found = resolved(given)
    assert fault in str(found.faults[0])
    assert (found.is_legal, found.outcome) == (None, None)


def test_a_curse_counts_against_the_list_of_the_player_who_cast_it():
    assert faults(table("farmilliar", None, {"field": [{"card": "Old Plough Ox", "bears": ["Fleas"]}]})) == []


PLAYS = {
    "vanguard": {"do": "call", "to": "front-left"},
    "buddyfight": {"do": "call", "to": "left"},
    "farmilliar": {"do": "summon"},
}


def play_of(name, key):
    return {"seat": 0, "card": key, **PLAYS[name.partition("-")[0]]}


@in_every_rule_set
@pytest.mark.parametrize("listed", [True, False])
def test_a_play_of_a_named_card_is_legal_whatever_else_the_hands_hold(name, listed):
    key = cards_of(name)[0]
    found = resolved(table(name, {"hand": [key, 3]}, {"hand": 4}, play_of(name, key), listed=listed))
    assert found.is_legal is True


@in_every_rule_set
@pytest.mark.parametrize("listed", [True, False])
def test_a_play_of_a_card_that_an_unknown_one_could_be_gets_no_verdict(name, listed):
    key = cards_of(name)[0]
    found = resolved(table(name, {"hand": 1}, None, play_of(name, key), listed=listed))
    assert found.is_legal is None
    assert [(doubt.frame, doubt.cards) for doubt in found.doubts] == [(1, (key,) if listed else ())]


@in_every_rule_set
def test_it_is_illegal_if_no_unknown_card_could_be_that_one(name):
    key, _, stranger = cards_of(name)
    assert resolved(table(name, {"hand": 3}, None, play_of(name, stranger))).is_legal is False
    assert resolved(table(name, {"hand": 0}, None, play_of(name, key))).is_legal is False


def test_a_guardian_without_a_shield_is_illegal_whatever_is_unknown():
    guard = {"seat": 1, "do": "guard", "card": "Dragonic Overlord"}
    found = resolved(table("vanguard", {"hand": 3}, {"hand": ["Dragonic Overlord", 3]}, ATTACK, guard))
    assert (found.is_legal, found.walk.frames[-1].refusal.rule, found.doubts) == (False, "V16", ())


@pytest.mark.parametrize("listed", [True, False])
def test_a_play_that_an_unknown_card_of_the_soul_could_allow_gets_no_verdict(listed):
    """Exculpate cannot attack without Blaster Blade in the soul."""
    knight = "Exculpate the Blaster"
    ours = {"name": "", "cards": {knight: 1, "Blaster Blade": 1, RP_8K_G1: 4}}
    decks = [ours, lists("vanguard")[1]] if listed else []
    unknown, named = (
        resolved(table("vanguard", fighter(knight, soul=soul), None, ATTACK, phase="battle", decks=decks))
        for soul in (1, [RP_8K_G1])
    )
    assert (unknown.is_legal, named.is_legal) == (None, False)


def test_a_play_that_an_unknown_card_could_forbid_gets_no_verdict():
    ban = t.OnlyIf((t.Count(t.Cards("you", ("drop",), t.Match(name="Jamadhar Dragon")), 0, 0),))
    pool = RULE_SETS["buddyfight"].starter_cards
    card = structs.replace(pool["Bear-Trap Fang Dragon"], abilities=(ban,))
    ours, move = {"hand": [card.key], "drop": 1}, play_of("buddyfight", card.key)
    assert resolved(table("buddyfight", ours, None, move)).is_legal is True
    assert resolved(table("buddyfight", ours, None, move, cards=[as_data(card)])).is_legal is None


def lethal(ours=None, theirs=None, *more, **keywords):
    theirs = {"hand": 1, "damage": 5, **(theirs or {})}
    return table("vanguard", ours, theirs, ATTACK, NO_GUARD, *more, phase="battle", **keywords)


def test_what_follows_an_unknown_check_is_left_open_and_the_triggers_are_named():
    found = resolved(lethal())
    assert (found.is_legal, found.outcome) == (True, None)
    assert {CRITICAL, DRAW, HEAL, STAND, "Dragon Monk, Genjo"} <= set(found.doubts[0].cards)
    assert RP_8K_G1 not in found.doubts[0].cards


def test_so_it_is_without_lists():
    found = resolved(lethal(listed=False))
    assert (found.is_legal, found.outcome, found.doubts[0].frame) == (True, None, 2)


def test_with_the_checked_cards_named_the_winner_is_known():
    found = resolved(lethal({"deck": [RP_8K_G1, 48]}, {"deck": [KAGERO_8K_G1, 42]}))
    assert (found.doubts, found.outcome.winner, found.outcome.rule) == ((), 0, "V5")


def test_a_play_after_an_unknown_check_gets_no_verdict():
    assert resolved(lethal(None, {"damage": 2}, {"seat": 1, "do": "pass"})).is_legal is None


def test_an_unknown_check_is_no_doubt_where_the_list_has_no_trigger_left():
    decks = [{"name": "", "cards": {RP_10K_G2: 2, RP_8K_G1: 4}}] * 2
    sides = fighter(RP_10K_G2), fighter(RP_10K_G2, damage=[RP_8K_G1] * 4 + [RP_10K_G2], deck=2)
    decks[1] = {"name": "", "cards": {RP_10K_G2: 4, RP_8K_G1: 4}}
    assert resolved(fight("vanguard", "battle", *sides, decks=decks, actions=[ATTACK])).outcome.winner == 0


def test_a_buddyfight_blow_ends_the_game_though_hands_and_gauges_are_unknown():
    ours, theirs = {"field": {"left": "Jamadhar Dragon"}, "gauge": 2}, {"life": 2, "hand": 2, "gauge": 2}
    moves = [{"seat": 0, "do": "attack", "to": "fighter"}, {"seat": 1, "do": "pass"}]
    assert resolved(table("buddyfight", ours, theirs, *moves, phase="attack")).outcome.winner == 0


def test_a_coin_is_not_tossed_for_the_players():
    ours = {"field": [{"card": "Attic Rat", "bears": ["Apple Catapult"]}]}
    given = table(
        "farmilliar", ours, {"field": ["Old Plough Ox"]}, {"seat": 0, "do": "activate"}, listed=False
    )
    found = resolved(given)
    assert (found.is_legal, [doubt.frame for doubt in found.doubts]) == (True, [1])
    assert "chance" in found.doubts[0].reason


PUZZLE = invented("Puzzle", automated=False)


def withholding(key):
    if key == "Puzzle":
        raise NotAutomated([key])


@pytest.mark.parametrize("library", [{"Puzzle": PUZZLE}.get, withholding])
@pytest.mark.parametrize("ours", [{"hand": ["Puzzle"]}, fighter(RP_10K_G2, {"back-left": "Puzzle"})])
def test_a_card_that_is_not_automated_is_named_and_there_is_no_verdict(ours, library):
    found = resolved(table("vanguard", ours, None, ATTACK, listed=False), library)
    assert (found.not_automated, found.faults, found.is_legal) == (("Puzzle",), (), None)


def with_a_puzzle(*actions, **ours):
    cards = Counter({RP_10K_G2: 2, RP_8K_G1: 4, "Puzzle": 1})
    decks = [{"name": "", "cards": cards}, lists("vanguard")[1]]
    return table("vanguard", ours, None, *actions, decks=decks, cards=[as_data(PUZZLE)])


def test_one_that_stays_in_the_deck_does_not_stand_in_the_way():
    assert resolved(with_a_puzzle(play_of("vanguard", RP_8K_G1), hand=[RP_8K_G1])).is_legal is True


def test_one_that_could_be_turned_up_leaves_what_follows_open():
    found = resolved(with_a_puzzle(ATTACK))
    assert "unknown card is turned up" in found.doubts[0].reason


def test_a_position_can_be_made_to_need_no_library():
    card = invented("Borrowed")
    given = table("vanguard", {"hand": ["Borrowed"]}, None, play_of("vanguard", "Borrowed"), listed=False)
    assert "there is no card “Borrowed”" in faults(given)[0]
    assert resolved(standalone(RULE_SETS["vanguard"], given, {"Borrowed": card}.get)).is_legal is True
