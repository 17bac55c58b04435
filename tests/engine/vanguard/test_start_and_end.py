import pytest

from engine.core.decks import Deck
from engine.core.errors import Malformed
from engine.core.game import start
from engine.core.messages import Action, Outcome
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import (
    act,
)
from engine.vanguard.rules import VANGUARD
from engine.vanguard.starter import TRIAL_DECKS, UNITS
from tests.engine.vanguard.script import (
    BLANK,
    CRITICAL,
    DRAW,
    HEAL,
    RP_6K_G0,
    RP_8K_G1,
    RP_10K_G2,
    RP_10K_G3,
    STAND,
    Script,
    invented,
    names,
    position,
    side,
)

TD01, TD02 = (trial.deck for trial in TRIAL_DECKS[:2])


def opening(seed="seed", first=0):
    game = Script(start(VANGUARD, [TD01, TD02], seed, first))
    game.take("first-vanguard", "first-vanguard", card=STAND)
    return game.take("first-vanguard", "first-vanguard", card="Lizard Runner, Undeux")


def test_v1_there_are_five_rear_guard_circles():
    game = position(side(hand=[RP_8K_G1]), phase="main")
    circles = {option.to for option in game.game.decision.options if option.do == "call"}
    assert circles == {"front-left", "front-right", "back-left", "back-centre", "back-right"}


@pytest.mark.parametrize(
    ("card", "boosts", "intercepts", "drives"),
    [
        (RP_6K_G0, True, False, 1),
        (RP_8K_G1, True, False, 1),
        (RP_10K_G2, False, True, 1),
        (RP_10K_G3, False, False, 2),
    ],
)
def test_v2_skills_follow_from_the_grade(card, boosts, intercepts, drives):
    assert (position(side(back_centre=card)).attack().asking == (0, "boost")) is boosts
    assert (position(defender=side(front_left=card)).attack().asking == (1, "guard")) is intercepts
    assert len(position(side(card)).attack().logged("drive-check")) == drives


def test_v3_hands_and_first_vanguards_are_hidden():
    game = opening().game
    theirs = game.view(1).players[0]
    assert (theirs.hand, theirs.hand_size, theirs.circles) == ((), 5, {})
    assert game.view(0).players[0].circles["vanguard"].unit.name == STAND
    assert [event for event in game.events(1) if event.seat == 0 and event.card] == []
    assert [event for event in game.events(None) if event.card] == []


def test_v3_there_is_no_hand_limit():
    game = position(side(hand=20), phase="end")
    assert (game.turn, game.attacker.hand_size) == (4, 20)


def test_v3_a_drive_check_is_remembered_until_the_card_is_played():
    game = position(side(deck_top=[RP_8K_G1], hand=[RP_8K_G1, RP_6K_G0]), side(hand=[])).attack()
    assert names(game.game.view(1).players[0].hand) == [RP_8K_G1]
    game.skip("ride", "main").attack().guard(RP_8K_G1)
    assert names(game.game.view(1).players[0].hand) == []


def test_v4_any_grade_0_may_be_first_vanguard():
    game = Script(start(VANGUARD, [TD01, TD02], "seed"))
    assert set(game.offered) == {RP_6K_G0, CRITICAL, HEAL, DRAW, STAND}
    assert game.refusal("first-vanguard", RP_8K_G1) == "V4"


def test_v4_a_deck_can_narrow_its_first_vanguard():
    deck = Deck("narrow", TD01.cards, (("first-vanguard", (DRAW,)),))
    assert Script(start(VANGUARD, [deck, TD02], "seed")).offered == [DRAW]


def test_v4_a_deck_without_a_grade_0_cannot_start():
    with pytest.raises(Malformed, match="no grade 0"):
        start(VANGUARD, [Deck("tall", ((UNITS[RP_8K_G1], 50),)), TD02], "seed")


def test_v4_the_mulligan_happens_once_and_replaces_what_was_returned():
    game = opening()
    for _ in range(2):
        game.take("mulligan", "return", card=game.offered[0])
    assert (game.attacker.hand_size, game.attacker.deck_size) == (3, 46)
    game.skip("mulligan")
    assert (game.attacker.hand_size, game.attacker.deck_size) == (5, 44)
    assert game.refusal("return", game.attacker.hand[0].key, seat=0) == "V4"


def test_v4_the_seed_picks_the_first_player():
    firsts = [opening(str(seed), first=None).asking[0] for seed in range(200)]
    assert 70 < sum(firsts) < 130


@pytest.mark.parametrize(("damage", "outcome"), [(4, None), (5, Outcome("win", 0, "V5"))])
def test_v5_six_damage_loses(damage, outcome):
    assert position(defender=side(damage=damage)).attack().outcome == outcome


def test_v6_the_last_card_as_a_drive_check_loses_though_it_would_have_won():
    game = position(side(deck=[CRITICAL]), side(damage=5)).attack()
    assert (game.outcome, game.defender.damage) == (Outcome("win", 1, "V6"), 5)


def test_v6_the_last_card_as_a_damage_check_loses():
    assert position(defender=side(deck=[HEAL])).attack().outcome == Outcome("win", 0, "V6")


def test_v6_the_last_card_drawn_by_a_trigger_loses():
    assert position(side(deck=[DRAW, BLANK])).attack().outcome == Outcome("win", 1, "V6")


def test_v6_the_last_card_soul_charged_loses():
    assert position(side("Mr. Invincible", deck=1), phase="main").outcome == Outcome("win", 1, "V6")


def test_v6_searching_does_not_empty_the_deck():
    game = position(side(hand=["Solitary Knight, Gancelot"], deck=["Blaster Blade"]), phase="main")
    game.act("Solitary Knight, Gancelot").choose("Blaster Blade")
    assert (game.outcome, game.attacker.deck_size) == (None, 1)


@pytest.mark.parametrize(
    ("who", "outcome"),
    [
        ("opponent", Outcome("win", 0, "V7")),
        ("you", Outcome("win", 1, "V7")),
        ("each", Outcome("draw", None, "V7")),
    ],
)
def test_v7_an_ability_can_end_the_game(who, outcome):
    doom = invented("Doom", act(do=t.LoseGame(who)))
    assert position(side("Doom"), phase="main", cards=[doom]).act("Doom").outcome == outcome


def test_v7_both_at_six_damage_is_a_draw():
    plague = invented("Plague", act(do=t.Put(t.Cards("each", ("soul",)), "damage")))
    game = position(side("Plague", damage=5, soul=1), side(damage=5, soul=1), phase="main", cards=[plague])
    assert game.act("Plague").outcome == Outcome("draw", None, "V7")


@pytest.mark.parametrize("do", ["concede", "time-out"])
def test_v7_a_player_may_concede_out_of_turn(do):
    game = position()
    game.game.apply(Action(1, do))
    assert game.outcome == Outcome("win", 0, "V7")
    assert game.refusal("pass", seat=0) == "V7"


def test_v7_an_ability_can_win_outright():
    game = position(side("Champion"), phase="main", cards=[invented("Champion", act(do=t.WinGame()))])
    assert game.act("Champion").outcome == Outcome("win", 0, "V7")


def test_v5_a_sixth_damage_from_an_ability_loses_once_that_ability_is_over():
    martyr = invented("Martyr", act(do=(t.Put(t.Cards("you", ("soul",)), "damage"), t.Draw())))
    game = position(side("Martyr", damage=5, soul=1), phase="main", cards=[martyr]).act("Martyr")
    assert (game.outcome, game.attacker.hand_size) == (Outcome("win", 1, "V5"), 1)


def test_v4_a_deck_must_outlast_the_first_vanguard_and_the_opening_hand():
    def deck_of(size):
        return Deck("Thin", ((UNITS[RP_6K_G0], size),))

    assert start(VANGUARD, [deck_of(7)] * 2, "seed").decision.prompt == "first-vanguard"
    with pytest.raises(Malformed, match="too few cards"):
        start(VANGUARD, [deck_of(6)] * 2, "seed")
