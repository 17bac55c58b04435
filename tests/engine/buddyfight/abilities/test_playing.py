"""Costs, and cards that are played by an effect, from a soul or out of turn."""

from engine.buddyfight.abilities import phrases as p
from engine.buddyfight.abilities import trees as t
from tests.engine.buddyfight.abilities.making import (
    ANT,
    BEE,
    CLUB,
    CROW,
    MITE,
    NOTHING,
    board,
    casting,
    end_turn,
    response,
    set_spell,
    spell,
    when,
)
from tests.engine.buddyfight.script import made_up

OGRE = made_up("Ogre", p.call_cost(t.PayGauge(2)), p.when_this("enters", t.GainLife(1)))
THEIR_SPELL = t.Trigger("cast", p.opposing("anywhere", types=("spell",)))
HUSH = response(THEIR_SPELL, t.NullifyPlay(), name="Hush")


def reviving(**terms):
    return spell(t.Call(t.Choose(p.your("drop")), **terms), t.Give(p.IT, (t.Power(500),), "turn"))


def test_b6_a_call_by_an_effect_pays_and_is_then_that_monster():
    game = casting(reviving(), {"drop": [OGRE], "gauge": 3}).do("place", to="right")
    assert (game.a.right_power, game.a.gauge, game.a.life) == (1500, 1, 11)


def test_b6_only_what_can_be_called_and_paid_for_is_offered():
    stranger, shy = made_up("Stranger", worlds=("Moon",)), made_up("Shy", t.NotTo(("left",)))
    game = casting(reviving(to=("left",)), {"drop": [OGRE, stranger, shy, NOTHING, ANT, BEE], "gauge": 1})
    assert game.offered("choose") == ["Ant", "Bee"]


def test_b6_a_free_call_may_be_rested():
    game = casting(reviving(free=True, to=("left",), rested=True), {"drop": [OGRE], "gauge": 2})
    assert (game.a.left, game.a.left_rested, game.a.gauge) == ("Ogre", True, 2)


def test_b7_size_is_counted_when_the_effect_is_over():
    shrink = (t.Call(p.your("drop"), to=("right",)), t.Give(p.IT, (t.Size(-2),), "while-here"))
    chief = made_up("Chief", t.Act(shrink), t.Act((t.Put(p.THIS, "hand"),)), size=2)
    game = board("main", {"left": chief, "centre": ANT, "drop": [CROW]}).do("act", ability=1)
    assert (game.a.total_size, game.a.right_size) == (3, 0)
    assert game.do("act", ability=2).a.right_size == 2


def test_b7_a_size_that_grows_back_makes_a_monster_go():
    shrine = set_spell(t.Cont(p.your("monster", printed_size=2), (t.Size(-1),)), t.Act((t.Destroy(p.THIS),)))
    game = board("main", {"left": CROW, "right": CROW, "set": [shrine]}).do("act")
    assert game.do("drop", at="left").a.total_size == 2


def test_b6_a_monster_called_on_top_takes_over_the_soul():
    grub = made_up("Grub", t.Act((t.Call(p.your("drop"), on_this=True),)))
    game = board("main", {"right": grub, "souls": {"right": [ANT]}, "drop": [BEE]}).do("act")
    assert (game.a.right, game.a.right_soul) == ("Bee", ["Ant", "Grub"])
    rider = made_up("Rider", p.call_cost(t.OnTopOf()))
    game = board("main", {"left": BEE, "souls": {"left": [ANT]}, "hand": [rider]}).call("Rider", "left")
    assert game.a.left_soul == ["Ant", "Bee"]


def test_casting_and_equipping_by_an_effect():
    heal = spell(t.GainLife(3), name="Heal", also=[p.cast_cost(t.PayGauge(4))])
    both = spell(t.Cast(t.Choose(p.your("drop")), free=True), t.Equip(t.Choose(p.your("drop"))))
    game = casting(both, {"drop": [heal, CLUB]})
    assert (game.a.life, game.a.item, game.a.drop) == (13, "Club", ["Heal", "Trick"])


def test_b20_no_card_pays_twice_and_no_choice_spoils_the_rest():
    each = [t.Choose(p.your("drop", attribute=kind)) for kind in ("Insect", "Flier")]
    rite = spell(t.GainLife(1), also=[p.cast_cost(t.Put(t.Together(tuple(each)), "gauge"))])
    board("main", {"hand": [rite], "drop": [BEE]}).refuses("B20", "cast", "Trick")
    assert casting(rite, {"drop": [BEE, ANT]}).a.gauge == 2


def test_b20_parts_of_one_kind_add_up_and_a_part_may_depend_on_the_board():
    more = t.If((t.Count(p.your("monster"), at_most=0),), (t.PayGauge(2),))
    rite = spell(also=[p.cast_cost(t.PayGauge(1), more)])
    board("main", {"hand": [rite], "gauge": 2}).refuses("B20", "cast", "Trick")
    assert casting(rite, {"gauge": 3}).a.gauge == 0
    assert casting(rite, {"gauge": 3, "left": ANT}).a.gauge == 2


def test_b20_an_optional_part_of_a_cost():
    clam = made_up("Clam", p.call_cost(t.May((t.Put(t.Choose(p.your("drop")), "soul"),))))
    for answer, soul in (("accept", ["Ant"]), ("pass", [])):
        game = board("main", {"hand": [clam], "drop": [ANT]}).call("Clam", "left")
        assert game.do(answer).a.left_soul == soul


def test_b20_a_rested_card_cannot_rest_as_a_cost():
    imp = made_up("Imp", t.Act((t.DealDamage(1),), cost=(t.Rest(p.THIS),)))
    assert (
        board("main", {"left": imp}).do("act").refuses("B20", "act", "Imp", at="left", ability=1).b.life == 9
    )


def test_b20_discounts_add_up_and_touch_only_what_they_name():
    sage = made_up("Sage", t.Rule("you", t.Discount("cast", t.Match(name="Trick"), gauge=1, all_life=True)))
    cost = [p.cast_cost(t.PayGauge(3), t.PayLife(2))]
    mine = {"left": sage, "right": sage, "gauge": 3}
    for name, left in (("Trick", (2, 10)), ("Other", (0, 8))):
        game = casting(spell(name=name, also=cost), mine)
        assert (game.a.gauge, game.a.life) == left


def test_b20_a_cost_can_be_waived_while_its_condition_holds():
    gift = spell(also=[p.cast_cost(t.PayGauge(1)), t.FreeIf((t.LifeAtMost("you", 4),))])
    board("main", {"hand": [gift]}).refuses("B20", "cast", "Trick")
    assert casting(gift, {"life": 4, "gauge": 1}).do("waive").a.gauge == 1
    assert casting(gift, {"life": 4, "gauge": 1}).do("pay").a.gauge == 0


def test_b5_once_per_turn_by_copy_or_by_name():
    own = made_up("Own", t.Act((t.GainLife(1),), once_per_turn=True))
    game = board("main", {"left": own, "right": own}).do("act", at="left")
    assert game.offered("act", "at") == ["right"]
    shared = made_up("Shared", t.Act((t.GainLife(1),), once_as="Hum"))
    game = board("main", {"left": shared, "right": shared}).do("act", at="left")
    game.refuses("B5", "act", "Shared", at="right", ability=1, saying="once per turn")
    assert end_turn(end_turn(game)).passes("charge").offered("act", "at") == ["left", "right"]


def test_b5_each_copy_in_the_hand_has_one_use_a_turn():
    charm = made_up("Charm", t.Act((t.GainLife(1),), once_per_turn=True, home="hand"))
    game = board("main", {"hand": [charm, charm]}).do("act").do("act")
    assert (game.a.life, game.offered("act")) == (12, [])
    game.refuses("B5", "act", "Charm", at="hand", ability=1, saying="once per turn")


def test_b5_each_copy_in_the_drop_zone_has_one_use_a_turn():
    charm = made_up("Charm", t.Act((t.GainLife(1),), once_per_turn=True, home="drop"))
    game = board("main", {"drop": [charm, charm]}).do("act").do("act")
    assert (game.a.life, game.offered("act")) == (12, [])


def test_b5_each_copy_in_a_soul_has_one_use_a_turn():
    charm = made_up("Charm", t.Act((t.GainLife(1),), once_per_turn=True, home="soul"))
    game = board("main", {"left": ANT, "souls": {"left": [charm, charm]}}).do("act").do("act")
    assert (game.a.life, game.offered("act")) == (12, [])


def test_b5_a_copy_that_stays_in_the_hand_keeps_its_use():
    charm = made_up("Charm", t.Act((t.GainLife(1),), once_per_turn=True, home="hand"))
    game = board("main", {"hand": [charm, charm]}).do("act").call("Charm", "left").do("act")
    assert (game.a.life, game.offered("act")) == (12, [])


def test_b5_copies_in_the_hand_share_a_use_that_goes_by_name():
    charm = made_up("Charm", t.Act((t.GainLife(1),), once_as="Charm", home="hand"))
    assert board("main", {"hand": [charm, charm]}).do("act").offered("act") == []


def test_b6_a_law_bars_calls():
    shrine = set_spell(t.Rule("each", t.NoCalls(t.Match(max_size=1), ("centre",))))
    game = board("main", {"hand": [ANT, CROW]}, {"set": [shrine]}).refuses("B6", "call", "Ant", to="centre")
    assert game.call("Crow", "centre").call("Ant", "left").a.total_size == 3


def test_b21_a_nullified_spell_is_paid_for_and_does_nothing():
    shrine = set_spell(p.cast_cost(t.PayGauge(1)), p.spell(t.GainLife(2)))
    game = casting(shrine, {"gauge": 1}, {"hand": [HUSH]}).cast("Hush")
    assert (game.a.life, game.a.gauge, game.a.set, game.a.drop) == (10, 0, [], ["?", "Shrine"])


def test_b21_some_spells_cannot_be_nullified():
    assert casting(spell(t.GainLife(2), unstoppable=True), theirs={"hand": [HUSH]}).cast("Hush").a.life == 12
    sage = made_up("Sage", t.Rule("you", t.NeverNullified(t.Match(name_has="tri"))))
    assert casting(spell(t.GainLife(2)), {"left": sage}, {"hand": [HUSH]}).cast("Hush").a.life == 12


def test_b21_a_nullified_call_never_enters():
    veto = response(t.Trigger("calling", p.opposing("anywhere", max_size=1)), t.NullifyPlay())
    game = board("main", {"hand": [OGRE, CROW], "left": MITE, "gauge": 2}, {"hand": [veto, HUSH]})
    assert game.call("Crow", "right").offered("cast") == []
    assert game.passes("counter").call("Ogre", "left").offered("cast") == ["Retort"]
    assert (game.cast("Retort").a.left, game.a.life, game.a.drop[-1]) == ("Mite", 10, "Ogre")


def test_b21_a_counter_in_a_battle_is_answered_only_by_a_card_that_waits_for_it():
    wall = spell(t.NullifyAttack(), name="Wall", counter=True)
    game = board("attack", {"left": ANT, "hand": [HUSH, wall]}, {"hand": [wall]}).attack("left", "fighter")
    assert game.passes("counter").cast("Wall").offered("cast") == ["Hush"]
    assert (game.cast("Hush").asked, game.b.life) == (("a", "attack"), 9)


def test_b21_a_monster_can_be_a_counter_and_take_the_attack():
    leap = t.Act((t.Call(p.THIS, to=("left",)), t.Redirect(p.THIS)), counter=True, home="hand")
    game = board("attack", {"left": BEE}, {"hand": [made_up("Guard", leap)]}).attack("left", "fighter")
    assert (game.do("act").b.life, game.b.drop) == (10, ["Guard"])
    game = board("attack", {"left": BEE}, {"hand": [made_up("Quick", t.AsCounter()), ANT]})
    assert game.attack("left", "fighter").offered("call") == ["Quick"]


def test_b10_b18_a_counter_impact_is_cast_from_the_soul_that_it_names():
    trap = made_up("Trap", t.OnlyFromSoul(t.Match(name="Den")), p.counter(t.DealDamage(2)), kind="impact")
    lair = set_spell(t.AlsoNamed("Den"))
    theirs = {"set": [lair], "souls": {"set": [trap]}, "face_down": ["set"], "hand": [trap]}
    game = board("attack", {"left": ANT}, theirs).attack("left", "fighter").refuses("B10", "cast", "Trap")
    assert game.do("cast", at="soul").a.life == 8


def test_b21_a_face_down_soul_is_reason_enough_to_be_asked():
    theirs = {"set": [set_spell()], "souls": {"set": [ANT]}, "face_down": ["set"]}
    assert board("attack", {"left": ANT}, theirs).attack("left", "fighter").asked == ("b", "counter")


def test_b10_a_card_may_open_its_soul_for_casting():
    scroll = set_spell(t.CastsFromSoul(t.Match(name="Trick")))
    game = board("main", {"set": [scroll], "souls": {"set": [spell(t.GainLife(1)), NOTHING]}})
    assert game.refuses("B10", "cast", "Nothing", at="soul", to="set").cast("Trick").a.life == 11


def test_b9_equipment_change_takes_the_old_item_back_once_a_turn():
    blade = made_up("Blade", t.Keyword("equipment-change"), kind="item")
    game = board("main", {"item": CLUB, "hand": [blade, blade]}).do("equip", "Blade").do("accept")
    assert (game.do("equip", "Blade").a.hand, game.a.drop) == (["Club"], ["Blade"])


def test_b8_an_item_can_be_the_buddy():
    pal = made_up("Pal", t.CanBeBuddy(), when("equipped", p.THIS, t.DealDamage(1)), kind="item")
    game = board("main", {"buddy": pal, "hand": [pal]}).do("buddy-call")
    assert (game.a.item, game.a.life, game.b.life) == ("Pal", 11, 9)


def test_b18_what_names_the_final_phase_can_be_used_there():
    late = t.During("you", "final")
    owl = made_up("Owl", t.Act((t.GainLife(2),), counter=True, conditions=(late,)))
    game = board("main", {"left": owl, "hand": [spell(t.GainLife(1), also=[p.only_if(late)]), NOTHING]})
    assert (game.offered("act"), game.offered("cast")) == ([], ["Nothing"])
    game.passes("main", "attack").refuses("B5", "cast", "Nothing")
    assert game.cast("Trick").do("act").a.life == 13


def test_b6_monsters_that_one_effect_calls_take_an_area_each():
    game = casting(spell(t.Call(p.your("drop"))), {"drop": [ANT, BEE]}).do("place", to="left")
    assert game.offered("place", "to") == ["centre", "right"]
