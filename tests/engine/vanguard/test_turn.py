from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import (
    act,
    auto,
    power,
    your,
)
from tests.engine.vanguard.script import (
    RP_6K_G0,
    RP_8K_G1,
    RP_10K_G2,
    RP_10K_G3,
    invented,
    names,
    position,
    side,
)


def test_v8_only_the_turn_player_stands_and_draws_also_on_the_first_turn():
    game = position(*[side(RP_6K_G0, rested=["vanguard"])] * 2, phase="stand", turn=1)
    assert (game.attacker.circles["vanguard"].rested, game.attacker.hand_size) == (False, 1)
    assert (game.defender.circles["vanguard"].rested, game.defender.hand_size) == (True, 0)


def test_v9_ride_the_same_grade_or_one_higher():
    game = position(side(RP_8K_G1, hand=[RP_6K_G0, "Wingal", RP_10K_G2, RP_10K_G3]), phase="ride")
    assert game.offered == ["Wingal", RP_10K_G2]
    assert game.refusal("ride", RP_6K_G0) == game.refusal("ride", RP_10K_G3) == "V9"


def test_v9_ride_once_standing_over_the_old_vanguard():
    game = position(side(RP_8K_G1, rested=["vanguard"], hand=[RP_10K_G2, RP_10K_G3]), phase="ride")
    game.ride(RP_10K_G2)
    assert names(game.attacker.soul) == [RP_8K_G1]
    assert not game.attacker.circles["vanguard"].rested
    assert game.refusal("ride", RP_10K_G3) == "V9"


def test_v10_call_up_to_the_vanguards_grade_retiring_what_is_there():
    game = position(
        side(front_left=RP_6K_G0, rested=["front-left"], hand=[RP_10K_G2, RP_10K_G3]), phase="main"
    )
    assert game.refusal("call", RP_10K_G3, to="front-right") == "V10"
    assert game.refusal("call", RP_10K_G2, to="vanguard") == "V10"
    game.call(RP_10K_G2, "front-left")
    assert names(game.attacker.drop) == [RP_6K_G0]
    assert not game.attacker.circles["front-left"].rested


def test_v10_rear_guards_swap_within_a_column_and_stay_as_they_were():
    game = position(
        side(front_left=RP_6K_G0, back_left=RP_10K_G2, back_centre=RP_8K_G1, rested=["front-left"]),
        phase="main",
    )
    assert game.refusal("move", RP_6K_G0, at="front-left", to="front-right") == "V10"
    assert game.refusal("move", RP_8K_G1, at="back-centre", to="vanguard") == "V10"
    circles = game.move(RP_6K_G0).attacker.circles
    assert (circles["back-left"].unit.name, circles["back-left"].rested) == (RP_6K_G0, True)
    assert (circles["front-left"].unit.name, circles["front-left"].rested) == (RP_10K_G2, False)


def test_v10_an_act_is_paid_for_each_time():
    game = position(side("Oasis Girl", damage=2), phase="main").act("Oasis Girl").act("Oasis Girl")
    assert game.attacker.circles["vanguard"].power == 9000
    assert game.refusal("act", "Oasis Girl", at="vanguard", ability=1) == "V28"


def test_v11_an_ability_calls_and_rides_any_grade_standing():
    summoner = invented("Summoner", act(do=(t.Call(your("drop")), t.Ride(your("bind")))), grade=0)
    game = position(
        side("Summoner", rested=["vanguard"], drop=[RP_10K_G3], bind=[RP_10K_G2]),
        phase="main",
        cards=[summoner],
    )
    circles = game.act("Summoner").place("front-left").attacker.circles
    assert {circle: (on.unit.name, on.rested) for circle, on in circles.items()} == {
        "vanguard": (RP_10K_G2, False),
        "front-left": (RP_10K_G3, False),
    }


def test_v12_nobody_attacks_on_the_first_turn():
    game = position(side(), side(RP_6K_G0), phase="main", turn=1)
    attack = {"seat": 0, "at": "vanguard", "to": "vanguard"}
    assert game.refusal("attack", RP_10K_G2, **attack) == "V12"
    game.skip("main")
    assert game.refusal("attack", RP_10K_G2, **attack) == "V12"
    assert game.skip("ride", "main").asking == (1, "attack")
    assert game.refusal("attack", RP_10K_G2, **attack) == "V14"


def test_v13_end_phase_abilities_resolve_before_effects_wear_off():
    closer = invented(
        "Closer",
        act(do=power(2000, "turn")),
        auto(when=t.When("end-begins", "you"), cost=t.CounterBlast(1), do=t.Draw()),
    )
    game = (
        position(side("Closer", damage=1), phase="main", cards=[closer]).act("Closer").skip("main", "attack")
    )
    assert (game.asking, game.attacker.circles["vanguard"].power) == ((0, "pay"), 9000)
    assert game.pay().attacker.circles["vanguard"].power == 7000


def test_v11_the_text_can_have_a_unit_come_at_rest():
    soul = t.Choose(t.Cards("you", ("soul",)))
    drowsy = invented("Drowsy", act(do=(t.Call(soul, rested=True), t.Ride(t.This(), rested=True))))
    game = position(side(front_left="Drowsy", soul=["Flogal"]), phase="main", cards=[drowsy])
    circles = game.act("Drowsy").place("back-left").attacker.circles
    assert {circle: on.rested for circle, on in circles.items()} == {"vanguard": True, "back-left": True}
    assert game.cited("ability-call") == game.cited("ability-ride") == {"V11"}
