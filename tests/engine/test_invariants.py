"""A seeded slice of the soak, on every rule set."""

import re

import pytest

from engine.bots.runs import Run, Tally
from engine.core.errors import IllegalAction
from engine.core.game import start
from engine.rulesets import RULE_SETS
from tests.engine.soak import GAME_OF, Soak, probe_of

pytestmark = pytest.mark.parametrize("name", RULE_SETS)


@pytest.mark.parametrize("index", range(8))
def test_the_invariants_hold_at_every_decision(name, index):
    soak = Soak(name, index).run()
    assert soak.looks == len(soak.game.state.actions) > 0


def test_the_soaks_decks_hold_every_starter_card(name):
    assert {card.key for deck in probe_of(name).DECKS for card, _ in deck.cards} >= set(
        RULE_SETS[name].starter_cards
    )


@pytest.mark.parametrize("index", range(8, 16))
def test_every_event_and_option_has_words_and_every_cited_rule_exists(name, index):
    soak = Soak(name, index, every=1000).run()
    rules, cards = soak.rules, {card.key: card for deck in soak.decks for card, _ in deck.cards}
    lines = [rules.narrate(event, cards, "ABCD"[: len(soak.seats)]) for event in soak.game.events(0)]
    assert not {str(line) for line in lines} & {event.kind for event in soak.game.events(0)}
    again = start(rules, soak.decks, soak.seed)
    for action in soak.game.state.actions:
        labels = [rules.word(option, again.decision.prompt, cards) for option in again.decision.options]
        assert len(set(map(str, labels))) == len(labels), "two options read alike"
        lines += labels
        again.apply(action)
    assert [str(line) for line in lines if re.search(r"^$|\bNone\b|[{}]", str(line))] == []
    assert {line.rule for line in lines} <= {"", *GAME_OF[name].rulebook.rules}


def test_standard_beats_random_with_equal_decks_and_finishes_every_game(name):
    tally, decks = Tally(), probe_of(name).DECKS
    for index in range(200):
        equal = (decks[index // 4 % len(decks)],) * len(RULE_SETS[name].seating.seats)
        tally += Tally.of(Run(name, equal, ("standard", "random"), "seed").play(index))
    assert tally.wins[0] >= 180
    assert tally.unfinished == 0


def test_the_soak_notices_a_view_that_shows_every_hand(name, monkeypatch):
    rules = RULE_SETS[name]
    monkeypatch.setattr(rules, "view", lambda state, seat: rules.open_view(state))
    with pytest.raises(AssertionError, match="hidden cards"):
        Soak(name, 0).run()


def test_the_soak_notices_a_clone_that_shares_its_players(name, monkeypatch):
    soak = Soak(name, 0)
    monkeypatch.setattr(type(soak.game.state.players[0]), "clone", lambda player: player)
    with pytest.raises((AssertionError, IllegalAction, LookupError, StopIteration, ValueError)):
        soak.run()
