"""Every starter card does what its text says."""

from pathlib import Path

import pytest

from engine.farmilliar.starter import CARDS
from tests.engine.farmilliar.script import (
    INSIGHT,
    RAT,
    TOKENS,
    bearing,
    combat,
    hurt,
    position,
    side,
    with_luck,
)

BEHIND = TOKENS[:4]
DECK = [1, RAT, "Darning Needle", "Fleas", "Marsh Fire", "1/1"]  # the first is the turn's draw
GRAVEYARD = ["Darning Needle", "Marsh Fire", "1/1", "Fleas"]
SPELLS = ["Marsh Fire"] * 3


def played(card, own=(), other=(), seed="", **piles):
    """From hand in a Summon Step, so that the hand also holds the turn's draw."""
    game = position(side(*own, hand=[card, *piles.pop("hand", ())], **piles), side(*other), seed=seed)
    return game.summon(card) if CARDS[card].kind == "farmilliar" else game.cast(card)


def killed(card, **piles):
    """On the opponent's turn, by a 9/9."""
    own = side(hurt(card, CARDS[card].endurance - 1), **piles)
    return combat(own, side("9/9", hand=["1/1"]), turn_seat=1).attack("9/9", card)


def test_every_card_with_an_ability_is_tried_here():
    source = Path(__file__).read_text(encoding="utf-8")
    assert [name for name, face in CARDS.items() if face.abilities and f'"{name}"' not in source] == []


@pytest.mark.parametrize(
    ("card", "figures", "marks"),
    [
        ("Darning Needle", (6, 4), ()),
        ("Thimble Helm", (4, 5), ("stubborn",)),
        ("Borrowed Courage", (6, 4), ()),
        ("Fleas", (2, 4), ()),
        ("Blue Ribbon", (5, 4), ()),
        ("Harvest Blessing", (5, 5), ()),
        ("Rowan Wreath", (5, 4), ("ward",)),
        ("Muddy Boots", (3, 4), ()),
        ("Pitchfork Lance", (5, 4), ("fierce",)),
        ("Milk-Pail Helm", (4, 6), ()),
        ("Barn-Door Shield", (6, 4), ("guard",)),
        ("Witch's Mark", (5, 4), ()),
        ("Frog's Legs", (1, 4), ()),
        ("Sleep of Reeds", (4, 3), ("cannot-attack",)),
    ],
)
def test_what_an_attached_card_gives_its_bearer_alone(card, figures, marks):
    game = combat(side(bearing("4/4", card), "1/1"), side("2/2"))
    assert (game.field(0), game.field(1)) == ({"4/4": figures, "1/1": (1, 1)}, {"2/2": (2, 2)})
    assert [piece.marks for piece in game.own.field] == [marks, ()]


@pytest.mark.parametrize(
    ("own", "strengths"),
    [
        (side("Attic Rat"), [2]),
        (side(RAT, RAT, RAT, "Rat King"), [4, 4, 4, 4]),
        (side("Moth Matriarch", "1/1"), [2, 2]),
        (side(bearing("Tinker's Pony", "Milk-Pail Helm", "Lucky Horseshoe", "Wasting Hex")), [7]),
        (side("Turkey Herald", bearing("1/1", "Milk-Pail Helm"), bearing("1/2", "Wasting Hex")), [2, 2, 1]),
        (side("Runt of the Litter"), [3]),
        (side("Runt of the Litter", tokens=BEHIND), [6]),
        (side("Peat Hound", graveyard=["Marsh Fire", *GRAVEYARD]), [3]),
    ],
)
def test_constant_strength(own, strengths):
    game = combat(own, side(RAT, graveyard=SPELLS))
    assert [piece.strength for piece in game.own.field] == strengths
    assert game.field(1) == {RAT: (2, 2)}


def test_the_bat_is_strong_on_its_own_turn_only():
    game = combat(side("Rafter Bat"), side("Rafter Bat"))
    assert (game.own.field[0].strength, game.other.field[0].strength) == (6, 2)


@pytest.mark.parametrize("card", ["Sir Gander", "Marsh Adder"])
@pytest.mark.parametrize(("foe", "left"), [("3/3", 1), ("4/3", 2), ("5/3", 3)])
def test_fierce_deals_two_for_a_win_even_as_the_target(card, foe, left):
    assert combat(side(card), side(foe)).attack(card, foe).field(1)[foe][1] == left
    assert combat(side(foe), side(card)).attack(foe, card).field(0)[foe][1] == left


@pytest.mark.parametrize(("foe", "left"), [("3/3", (3, 2)), ("4/3", (2, 3))])
def test_stubborn_spares_only_in_a_tie(foe, left):
    game = combat(side("Miller's Mule"), side(foe)).attack("Miller's Mule", foe)
    assert (game.own.field[0].endurance, game.other.field[0].endurance) == left


def test_guard_draws_attacks_until_it_falls():
    guards = hurt("Sheepdog Sergeant", 2), hurt("Snapping Turtle", 3)
    game = combat(side("7/7", "8/8", "9/9"), side("1/1", *guards)).attack("7/7", "Snapping Turtle")
    game.refuses("H3", "attack", at="8/8", to="1/1", saying="Guard").attack("8/8", "Sheepdog Sergeant")
    assert game.attack("9/9", "1/1").field(1) == {}


def test_ward_stops_the_opponents_choices_and_curses_and_nothing_else():
    own = side("9/9", hand=["Marsh Fire", "Fleas", "Creeping Fog"])
    game = position(own, side("Black Sheep", "1/5", "2/5")).refuses("H6", "attach", "Fleas", to="Black Sheep")
    game.cast("Marsh Fire").refuses("H6", "choose", at="Black Sheep", saying="Ward").choose("1/5")
    assert "Black Sheep" not in game.cast("Creeping Fog").go_on().attack("9/9", "Black Sheep").field(1)
    assert played("Second Helping", [hurt("Black Sheep")]).field(0) == {"Black Sheep": (5, 2)}


def test_some_cannot_attack():
    combat(side("Snapping Turtle")).refuses("H3", "attack-player", at="Snapping Turtle")
    combat(side("Prize Bull"), side("1/1")).refuses("H3", "attack", at="Prize Bull", to="1/1")
    assert combat(side("Prize Bull", "1/1"), side("1/1")).attack("Prize Bull", "1/1").field(1) == {}


@pytest.mark.parametrize(
    ("card", "drawn", "summons_left"),
    [
        ("Pied Cricket", 1, 2),
        ("Chimney Swift", 1, 1),
        ("Raid the Pantry", 2, 3),
        ("Read the Tea Leaves", 2, 2),
    ],
)
def test_draws_and_further_summons(card, drawn, summons_left):
    game = played(card)
    assert (game.own.hand_size - 1, game.view.summons_left) == (drawn, summons_left)


def test_the_heron_draws_before_it_discards():
    game = played("Heron Augur", deck=["1/1", "2/2", "3/3"]).do("discard", "3/3")
    assert (game.pile(0, "hand"), game.pile(0, "graveyard")) == (["1/1", "2/2"], ["3/3"])


@pytest.mark.parametrize(
    ("card", "found"),
    [
        ("Rat King", [RAT]),
        ("Squire Piglet", ["Darning Needle"]),
        ("Apprentice Newt", ["Fleas"]),
        ("Ring the Dinner Bell", ["1/1", RAT]),
    ],
)
def test_a_search_shows_its_card_to_all_and_shuffles(card, found):
    game = played(card, deck=DECK)
    assert game.offered == [*found, "pass"]
    game.do("search", found[0])
    assert [face.key for face in game.game.view(1).players[0].hand] == found[:1]
    assert (game.own.hand_size, game.own.deck_size, len(game.events("shuffle"))) == (2, 4, 1)


def test_a_search_that_can_find_nothing_is_still_asked():
    assert played("Rat King").offered == ["pass"]


def test_the_dinner_bell_also_draws_for_a_player_who_is_behind():
    assert played("Ring the Dinner Bell", tokens=BEHIND).go_on().own.hand_size == 2


@pytest.mark.parametrize(
    ("card", "taken"), [("Truffle Hog", "Darning Needle"), ("Grimoire Raven", "Marsh Fire")]
)
def test_one_kind_of_card_comes_back_from_the_graveyard(card, taken):
    assert played(card, graveyard=GRAVEYARD).pile(0, "hand") == [taken]


@pytest.mark.parametrize(("buried", "taken"), [(0, 0), (1, 1), (3, 2)])
def test_two_rats_come_out_of_the_woodwork_or_as_many_as_there_are(buried, taken):
    game = played("Out of the Woodwork", graveyard=["Rat King", *[RAT] * buried])
    while game.asked == (0, "recover"):
        game.do("recover", RAT)
    assert game.pile(0, "hand") == [RAT] * taken


@pytest.mark.parametrize(
    ("card", "left"), [("Stove Salamander", 4), ("Marsh Fire", 3), ("A Thousand Nibbles", 2)]
)
def test_damage_to_a_chosen_opposing_farmilliar(card, left):
    game = played(card, [RAT] * 3, ["1/5", RAT])
    assert game.offered == ["1/5", RAT]
    assert game.choose("1/5").field(1) == {"1/5": (1, left), RAT: (2, 2)}


def test_the_fog_and_the_puffball_reach_every_opposing_farmilliar():
    fog = played("Creeping Fog", ["1/1"], ["1/1", "2/2"])
    puff = position(side("1/1", "Puffball Imp"), side("1/1", "2/2")).activate("Puffball Imp")
    for game in (fog, puff):
        assert (game.field(0), game.field(1)) == ({"1/1": (1, 1)}, {"2/2": (2, 1)})


def test_the_magpie_strips_items_and_draws_for_a_token():
    laden = [bearing("1/1", "Darning Needle", "Harvest Blessing"), bearing("2/2", "Darning Needle")]
    game = played("Thieving Magpie", [bearing("1/1", "Darning Needle")], laden)
    assert (game.pile(0, "graveyard"), game.pile(1, "graveyard")) == ([], ["Darning Needle"] * 2)
    for attacker, drawn in (("Thieving Magpie", 1), ("1/1", 0)):
        assert combat(side("Thieving Magpie", "1/1")).raid(attacker, TOKENS[2]).own.hand_size == drawn


def test_the_owl_lifts_its_own_sides_curses():
    game = played("Barn Owl", [bearing("4/4", "Fleas", "Darning Needle")], [bearing("5/5", "Frog's Legs")])
    assert (game.field(0)["4/4"], game.field(1)["5/5"], game.pile(1, "graveyard")) == (
        (6, 4),
        (2, 5),
        ["Fleas"],
    )


def test_the_cow_heals_two_from_its_own_side():
    game = played("Dame Buttercup", [hurt("1/5", 3)], [hurt("1/5", 3)])
    assert (game.field(0)["1/5"], game.field(1)["1/5"]) == ((1, 4), (1, 2))


def test_going_home_drops_what_was_borne_and_is_no_death():
    game = played("Bump in the Night", other=[bearing("Pantry Mouse", "Darning Needle")])
    assert (game.pile(1, "hand"), game.other.hand_size) == (["Pantry Mouse"], 1)
    assert game.pile(1, "graveyard") == ["Darning Needle"]


def test_the_vixen_goes_by_present_strength():
    game = played(
        "Fen Vixen", other=["3/3", "4/4", bearing("6/6", "Frog's Legs"), bearing("2/2", "Darning Needle")]
    )
    assert game.offered == ["3/3", "6/6"]
    assert game.choose("6/6").pile(1, "hand") == ["6/6"]


def test_the_bog_swallows_only_the_damaged():
    assert list(played("Swallowed by the Bog", other=["1/1", hurt("9/9")]).field(1)) == ["1/1"]


def strengths_over_three_turns(game, seat, label):
    return [game.field(seat)[label][0], *(game.end_turn().field(seat)[label][0] for _ in range(2))]


def test_gifts_until_end_of_turn():
    bunny = position(side(hand=["1/1", "Dust Bunny"])).summon("Dust Bunny", "1/1")
    stampede = played("Midnight Stampede", ["1/1"], ["2/2"])
    assert (stampede.own.hand_size, stampede.field(1)) == (2, {"2/2": (2, 2)})
    assert strengths_over_three_turns(bunny, 0, "Dust Bunny") == [5, 3, 3]
    assert strengths_over_three_turns(stampede, 0, "1/1") == [4, 1, 1]
    assert strengths_over_three_turns(position(side("Dawn Rooster", "1/1")), 0, "1/1") == [2, 1, 2]


def test_a_gift_to_each_misses_one_that_is_summoned_later():
    assert played("Midnight Stampede", hand=["1/1"]).summon("1/1").field(0) == {"1/1": (1, 1)}


def test_gifts_until_your_next_turn():
    assert strengths_over_three_turns(played("Cellar Spider", other=["5/5"]), 1, "5/5") == [2, 2, 5]
    toad = played("Read the Tea Leaves", ["Cauldron Toad"], ["Cauldron Toad"])
    assert toad.field(1) == {"Cauldron Toad": (2, 3)}
    assert strengths_over_three_turns(toad, 0, "Cauldron Toad") == [4, 4, 2]


def test_a_second_helping_heals_and_strengthens_the_same_farmilliar():
    game = played("Second Helping", [hurt("1/5", 4), hurt("2/5")]).choose("1/5")
    assert (game.field(0), game.own.hand_size) == ({"1/5": (3, 5), "2/5": (2, 4)}, 2)


def test_the_ram_is_strong_only_when_it_attacks():
    assert combat(side("Battering Ram"), side("5/1")).attack("Battering Ram", "5/1").field(1) == {}
    assert combat(side("4/1"), side("Battering Ram")).attack("4/1", "Battering Ram").field(0) == {
        "4/1": (4, 1)
    }


def test_what_a_death_sets_off_on_the_opponents_turn():
    assert killed("Pantry Mouse").own.hand_size == 1
    assert killed("Eaves Wasp").field(1) == {"9/9": (9, 8)}
    assert killed("Broody Hen", deck=DECK).do("search", RAT).pile(0, "hand") == [RAT]
    assert killed("Booming Bittern").pile(1, "graveyard") == ["1/1"]


def test_what_a_bearers_death_sets_off():
    game = combat(side("9/9"), side(bearing("1/1", "Fleas", "Witch's Mark"), graveyard=GRAVEYARD[:3]))
    game.attack("9/9", "1/1")
    assert (game.own.hand_size, game.pile(1, "hand"), game.other.hand_size) == (1, ["Marsh Fire"], 1)


def test_what_an_opposing_death_sets_off():
    own = side("Drainpipe Ferret", hurt("Shire Champion"), "Gallows Crow")
    game = combat(own, side("1/1", bearing("2/1", "Wasting Hex"))).attack("Drainpipe Ferret", "1/1")
    assert (game.field(0)["Shire Champion"], game.own.hand_size) == ((4, 2), 0)
    assert game.attack("Drainpipe Ferret", "2/1").own.hand_size == 1
    assert len(game.raid("Drainpipe Ferret", INSIGHT).other.tokens) == 4


def test_the_ferret_does_not_save_up_attacks():
    game = combat(side("Drainpipe Ferret", "2/2"), side("1/1", "1/5")).attack("2/2", "1/1")
    game.attack("Drainpipe Ferret", "1/5").refuses("H3", "attack", at="Drainpipe Ferret", to="1/5")


@pytest.mark.parametrize("foe", ["3/3", "2/3", "1/3"])
def test_the_eel_deals_one_damage_whether_it_loses_ties_or_wins(foe):
    assert combat(side(foe), side("Lightning Eel")).attack(foe, "Lightning Eel").field(0)[foe][1] == 2


def test_the_wisp_strikes_after_the_spell():
    assert played("Swallowed by the Bog", ["Will-o'-the-Wisp"], ["9/9"]).field(1) == {"9/9": (9, 8)}


def test_the_hex_wastes_on_its_own_players_turn():
    game = position(side(hand=["Wasting Hex"]), side("5/5")).attach("Wasting Hex", "5/5")
    assert [game.end_turn().field(1)["5/5"][1] for _ in range(4)] == [5, 4, 4, 3]


def test_the_leech_needs_a_curse():
    game = position(
        side("Doctor Leech"), side(bearing("1/3", "Darning Needle"), bearing("2/3", "Wasting Hex"))
    )
    assert game.activate("Doctor Leech").field(1) == {"1/3": (3, 3), "2/3": (2, 1)}


def test_the_goat_eats_a_card():
    game = position(side(hurt("Nanny Goat"), hand=["1/1"])).activate("Nanny Goat").do("discard", "1/1")
    assert (game.field(0), game.pile(0, "graveyard")) == ({"Nanny Goat": (5, 2)}, ["1/1"])


def test_bottled_lightning_strikes_two_different_farmilliars_once():
    game = position(side(bearing("1/1", "Bottled Lightning")), side("1/3", "2/3", "3/3"))
    game.activate("Bottled Lightning").choose("1/3").refuses("H6", "choose", at="1/3").choose("3/3")
    assert game.field(1) == {"1/3": (1, 2), "2/3": (2, 3), "3/3": (3, 2)}
    assert game.pile(0, "graveyard") == ["Bottled Lightning"]


def test_the_drowned_bell_needs_three_spells_and_a_sacrifice():
    bell = "Toll the Drowned Bell"
    position(side("1/1", hand=[bell], graveyard=SPELLS[:2])).refuses(
        "H2", "cast", bell, saying="three or more"
    )
    position(side(hand=[bell], graveyard=SPELLS), side("1/1")).refuses("H2", "cast", bell, saying="sacrifice")
    game = played(bell, ["1/1"], graveyard=SPELLS).do("break", INSIGHT)
    assert (game.field(0), game.pile(1, "lost_tokens")) == ({}, [INSIGHT])


def test_the_horseshoe_heals_all_once():
    game = played("Marsh Fire", other=[bearing("1/3", "Lucky Horseshoe", damage=2)])
    assert (game.field(1), game.pile(1, "graveyard")) == ({"1/3": (1, 3)}, ["Lucky Horseshoe"])


@pytest.mark.parametrize("coin", ["heads", "tails"])
def test_h1_coins(coin):
    def fight(attacker, seed):
        return combat(side(attacker), side("1/5"), seed=seed).attack(attacker.card, "1/5")

    def catapult(seed):
        return position(side(bearing("1/1", "Apple Catapult")), side("1/5"), seed=seed).activate(
            "Apple Catapult"
        )

    heads = coin == "heads"
    cat = with_luck(coin, lambda seed: played("Marsh Fire", other=["Ninth-Life Cat"], seed=seed))
    assert cat.field(1) == ({"Ninth-Life Cat": (4, 1)} if heads else {})
    assert with_luck(coin, lambda seed: fight(bearing("2/2", "Blue Ribbon"), seed)).own.hand_size == heads
    assert with_luck(coin, catapult).field(1) == {"1/5": (1, 4 if heads else 5)}
    slipped = with_luck(coin, lambda seed: fight(bearing("5/1", "Muddy Boots"), seed))
    assert (len(slipped.own.field), slipped.field(1)) == (
        (0, {"1/5": (1, 5)}) if heads else (1, {"1/5": (1, 4)})
    )


@pytest.mark.parametrize(
    ("pips", "drawn", "left"), [(1, 2, 5), (2, 2, 5), (3, 0, 3), (4, 0, 3), (5, 0, 3), (6, 0, 0)]
)
def test_h1_the_bones(pips, drawn, left):
    game = with_luck(pips, lambda seed: played("Cast the Bones", other=["1/5"], seed=seed))
    assert (game.own.hand_size - 1, sum(piece.endurance for piece in game.other.field)) == (drawn, left)


@pytest.mark.parametrize(
    ("pips", "figures"), [(1, (3, 2)), (2, (3, 3)), (3, (3, 3)), (4, (6, 3)), (6, (6, 3))]
)
def test_h1_the_natterjacks_gamble(pips, figures):
    toad = "Gambling Natterjack"
    assert with_luck(pips, lambda seed: position(side(toad), seed=seed).activate(toad)).field(0) == {
        toad: figures
    }
