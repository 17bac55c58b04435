"""The `strong` bot: the tables that it imagines, and what it finds on them."""

from collections import Counter

import pytest

from engine.bots.players import BOTS, play_out
from engine.bots.playouts import usual_choice
from engine.core.decks import Deck
from engine.core.game import Game, start
from engine.core.randomness import Stream
from engine.farmilliar.rules import FARMILLIAR_BATTLE as RULES
from engine.farmilliar.starter import DECKS
from tests.engine.farmilliar.invented import random_deck
from tests.engine.farmilliar.script import INSIGHT, Script, bearing, combat, position, side


@pytest.mark.parametrize("index", range(6))
def test_a_dealt_table_fits_the_view_and_offers_the_same_decision(index):
    decks = [DECKS[index], DECKS[index - 1]] if index < 3 else [random_deck(index), random_deck(-index)]
    game, chance, dealt = start(RULES, decks, f"fit {index}"), Stream("moves"), 0
    while (decision := game.decision) and dealt < 60:
        view = game.view(decision.seat)
        if deal := RULES.foresight.dealer(view, decision, decks[decision.seat]):
            table, dealt = deal(str(dealt)), dealt + 1
            assert (RULES.view(table, decision.seat), table.decision) == (view, decision)
        is_random, options = chance.below(3) == 0, decision.options
        game.apply(options[chance.below(len(options))] if is_random else usual_choice(game, decision))
    assert dealt > 20


def dealt(game, own, seed="deal"):
    decision = game.game.decision
    return RULES.foresight.dealer(game.game.view(decision.seat), decision, own)(seed)


def keys(cards):
    return Counter(card.key for card in cards)


def test_its_own_deck_is_its_list_less_what_it_has_seen():
    game = start(RULES, DECKS[:2], "own deck")
    while game.state.turn.number < 8 or game.decision.prompt != "summon":
        game.apply(usual_choice(game, game.decision))
    seat = game.decision.seat
    assert keys(dealt(Script(game), DECKS[seat]).players[seat].deck) == keys(game.state.players[seat].deck)


def test_it_expects_more_of_what_the_opponent_has_shown_but_no_more_than_a_deck_may_hold():
    other = side("Marsh Adder", graveyard=["Marsh Fire", *["Creeping Fog"] * 3], hand=2, deck=40)
    player = dealt(position(other=other), DECKS[0]).players[1]
    hidden = keys(player.hand + player.deck)
    assert (hidden["Marsh Fire"], hidden["Creeping Fog"], hidden["Marsh Adder"]) == (2, 0, 0)


def test_it_deals_a_table_even_from_a_list_that_is_not_the_decks():
    game = position(side("2/2", deck=50), side("3/3", hand=4))
    assert RULES.view(dealt(game, Deck("Empty", ())), 0) == game.game.view(0)


def test_a_table_dealt_within_a_spell_goes_on_as_the_real_one_does():
    game = position(side(hand=["Marsh Fire"]), side("1/1", "2/2")).cast("Marsh Fire")
    imagined = Script(Game(RULES, dealt(game, DECKS[2]))).choose("2/2")
    assert imagined.game.view(0) == game.choose("2/2").game.view(0)
    assert imagined.asked == (0, "summon")


def test_it_deals_nothing_where_a_view_does_not_tell_how_far_an_ability_has_come():
    own = side(bearing("1/1", "Bottled Lightning"))
    game = position(own, side("1/2", "2/2", "3/2")).activate("Bottled Lightning").game
    assert RULES.foresight.dealer(game.view(0), game.decision, DECKS[2]) is None


def candidates_in(game):
    view, decision = game.view(0), game.decision
    return RULES.foresight.candidates(view, decision, RULES.standard_choice(view, decision))


def test_it_spends_no_search_on_a_game_that_is_decided_nor_on_twins():
    def attackers_tried(*foes):
        game = combat(side("6/4", "6/4", "5/4"), side(*foes)).game
        return {each.at for each in candidates_in(game)}

    assert attackers_tried("1/1") == set()
    assert attackers_tried("4/6", "7/4", "7/4") == {"6/4", "5/4"}


def test_it_weighs_a_spell_and_holding_back_against_a_summon():
    game = position(side("2/3", hand=["Marsh Adder", "Marsh Fire"]), side("3/3", "2/3")).game
    tried = candidates_in(game)
    assert {each.do for each in tried} == {"summon", "cast", "pass"}


def after_a_turn_of(bot_name, game):
    bot, turn = BOTS[bot_name](RULES, "bot", DECKS[2]), game.view.turn
    while game.outcome is None and game.view.turn == turn:
        game.game.apply(bot.choose(lambda: game.game.view(0), game.game.decision))
    return game


@pytest.mark.parametrize(
    ("own", "foes"),
    [
        pytest.param(side("1/1", hand=["Marsh Fire", "Marsh Fire"]), ["2/4"], id="two Spells on one foe"),
        pytest.param(
            side("1/1", hand=["Creeping Fog", "Swallowed by the Bog"]), ["2/6"], id="a scratch, then a kill"
        ),
        pytest.param(side("9/9", "9/9", hand=["Marsh Fire", "Marsh Fire"]), ["1/5"], id="when far ahead"),
    ],
)
def test_it_finds_a_win_that_standard_misses(own, foes):
    def outcome(bot_name):
        return after_a_turn_of(bot_name, position(own, side(*foes, tokens=[INSIGHT], deck=20))).outcome

    assert outcome("standard") is None
    assert outcome("strong").winner == 0


def test_it_aims_a_spell_so_that_the_next_can_kill():
    own = side("2/3", "2/3", hand=["Marsh Fire", "Swallowed by the Bog"], deck=20)

    def foes_left(bot_name):
        game = position(own, side("8/8", "3/2", deck=20)).cast("Marsh Fire")
        return list(after_a_turn_of(bot_name, game).field(1))

    assert (foes_left("standard"), foes_left("strong")) == (["8/8"], ["3/2"])


@pytest.mark.parametrize("index", range(2))
def test_it_finishes_a_game_of_invented_cards(index, monkeypatch):
    monkeypatch.setattr(RULES.foresight, "playouts", 4)
    decks = [random_deck(index), random_deck(index + 10)]
    game = start(RULES, decks, f"invented {index}")
    play_out(game, ("strong", "strong"), "bots", decks)
    assert game.outcome.result != "unfinished"
