"""Estimates: certain of forced wins, true to exact odds, and blind to how the hidden cards lay."""

import random
from collections import Counter
from contextlib import suppress
from math import sqrt

import msgspec
import pytest
from msgspec import structs

from engine.bots.estimates import Estimate, Playouts, wilson
from engine.bots.lines import Follower, Line
from engine.bots.openings import PositionOpening
from engine.bots.players import BOTS, play_out
from engine.buddyfight.abilities import trees as bt
from engine.core.errors import BadPosition, IllegalAction, Malformed, NotAutomated
from engine.core.records import Rewind, record_of
from engine.core.replay import game_after
from engine.core.trees import as_data
from engine.rulesets import RULE_SETS
from tests.engine.endgames import (
    EXACT_ODDS,
    TooLarge,
    fight,
    fighter,
    is_won_this_turn,
    lists,
    position,
    random_endgame,
)
from tests.engine.test_unseen import begun, deck_orders, step
from tests.engine.vanguard.script import CRITICAL, HEAL, KAGERO_10K_G2, RP_8K_G1, RP_10K_G2, invented

in_every_rule_set = pytest.mark.parametrize("name", RULE_SETS)
BOTS_ALONE = Estimate(line=Line())
ATTACK = {"seat": 0, "do": "attack", "at": "vanguard"}
NO_GUARD = {"seat": 1, "do": "pass"}


def playouts_of(given, seed="0", **more):
    return Playouts.of_position(RULE_SETS[given.rules], given, seed, **more)


def estimated(given, games=40, start=None, **more):
    return playouts_of(given, **more).extended(start or Estimate(), games)


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_the_interval_is_wilsons_as_in_newcombe_1998(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=5e-5)


@pytest.mark.parametrize(
    ("wins", "favourite"), [((60, 40), 0), ((59, 41), None), ((41, 59), None), ((40, 60), 1), ((45, 5), None)]
)
def test_a_favourite_needs_its_whole_interval_above_a_half(wins, favourite):
    assert Estimate(100, wins, draws=100 - sum(wins)).favourite == favourite


def test_a_draw_counts_for_neither_side():
    estimate = estimated(position("farmilliar", "summon", {"deck": 0}, {"deck": 0}), 5)
    assert (estimate.win_chance, estimate.draws) == ((0, 0), 5)


@pytest.mark.parametrize("name", ["vanguard", "buddyfight", "farmilliar"])
def test_it_is_certain_of_every_win_that_minimax_finds(name):
    forced = 0
    for seed in range(25):
        given = random_endgame(name, seed)
        with suppress(BadPosition, TooLarge):
            if is_won_this_turn(given, limit=300):
                forced += 1
                assert estimated(given, 5).win_chance == (1, 0), seed
    assert forced >= 3


def overlooked(name):
    """Side 0 wins in this turn whatever side 1 does, but not as `standard` plays."""
    if name == "buddyfight":  # its own centre monster must be destroyed, to free the item
        field = {"centre": "Bronze Shield Dragon", "item": "Dragonblade, Dragobrave"}
        ours = {
            "flag": "Dragon World",
            "life": 1,
            "field": field,
            "hand": ["Dragon Breath"],
            "gauge": 1,
            "deck": 1,
        }
        field = {"left": "Armorknight Minotaur", "right": "Armorknight Hellhound"}
        return position(name, "main", ours, {"flag": "Danger World", "life": 3, "field": field})
    if name == "farmilliar":  # it takes both Spells to clear the way, and neither is worth a card alone
        tokens = ["Token of Insight"]
        ours = {"field": ["Pantry Mouse"], "hand": ["Creeping Fog", "Swallowed by the Bog"], "tokens": tokens}
        theirs = {"field": ["Old Plough Ox"], "hand": ["Dawn Rooster", "Apple Catapult"], "tokens": tokens}
        return position(name, "summon", ours, theirs)
    # The Minotaur reaches 9000 only by a Counter Blast after it has attacked.
    ours = fighter("King of Sword", {"front-left": "Battering Minotaur"}, damage=5, deck=2)
    return fight(name, "battle", ours, fighter("Demonic Dragon Berserker, Yaksha", damage=4))


@in_every_rule_set
def test_it_is_certain_of_a_win_that_the_bot_overlooks(name):
    given = overlooked(name)
    assert is_won_this_turn(given)
    assert estimated(given, start=BOTS_ALONE).win_chance[0] < 1
    estimate = estimated(given)
    assert (estimate.win_chance, estimate.interval[1], estimate.favourite) == ((1, 0), 1, 0)


def test_it_is_certain_of_side_1s_win_in_the_next_turn():
    ours, theirs = overlooked("vanguard").board.sides
    given = position("vanguard", "end", as_data(theirs), {**as_data(ours), "deck": 3})
    assert estimated(given, start=BOTS_ALONE).win_chance[1] < 1
    assert estimated(given).win_chance == (0, 1)


def test_a_forced_win_holds_whatever_the_checks_turn_up():
    ours, theirs = map(as_data, overlooked("vanguard").board.sides)
    deck = ["Shining Lady", "Cannon Ball", "Ring Girl, Clara", "Tough Boy"]
    assert estimated(fight("vanguard", "battle", {**ours, "deck": deck}, theirs), 200).win_chance == (1, 0)


def test_and_whatever_one_card_in_37_would_do():
    """The trial deals miss the one trigger, whose 5000 power would stop the second hit of a careless line."""
    behind = {"back-left": "Blaster Blade", "back-centre": HEAL}
    ours = fighter(
        "Knight of the Harp, Tristan", {"front-left": "Flogal", **behind}, hand=["Wingal"], damage=5, deck=3
    )
    theirs = fighter(
        "Oracle Guardian, Wiseman",
        {"front-left": "Oracle Guardian, Apollon"},
        damage=4,
        deck=["Oracle Guardian, Nike", 36],
    )
    given = fight("vanguard", "main", ours, theirs)
    assert is_won_this_turn(given)  # with the trigger on top
    assert estimated(given, 300).win_chance == (1, 0)


def test_a_loss_that_only_the_bot_would_suffer_is_not_certain():
    """An attack with the vanguard checks the last card (V6). Holding back leaves side 1 to draw its own."""
    given = fight("vanguard", "battle", fighter(RP_10K_G2, deck=1), fighter(KAGERO_10K_G2, deck=1))
    assert estimated(given, start=BOTS_ALONE).win_chance == (0, 1)
    assert estimated(given).win_chance == (1, 0)


def test_a_side_that_the_bot_would_lose_at_once_plays_on():
    """A1 must not check its last card, and then A2 may finish it before A1 has to draw."""
    a1, a2 = fighter(RP_10K_G2, deck=1), fighter(RP_10K_G2, deck=[CRITICAL, 9])
    given = position(
        "vanguard-tag", "battle", a1, a2, fighter(RP_10K_G2, damage=4), fighter(RP_10K_G2, damage=3)
    )
    assert estimated(given, start=BOTS_ALONE).wins[0] == 0
    assert 0 < estimated(given, 200).win_chance[0] < 0.5


@pytest.mark.parametrize("title", EXACT_ODDS)
def test_it_matches_the_exact_odds(title):
    given, odds = EXACT_ODDS[title]
    planned = estimated(given, 0)
    estimates = [estimated(given, 100, planned, seed=str(seed)) for seed in range(10)]
    assert sum(each.interval[0] <= odds <= each.interval[1] for each in estimates) >= 8
    mean = sum(each.wins[0] for each in estimates) / 1000
    assert mean == pytest.approx(float(odds), abs=3 * sqrt(odds * (1 - odds) / 1000))


def test_the_check_after_the_last_move_is_dealt_afresh():
    given, _ = EXACT_ODDS["vanguard: no heal of 3 in 12"]  # whose heals are written on top
    sides = map(as_data, given.board.sides)
    low, high = estimated(fight("vanguard", "battle", *sides, actions=[ATTACK]), 400).interval
    assert low < 0.75 < high


def test_rock_paper_scissors_is_an_even_chance():
    rules = RULE_SETS["buddyfight"]
    wager = bt.Spell((bt.RockPaperScissors(win=(bt.DealDamage(1),), lose=(bt.PayLife(1),)),))
    card = structs.replace(
        rules.starter_cards["Dragon Breath"], key="Wager", name="Wager", abilities=(wager,)
    )
    sides = {"flag": "Dragon World", "life": 1, "hand": ["Wager"]}, {"flag": "Danger World", "life": 1}
    given = position(rules.name, "main", *sides, cards=[as_data(card)], actions=[{"seat": 0, "do": "cast"}])
    low, high = estimated(given, 300).interval
    assert low < 0.5 < high


def midgame(name, shuffle):
    """Whole starter decks with every card named, and the hidden ones in the order that `shuffle` gives."""
    sides = []
    for deck in lists(name):
        cards = Counter({key: n for key, n in deck["cards"].items() if not key.startswith("Token of")})
        shown = {role: keys[0] for role, keys in deck.get("roles", {}).items()}
        if name.startswith("vanguard"):
            shown = {"vanguard": RP_10K_G2 if RP_10K_G2 in cards else KAGERO_10K_G2}
        rest = sorted((cards - Counter(shown.values())).elements())
        random.Random(0).shuffle(rest)
        hand, hidden = rest[:4], rest[4:]
        shuffle(hand)
        shuffle(hidden)
        side = {"hand": hand, "deck": hidden}
        if name == "buddyfight":
            side |= {**shown, "gauge": hidden[:3], "deck": hidden[3:]}
        sides.append({**side, "circles": shown} if name.startswith("vanguard") else side)
    phase = {"buddyfight": "start", "farmilliar": "summon"}.get(name, "stand")
    return position(name, phase, *sides, decks=lists(name))


def logs(playouts_from, games=4):
    """Whole games, since two tallies could agree by chance."""
    played = [playouts_from.deal(str(seed)) for seed in range(games)]
    for game in played:
        Follower(game, Line(), "").finish()
    return [game.state.events for game in played]


@in_every_rule_set
def test_the_order_of_a_positions_hidden_cards_changes_no_playout(name):
    one, other = (midgame(name, random.Random(order).shuffle) for order in (1, 2))
    assert one != other
    first, second = (logs(PositionOpening(RULE_SETS[name], each, None, None)) for each in (one, other))
    assert first == second
    assert first[0] != first[1]


CARDS_TO_DRAW = {
    "vanguard": ("Shining Lady", "Cannon Ball", "Tough Boy"),
    "buddyfight": ("Battle Aura Circle", "Armorknight Ogre"),
    "farmilliar": ("Attic Rat", "Fleas"),
}


@pytest.mark.parametrize("name", CARDS_TO_DRAW)
def test_nor_does_it_change_the_estimate_or_its_line(name):
    given = overlooked(name)

    def with_decks(order):
        sides = [structs.replace(side, deck=(*CARDS_TO_DRAW[name], 4)[::order]) for side in given.board.sides]
        return structs.replace(given, board=structs.replace(given.board, sides=tuple(sides)))

    assert with_decks(1) != with_decks(-1)
    assert estimated(with_decks(1), 20) == estimated(with_decks(-1), 20)


def finished(name):
    game, decks, seed = begun(name, 0)
    play_out(game, ("standard", "standard"), seed)
    return game.rules, record_of(game, decks, seed, None)


@in_every_rule_set
def test_the_order_of_a_records_decks_does_not_change_the_estimate(name):
    rules, record = finished(name)
    cut = structs.replace(record, actions=record.actions[: len(record.actions) * 3 // 4])
    # A rewind to its last action leaves the same game over decks in another order.
    other = structs.replace(cut, rewinds=(Rewind(len(cut.actions), "another order"),))
    assert deck_orders(game_after(rules, cut)) != deck_orders(game_after(rules, other))
    sources = (record, len(cut.actions)), (other, None)
    one, two = (Playouts.of_record(rules, each, "0", after) for each, after in sources)
    estimates = [
        [each.extended(structs.replace(BOTS_ALONE, games=n)) for n in range(12)] for each in (one, two)
    ]
    assert estimates[0] == estimates[1]
    assert logs(one) == logs(two)


@in_every_rule_set
def test_a_finished_record_has_its_own_winner(name):
    rules, record = finished(name)
    assert Playouts.of_record(rules, record, "0").extended(Estimate(), 3).wins[record.outcome.winner] == 3


@pytest.mark.parametrize("name", ["vanguard", "buddyfight", "farmilliar"])
def test_a_record_can_be_taken_up_at_any_early_action(name):
    game, decks, seed = begun(name, 1)
    for _ in range(12):
        playouts = Playouts.of_record(game.rules, record_of(game, decks, seed, None), "0")
        assert sum(playouts.extended(BOTS_ALONE).wins) == 1
        step(game, BOTS["random"](game.rules, seed))


def test_playouts_in_parts_that_are_stored_between_add_up_to_the_same():
    given, _ = EXACT_ODDS["buddyfight: a monster in two draws"]
    estimate = Estimate()
    for part in (1, 7, 22):
        stored = msgspec.json.encode(estimated(given, part, estimate))
        estimate = msgspec.json.decode(stored, type=Estimate)
    assert estimate == estimated(given, 30)
    assert estimate.line.choices


def test_unknown_cards_without_a_list_are_counted():
    assert playouts_of(EXACT_ODDS["vanguard: no heal from a list"][0]).blanks == 5 + 2
    assert playouts_of(fight("vanguard", "main", fighter(RP_10K_G2), fighter(RP_10K_G2))).blanks == 10 + 10
    assert playouts_of(overlooked("buddyfight")).blanks == 1 + 1 + 20  # a gauge and two decks
    assert playouts_of(overlooked("farmilliar")).blanks == 10 + 10


def test_a_card_that_is_not_automated_stops_it_even_if_only_a_list_has_it():
    card = as_data(invented("Puzzle", automated=False))
    decks = [{"name": "Ours", "cards": {RP_10K_G2: 1, RP_8K_G1: 3, "Puzzle": 1}}, {"name": "", "cards": {}}]
    with pytest.raises(NotAutomated, match="Puzzle"):
        playouts_of(
            fight("vanguard", "main", fighter(RP_10K_G2), fighter(RP_10K_G2), decks=decks, cards=[card])
        )


def test_a_position_is_taken_up_after_some_of_its_moves():
    ours = fighter(RP_10K_G2, damage=5, deck=[RP_8K_G1] * 2)
    theirs = fighter(RP_10K_G2, damage=5, hand=[HEAL], deck=[RP_8K_G1] * 4)
    given = fight("vanguard", "battle", ours, theirs, actions=[ATTACK, NO_GUARD, ATTACK])
    assert estimated(given, after=1).win_chance == (0, 1)
    assert estimated(given, after=2).win_chance == (1, 0)
    with pytest.raises(IllegalAction, match=r"actions\[2\] is illegal"):
        playouts_of(given)
    with pytest.raises(Malformed, match="the position has 3"):
        playouts_of(given, after=4)


@pytest.mark.parametrize("listed", [True, False])
def test_a_move_that_an_unknown_card_could_allow_is_not_called_illegal(listed):
    def guarded_with(card, hand):
        sides = fighter(KAGERO_10K_G2), fighter(RP_10K_G2, hand=hand)
        decks = [{}, lists("vanguard")[0]] * listed
        moves = [ATTACK, {"seat": 1, "do": "guard", "card": card}]
        return fight("vanguard", "battle", *sides, decks=decks, actions=moves)

    with pytest.raises(BadPosition, match=r"actions\[1\]: .* an unknown card"):
        playouts_of(guarded_with(HEAL, 3))
    with pytest.raises(IllegalAction, match=r"actions\[1\] is illegal"):
        playouts_of(guarded_with(HEAL, [CRITICAL]))


def test_nor_is_a_move_after_a_blow_that_only_a_blank_makes_fatal():
    sides = fighter(RP_10K_G2), fighter(RP_10K_G2, damage=5)
    with pytest.raises(BadPosition, match="an unknown card"):
        playouts_of(fight("vanguard", "battle", *sides, actions=[ATTACK, NO_GUARD]))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("then", [[], [ATTACK]])
def test_a_move_that_is_not_refused_as_it_says_stops_it_even_as_the_last(seat, then):
    moves = [{**ATTACK, "seat": seat, "refused": "V1"}, *then]
    with pytest.raises(BadPosition, match=r"actions\[0\].refused"):
        playouts_of(fight("vanguard", "battle", fighter(RP_10K_G2), fighter(RP_10K_G2), actions=moves))


def test_cards_that_the_moves_take_from_a_deck_as_it_is_written_are_counted():
    """With no hand side 1 is not asked to guard. It heals and draws, and its pass is that of its ride."""
    given, _ = EXACT_ODDS["vanguard: no heal of 3 in 12"]
    sides = [as_data(side) for side in given.board.sides]
    longer = fight("vanguard", "battle", *sides, actions=[ATTACK, NO_GUARD])
    assert [playouts_of(longer, after=moves).turned_up for moves in (0, 1, 2)] == [0, 0, 2]
