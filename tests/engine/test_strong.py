"""What holds of the strong bot in every rule set."""

import pytest

from engine.bots import searching
from engine.bots.players import BOTS
from engine.bots.playouts import usual_choice
from engine.bots.runs import Run
from engine.core.game import start
from engine.core.randomness import Stream
from engine.core.replay import replay
from engine.rulesets import RULE_SETS
from tests.engine.soak import probe_of

pytestmark = pytest.mark.parametrize("name", RULE_SETS)


def decks_for(name):
    return tuple(probe_of(name).DECKS[side] for side in RULE_SETS[name].seating.side_of)


def moments(name, every):
    """Some real choices of a game between standard bots."""
    game, choices = start(RULE_SETS[name], decks_for(name), "strong"), 0
    while decision := game.decision:
        choices += len(decision.options) > 1
        if len(decision.options) > 1 and choices % every == 0:
            yield game
        game.apply(usual_choice(game, decision))


def strong_choice(game):
    seat = game.decision.seat
    bot = BOTS["strong"](game.rules, "seed", decks_for(game.rules.name)[seat])
    return bot.choose(lambda: game.view(seat), game.decision)


@pytest.fixture
def playouts(monkeypatch):
    """The log of each playout that the search makes."""
    logs, play_on = [], searching.play_on

    def noted(game, action, turns):
        play_on(game, action, turns)
        logs.append(game.state.events)

    monkeypatch.setattr(searching, "play_on", noted)
    return logs


def test_cards_that_it_cannot_see_change_none_of_its_playouts(name, playouts, monkeypatch):
    monkeypatch.setattr(RULE_SETS[name].foresight, "playouts", 8)
    searches = 0
    for game in moments(name, every=5):
        twin, before = game.clone(), list(game.state.events)
        probe_of(name).redeal(twin.state, game.decision.seat, Stream("other hidden cards"))
        choice, thoughts = strong_choice(game), playouts.copy()
        playouts.clear()
        assert (strong_choice(twin), playouts) == (choice, thoughts)
        assert choice in game.decision.options
        assert game.state.events == before
        searches += bool(playouts)
        playouts.clear()
    assert searches


@pytest.mark.parametrize("budget", [0, 5, 13])
def test_it_keeps_to_its_budget_of_playouts(name, budget, playouts, monkeypatch):
    monkeypatch.setattr(RULE_SETS[name].foresight, "playouts", budget)
    spent = []
    for game in moments(name, every=5):
        strong_choice(game)
        spent.append(len(playouts))
        playouts.clear()
    assert budget // 2 <= max(spent) <= budget


def test_a_seed_settles_its_game_and_the_record_replays(name, monkeypatch):
    monkeypatch.setattr(RULE_SETS[name].foresight, "playouts", 4)
    run = Run(name, decks_for(name), ("strong", "standard"), "seed")
    record = run.play(0).record
    assert run.play(0).record == record
    assert replay(RULE_SETS[name], record).outcome == record.outcome
