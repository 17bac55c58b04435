"""Games that cannot be played, or would never end."""

import pytest

from engine.core.decks import Deck
from engine.core.errors import NotAutomated
from engine.core.game import start
from engine.core.messages import UNFINISHED
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import THIS, act, auto
from engine.vanguard.rules import VANGUARD
from engine.vanguard.starter import TRIAL_DECKS
from tests.engine.vanguard.script import invented, position, side

DECKS = [trial.deck for trial in TRIAL_DECKS]


def test_a_loop_without_decisions_ends_as_unfinished():
    phoenix = invented(
        "Phoenix",
        act(on="soul", do=t.Put(t.This(), "drop")),
        auto(on=("soul", "drop"), when=t.When("dropped", THIS), do=t.Put(t.This(), "drop")),
    )
    assert (
        position(side(soul=["Phoenix"]), phase="main", cards=[phoenix]).act("Phoenix").outcome == UNFINISHED
    )


@pytest.mark.parametrize(
    "piles_up",
    [
        t.Give(t.Cards("you", ("vanguard",)), (t.Power(1),), "turn"),
        t.Put(THIS, "drop"),
        t.Later("end-begins", ()),
    ],
)
def test_a_loop_that_piles_up_effects_is_stopped_early(piles_up):
    again = auto(
        on=("soul", "drop"),
        when=t.When("dropped", THIS),
        do=(piles_up, t.Put(t.Cards("you", ("drop",)), "drop")),
    )
    snowball = invented("Snowball", act(on="soul", do=t.Put(THIS, "drop")), again, again)
    game = position(side(soul=["Snowball"]), phase="main", cards=[snowball]).act("Snowball").game
    while decision := game.decision:
        game.apply(decision.options[0])
    assert game.outcome == UNFINISHED
    assert len(game.state.actions) < 1000


def test_endless_play_ends_as_unfinished():
    game = position(side(front_left="Flogal"), phase="main")
    while game.outcome is None:
        game.move("Flogal")
    assert (game.outcome, len(game.game.state.actions)) == (UNFINISHED, 10_000)


def test_a_card_that_is_not_automated_stops_the_game_before_it_starts():
    odd = Deck("odd", (*DECKS[0].cards, (invented("Oddity", automated=False), 1)))
    with pytest.raises(NotAutomated, match="Oddity"):
        start(VANGUARD, [odd, DECKS[1]], "seed")
