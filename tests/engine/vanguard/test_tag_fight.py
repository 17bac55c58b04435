"""Seats 0 to 3 are A1, A2, B1 and B2. Unless a test says otherwise, it is A1's battle phase."""

import pytest

from engine.bots.players import play_out
from engine.core.errors import Malformed
from engine.core.game import start
from engine.core.messages import Action, Outcome
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import DISCARD, act, choose, opposing, power, your
from engine.vanguard.rules import CLOSED_TAG_FIGHT, TAG_FIGHT
from engine.vanguard.starter import TRIAL_DECKS
from tests.engine.vanguard.script import (
    BLANK,
    CRITICAL,
    DRAW,
    HEAL,
    ORACLE_10K_G2,
    RP_6K_G0,
    RP_8K_G1,
    RP_10K_G2,
    RP_10K_G3,
    STAND,
    Script,
    invented,
    names,
    side,
    tag_position,
)

A1, A2, B1, B2 = SEATS = range(4)
DECKS = [trial.deck for trial in TRIAL_DECKS]
GARMORE = "Great Silver Wolf, Garmore"
MARK = "Halo Shield, Mark"
NOCIEL = "Battle Cupid, Nociel"
ZAELE = "Juxtapose Deletor, Zaele"


def using(ability, **sides):
    """A1's vanguard has this ACT, and it is A1's main phase."""
    a1 = side("Actor", **sides.pop("a1", {}))
    return tag_position(a1=a1, **sides, phase="main", cards=[invented("Actor", ability)])


def test_t1_each_of_four_has_a_deck_a_first_vanguard_five_cards_and_one_mulligan():
    game, asked = start(TAG_FIGHT, DECKS, "seed", first=A1), []
    while game.decision.prompt != "ride":
        asked.append((game.decision.prompt, game.decision.seat))
        game.apply(game.decision.options[-1])
    assert sorted(asked) == [(prompt, seat) for prompt in ("first-vanguard", "mulligan") for seat in SEATS]
    players = game.view(None).players
    assert [(player.hand_size, player.deck_size) for player in players] == [
        (6, 43),
        (5, 44),
        (5, 44),
        (5, 44),
    ]
    assert len({player.circles["vanguard"].unit.clans for player in players}) == 4
    with pytest.raises(Malformed, match="takes 4 decks"):
        start(TAG_FIGHT, DECKS[:2], "seed")


@pytest.mark.parametrize("order", [[A1, B2, A2, B1], [A2, B1, A1, B2], [B1, A2, B2, A1], [B2, A1, B1, A2]])
def test_t2_the_turn_goes_across_then_to_the_partner_then_to_the_one_who_faces_the_starter(order):
    game = start(TAG_FIGHT, DECKS, "seed", first=order[0])
    play_out(game, ["standard", "standard"], "seed")
    assert [event.seat for event in Script(game).logged("turn")][:8] == order * 2
    for turn, seat in enumerate(order, 5):
        assert tag_position(turn=turn, seat=seat).skip("attack").asking[0] == order[turn % 4]


@pytest.mark.parametrize("seat", [A2, B1, B2])
def test_t2_refuses_the_other_three_a_turn_that_is_not_theirs(seat):
    game = tag_position(a1=side(hand=1), phase="ride")
    assert game.refusal("ride", RP_10K_G2, seat=seat) == game.refusal("pass", seat=seat) == "T2"
    assert game.skip("ride").refusal("call", STAND, to="back-left", seat=seat) == "T2"
    assert game.skip("main").refusal("attack", RP_10K_G2, at="vanguard", to="vanguard", seat=seat) == "T2"


def test_t2_any_of_the_four_may_start():
    assert {TAG_FIGHT.first_seat(str(seed)) for seed in range(40)} == set(SEATS)


def test_t3_the_fourth_player_is_the_first_to_attack():
    game = tag_position(b1=side(RP_6K_G0), turn=3, seat=A2, phase="main").skip("main")
    assert game.refusal("attack", RP_10K_G2, seat=A2, at="vanguard", to="vanguard") == "T3"
    assert (game.turn, game.skip("ride", "main").asking) == (4, (B1, "attack"))


@pytest.mark.parametrize(
    ("b1", "b2", "outcome"),
    [(7, 0, None), (3, 4, None), (0, 8, Outcome("win", 0, "T4")), (4, 4, Outcome("win", 0, "T4"))],
)
def test_t4_nine_damage_between_them_loses(b1, b2, outcome):
    game = tag_position(b1=side(damage=b1), b2=side(damage=b2)).attack()
    assert (game.outcome, game.cited("damage")) == (outcome, {"T4"})


def test_t4_either_empty_deck_loses():
    assert tag_position(a2=side(deck=1), seat=A2, phase="draw").outcome == Outcome("win", 1, "T4")


@pytest.mark.parametrize(("b2", "outcome"), [(7, Outcome("draw", None, "V7")), (6, Outcome("win", 1, "T4"))])
def test_t4_v7_teams_that_reach_nine_in_one_ability_draw(b2, outcome):
    sides = {
        "a1": {"soul": 1},
        "a2": side(soul=1, damage=7),
        "b1": side(soul=1),
        "b2": side(soul=1, damage=b2),
    }
    game = using(act(do=t.EachPlayer((t.Put(your("soul"), "damage"),))), **sides)
    assert game.act("Actor").outcome == outcome


def test_t4_v6_when_each_player_draws_the_first_deck_to_run_out_loses():
    game = using(act(do=t.EachPlayer((t.Draw(),))), a2=side(deck=1), b2=side(deck=1))
    assert game.act("Actor").outcome == Outcome("win", 0, "T4")


def test_t4_t5_a_heal_as_the_ninth_damage_saves_only_a_player_with_damage_of_their_own():
    def after_the_heal(b1, b2):
        return tag_position(b1=side(damage=b1, deck_top=[HEAL]), b2=side(damage=b2)).attack().outcome

    assert (after_the_heal(1, 7), after_the_heal(0, 8)) == (None, Outcome("win", 0, "T4"))


def test_t10_v22_a_partners_clan_neither_enables_a_trigger_nor_stops_a_lord():
    a1 = side("Star-vader, Nebula Lord Dragon", deck_top=[CRITICAL])
    game = tag_position(a1=a1, a2=side(RP_10K_G2)).attack()
    assert (game.last_strike, game.player(B1).damage) == (("hit", 11000, 10000), 1)


@pytest.mark.parametrize(("a2", "b1", "b2", "left"), [(2, 3, 0, 0), (1, 3, 0, 1), (0, 0, 2, 1), (0, 0, 1, 0)])
def test_t5_a_heal_compares_the_teams_and_heals_its_own_player(a2, b1, b2, left):
    game = tag_position(
        a1=side(damage=1, deck_top=[HEAL]), a2=side(damage=a2), b1=side(damage=b1), b2=side(damage=b2)
    ).attack()
    assert (game.player(A1).damage, game.player(A2).damage) == (left, a2)
    assert game.cited("no-heal") == ({"T5"} if left else set())


def test_t5_a_player_without_damage_heals_nothing():
    assert tag_position(a1=side(deck_top=[HEAL]), a2=side(damage=3)).attack().player(A2).damage == 3


def test_t6_limit_break_counts_the_team():
    ability = act(limit_break=4, do=t.Draw())
    short = using(ability, a1={"damage": 1}, a2=side(damage=2), b1=side(damage=5))
    assert short.refusal("act", "Actor", at="vanguard", ability=1) == "T6"
    assert using(ability, a1={"damage": 1}, a2=side(damage=3)).act("Actor").player(A1).hand_size == 1


@pytest.mark.parametrize(("seat", "faced", "other"), [(A1, B1, B2), (A2, B2, B1), (B1, A1, A2), (B2, A2, A1)])
def test_t7_a_player_attacks_the_one_they_face(seat, faced, other):
    game = tag_position(seat=seat)
    assert game.refusal("attack", RP_10K_G2, at="vanguard", to="vanguard", owner=other) == "T7"
    assert [event.seat for event in game.attack().logged("damage")] == [faced]


@pytest.mark.parametrize(
    ("b1", "b2", "offered"), [(RP_10K_G2, RP_8K_G1, [RP_8K_G1]), (RP_6K_G0, RP_10K_G2, [RP_8K_G1, RP_10K_G2])]
)
def test_t8_a_partner_guards_up_to_their_own_vanguards_grade(b1, b2, offered):
    game = tag_position(b1=side(b1), b2=side(b2, hand=[RP_8K_G1, RP_10K_G2])).attack()
    assert (game.asking, game.offered) == ((B2, "guard"), offered)


def test_t8_a_partners_guardian_stays_theirs_and_they_cannot_intercept():
    game = tag_position(b2=side(RP_8K_G1, front_left=RP_10K_G2, hand=[STAND, RP_10K_G2])).attack()
    assert game.refusal("intercept", RP_10K_G2, at="front-left") == "T8"
    assert game.refusal("guard", RP_10K_G2) == "T8"
    game.guard(STAND)
    assert (names(game.player(B2).guardians), game.player(B1).guardians, game.battle.defence) == (
        [STAND],
        (),
        20000,
    )
    game.skip("guard")
    assert (names(game.player(B2).drop), game.player(B1).drop, game.player(B1).damage) == ([STAND], (), 0)
    assert game.cited("partner-guard") == {"T8"}


def test_t8_a_guardian_gives_a_partner_who_passed_another_chance():
    game = tag_position(
        a2=side(hand=[STAND]), b1=side(hand=[DRAW, BLANK]), b2=side(hand=[DRAW, BLANK])
    ).attack()
    assert (game.refusal("guard", DRAW, seat=B2), game.refusal("guard", STAND, seat=A2)) == ("T8", "V16")
    assert game.refusal("pass", seat=B2) == "T8"
    asked = []
    for card in (None, DRAW, None, DRAW, None, None):
        asked.append(game.asking[0])
        game.guard(card) if card else game.skip("guard")
    assert (asked, game.last_strike) == ([B1, B2, B2, B1, B1, B2], ("miss", 10000, 20000))


def test_t8_two_passes_end_it():
    game = tag_position(b1=side(hand=[DRAW]), b2=side(hand=[DRAW])).attack().skip("guard", "guard")
    assert game.player(B1).damage == 1


def test_t9_counter_blast_turns_either_partners_damage():
    game = using(
        act(cost=t.CounterBlast(2), do=t.Draw()), a1={"damage": 1}, a2=side(damage=2), b1=side(damage=2)
    )
    game.act("Actor").choose_of(A2, BLANK, "damage").choose_of(A2, BLANK, "damage")
    assert [(len(game.player(s).face_down_damage), game.player(s).damage) for s in (A1, A2)] == [
        (0, 1),
        (2, 2),
    ]
    assert game.cited("partner-counter-blast") == {"T9"}
    assert game.refusal("act", "Actor", at="vanguard", ability=1) == "V28"


def test_t9_soul_blast_drops_a_partners_card_into_their_own_drop_zone():
    game = using(act(cost=t.SoulBlast(2), do=t.Draw()), a1={"soul": [STAND]}, a2=side(soul=[DRAW])).act(
        "Actor"
    )
    assert (names(game.player(A1).drop), names(game.player(A2).drop)) == ([STAND], [DRAW])
    assert [event.card for event in game.logged("partner-soul-blast")] == [DRAW]


def test_t9_a_partners_hand_never_pays():
    game = using(act(cost=DISCARD, do=t.Draw()), a2=side(hand=[STAND]))
    assert game.refusal("act", "Actor", at="vanguard", ability=1) == "V27"


def test_t10_you_is_one_player_and_your_opponent_is_the_one_you_face():
    ability = act(do=(power(1000, "turn", to=your("vanguard")), t.Retire(choose(opposing("rear-guard")))))
    game = using(ability, b1=side(back_left=STAND), b2=side(back_left=STAND)).act("Actor")
    assert [game.player(seat).circles["vanguard"].power for seat in (A1, A2)] == [8000, 10000]
    assert [len(game.player(seat).drop) for seat in (B1, B2)] == [1, 0]


def test_t10_mark_cannot_protect_a_partners_unit():
    game = tag_position(b1=side(GARMORE), b2=side(GARMORE, hand=[MARK, MARK])).attack()
    assert game.guard(MARK).pay().choose(MARK).player(B1).damage == 1


def test_t10_nociel_trades_with_its_own_damage_zone():
    b2 = side(NOCIEL, hand=[NOCIEL, NOCIEL], damage=[DRAW])
    game = tag_position(b1=side(damage=[STAND]), b2=b2).attack().guard(NOCIEL).pay().choose(NOCIEL)
    assert game.offered == [DRAW, NOCIEL]
    assert game.refusal("choose", STAND, at="damage", owner=B1) == "T10"


def test_t10_silent_tom_binds_only_the_player_that_it_faces():
    game = tag_position(
        a1=side(ORACLE_10K_G2, front_left="Silent Tom"), b1=side(hand=[STAND]), b2=side(hand=[STAND])
    )
    assert game.attack("front-left").offered == []
    assert game.skip("guard").offered == [STAND]


def test_t10_dark_cat_lets_all_four_draw():
    game = tag_position(a1=side(ORACLE_10K_G2, hand=["Dark Cat"]), phase="main").call("Dark Cat", "back-left")
    assert [event.seat for event in game.accept().accept().accept().accept().logged("draw")] == [
        A1,
        B2,
        A2,
        B1,
    ]


@pytest.mark.parametrize(("rules", "partner_sees"), [(TAG_FIGHT, [STAND, CRITICAL]), (CLOSED_TAG_FIGHT, [])])
def test_t11_partners_see_each_others_hands_and_draws_only_in_an_open_game(rules, partner_sees):
    game = tag_position(a1=side(hand=[STAND], deck_top=[CRITICAL]), phase="draw", rules=rules).game
    seats = (A2, B1, B2, None)
    assert [names(game.view(seat).players[A1].hand) for seat in seats] == [partner_sees, [], [], []]
    assert [game.events(seat)[0].card for seat in seats] == [
        CRITICAL if partner_sees else None,
        None,
        None,
        None,
    ]
    assert TAG_FIGHT.with_closed_hands == CLOSED_TAG_FIGHT.name


def test_v7_one_concession_loses_for_the_team():
    game = tag_position().game
    game.apply(Action(B2, "concede"))
    assert game.outcome == Outcome("win", 0, "V7")


def test_t2_v30_v32_a_lock_and_a_delete_outlast_the_partners_turn():
    b1 = side(back_left=STAND, locked=["back-left"], deleted=True)
    game, states = tag_position(b1=b1), []
    for _ in range(4):  # the turns of A1, B2, A2 and B1
        turn = game.turn
        while game.turn == turn:
            game.skip(game.asking[1])
        states.append((bool(game.player(B1).locked), game.player(B1).circles["vanguard"].deleted))
    assert states == [(True, True)] * 3 + [(False, False)]


@pytest.mark.parametrize(
    ("b1", "b2", "offered"), [(RP_10K_G3, RP_10K_G2, [ZAELE]), (RP_10K_G2, RP_10K_G3, [])]
)
def test_t10_v31_legion_looks_at_the_vanguard_that_it_faces(b1, b2, offered):
    assert tag_position(a1=side(ZAELE, drop=4), b1=side(b1), b2=side(b2), phase="main").offered == offered


def test_t9_v31_a_partners_drop_zone_does_not_pay_for_legion():
    game = tag_position(a1=side(ZAELE, drop=3), a2=side(drop=4), b1=side(RP_10K_G3), phase="main")
    assert game.refusal("act", ZAELE, at="vanguard", ability=1) == "V31"
