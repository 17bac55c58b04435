"""Dealing the unseen cards afresh, at any decision of any rule set."""

from collections import Counter

import pytest

from engine.bots.players import BOTS, play_out
from engine.core import records
from engine.core.game import start
from engine.core.randomness import Stream, derive
from engine.core.records import Rewind, record_of
from engine.core.replay import game_after, replay
from engine.rulesets import RULE_SETS
from tests.engine.soak import probe_of

in_every_rule_set = pytest.mark.parametrize("name", RULE_SETS)


def begun(name, index, decks=None):
    rules, seed = RULE_SETS[name], derive("unseen", name, index)
    choice, decks = Stream(seed), decks or probe_of(name).DECKS
    decks = [decks[choice.below(len(decks))] for _ in rules.seating.seats]
    return start(rules, decks, seed), decks, seed


def step(game, bot):
    decision = game.decision
    game.apply(bot.choose(lambda: game.view(decision.seat), decision))


def shuffled(game, *seeds):
    twin = game.clone()
    for seed in seeds:
        game.rules.shuffle_unseen(twin.state, seed)
    return twin


def sights(game):
    return [(game.view(seat), game.events(seat)) for seat in (None, *game.rules.seating.seats)], game.decision


def deck_orders(game):
    return [[card.key for card in player.deck] for player in game.state.players]


def sequel(game, actions=25):
    bot = BOTS["random"](game.rules, "sequel")
    for _ in range(actions):
        if game.decision:
            step(game, bot)
    return game.state.events


def check_every_kind_of_decision(name, index, decks=None):
    game, _, seed = begun(name, index, decks)
    bot, met = BOTS["random" if index % 2 else "standard"](game.rules, seed), Counter()
    while decision := game.decision:
        met[decision.prompt, decision.card] += 1
        if met[decision.prompt, decision.card] in (1, 9):
            before, fresh = deck_orders(game), shuffled(game, "new")
            assert sights(fresh) == sights(game)
            found, believed = probe_of(name).places(fresh.state)
            assert found == believed
            assert sequel(shuffled(game, "another order", "new")) == sequel(fresh)
            assert deck_orders(game) == before, "it changed the game that was cloned"
        step(game, bot)


@in_every_rule_set
@pytest.mark.parametrize("index", range(4))
def test_no_view_changes_and_the_old_order_has_no_bearing(name, index):
    check_every_kind_of_decision(name, index)


@in_every_rule_set
def test_each_seed_deals_its_own_order(name):
    game, _, _ = begun(name, 0)
    sequel(game, 12)
    assert len({str(deck_orders(shuffled(game, str(seed)))) for seed in range(20)}) == 20


@in_every_rule_set
def test_a_record_with_rewinds_replays(name):
    game, decks, seed = begun(name, 1)
    rules, rewinds = game.rules, []
    for played, to in ((40, 30), (25, 45), (5, 20)):
        sequel(game, played)
        to = min(to, len(game.state.actions) - 1)
        rewinds.append(Rewind(to, f"judge {to}", tuple(game.state.actions[to:])))
        game = game_after(rules, record_of(game, decks, seed, None, rewinds), to)
    play_out(game, ("standard", "standard"), "on")
    record = records.decode(records.encode(record_of(game, decks, seed, None, rewinds)).decode(), RULE_SETS)
    assert record.rewinds == tuple(rewinds)
    assert replay(rules, record).outcome == game.outcome
    assert game_after(rules, record).state.events == game.state.events
