"""The games that the strong bot makes from a view, and what it finds in them."""

from collections import Counter

import pytest

from benchmarks.starters import seated
from engine.bots.players import play_out
from engine.bots.playouts import usual_choice
from engine.buddyfight.rules import BUDDYFIGHT
from engine.core.decks import Deck
from engine.core.game import start
from engine.core.randomness import Stream
from tests.engine.buddyfight import script as c
from tests.engine.buddyfight.real.decks import random_deck
from tests.engine.buddyfight.script import at, danger, dragon

FORESIGHT = BUDDYFIGHT.foresight


def moments(decks, seed):
    """Each real choice of a game that is played mostly as `standard` would."""
    game, chance = start(BUDDYFIGHT, decks, seed), Stream(seed)
    while decision := game.decision:
        options = decision.options
        if len(options) > 1:
            yield game, decision
        game.apply(usual_choice(game, decision) if chance.below(6) else options[chance.below(len(options))])


def real_decks(index):
    return [random_deck(f"foresight {index} {seat}") for seat in (0, 1)]


def keys(cards):
    return [card.key for card in cards]


@pytest.mark.parametrize(
    "decks_of", [lambda index: seated("buddyfight", index, index // 2), real_decks], ids=["trial", "real"]
)
def test_a_dealt_game_fits_the_view_and_offers_the_same_decision(decks_of):
    asked, dealt = Counter(), Counter()
    for index in range(6):
        decks = decks_of(index)
        for game, decision in moments(decks, str(index)):
            seat, view = decision.seat, game.view(decision.seat)
            asked[decision.prompt] += not view.plays
            if deal := FORESIGHT.dealer(view, decision, decks[seat]):
                dealt[decision.prompt] += 1
                table, real = deal("seed"), game.state.players[seat]
                assert (BUDDYFIGHT.view(table, seat), table.decision) == (view, decision)
                if not game.state.face_down:
                    own = table.players[seat]
                    assert sorted(keys(own.deck + own.gauge)) == sorted(keys(real.deck + real.gauge))
    assert all(dealt[prompt] > 0.75 * asked[prompt] for prompt in ("charge", "main", "attack", "counter"))


def test_the_opponent_is_dealt_only_cards_that_it_has_shown_and_stand_ins():
    decks = seated("buddyfight", 0, 1)
    game = start(BUDDYFIGHT, decks, "seed", first=0)
    deal = FORESIGHT.dealer(game.view(0), game.decision, decks[0])
    foe = deal("one").players[1]
    assert set(keys(foe.deck + foe.hand + foe.gauge)) & set(BUDDYFIGHT.starter_cards) == {foe.buddy.key}
    assert keys(foe.hand) == keys(deal("one").players[1].hand) != keys(deal("two").players[1].hand)


def test_a_list_that_is_not_the_seat_s_own_gives_no_game():
    decks = seated("buddyfight", 0, 1)
    game = start(BUDDYFIGHT, decks, "seed", first=0)
    assert FORESIGHT.dealer(game.view(0), game.decision, decks[1]) is None


def lists_of(game):
    cards = game.state.box.cards
    return [
        Deck("", tuple(Counter(card.printed for card in cards if card.owner == seat).items()))
        for seat in (0, 1)
    ]


def test_a_spell_for_once_a_turn_stays_spent_in_a_dealt_game():
    game = at("main", danger(hand=[c.SURVIVAL] * 2, gauge=2, life=5, deck=[c.OGRE, c.OGRE, 9]), dragon())
    game = game.cast(c.SURVIVAL).game
    table = FORESIGHT.dealer(game.view(0), game.decision, lists_of(game)[0])("seed")
    assert {option.do for option in table.decision.options} == {"call", "pass"}


@pytest.mark.parametrize(
    "own",
    [
        pytest.param({"centre": c.JAMADHAR, "hand": [c.EXTREME]}, id="a weaker monster with more critical"),
        pytest.param({"item": c.FEARLESS, "hand": [c.DRAGOBRAVE, c.PUNISHER]}, id="a costly weapon"),
        pytest.param(
            {"centre": c.BRONZE, "item": c.DRAGOBRAVE, "hand": [c.BREATH]}, id="its own centre destroyed"
        ),
    ],
)
def test_strong_finds_the_win_that_standard_misses(own):
    def winner(bot):
        foe = danger(left=c.MINOTAUR, right=c.HELLHOUND, item=c.HYSTERIC, life=3)
        game = at("main", dragon(life=1, gauge=1, **own), foe).game
        play_out(game, (bot, "standard"), "seed", lists_of(game))
        return game.outcome.winner

    assert (winner("strong"), winner("standard")) == (0, 1)


@pytest.mark.parametrize("index", range(4))
def test_strong_finishes_games_of_real_decks(index, monkeypatch):
    monkeypatch.setattr(FORESIGHT, "playouts", 6)
    decks = real_decks(index)
    game = start(BUDDYFIGHT, decks, str(index))
    play_out(game, ("strong", "strong"), "seed", decks)
    assert game.outcome.result == "win"
