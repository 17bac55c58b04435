"""What a seat could learn by watching who is asked, or by trying a move out of turn (V3, T11)."""

import pytest

from engine.core.errors import IllegalAction
from engine.core.game import start
from engine.core.messages import PASS, Action
from engine.core.randomness import Stream
from engine.vanguard.rules import CLOSED_TAG_FIGHT, TAG_FIGHT, VANGUARD
from tests.engine.vanguard.probe import DECKS, redeal


def refusal(game, action):
    with pytest.raises(IllegalAction) as refused:
        game.apply(action)
    return refused.value.rule, refused.value.message


def what_follows(game, action, viewer):
    after, told = game.clone(), len(game.state.events)
    after.apply(action)
    return [event.seen_by(viewer) for event in after.state.events[told:]], after.view(viewer)


@pytest.mark.parametrize("rules", [VANGUARD, TAG_FIGHT, CLOSED_TAG_FIGHT], ids=lambda rules: rules.name)
@pytest.mark.parametrize("index", range(3))
def test_v3_t11_an_onlooker_learns_nothing_from_a_pass_or_a_refusal(rules, index):
    seats, chance = rules.seating.seats, Stream(f"secrets {index}")
    game = start(rules, [DECKS[(2 * index + seat) % len(DECKS)] for seat in seats], str(index))
    while decision := game.decision:
        action = rules.standard_choice(game.view(decision.seat), decision)
        viewer = (decision.seat + 1 + chance.below(len(seats) - 1)) % len(seats)
        twin = game.clone()
        redeal(twin.state, viewer, chance)
        trial = Action(viewer, action.do, action.card, action.at, action.to, owner=decision.seat)
        assert refusal(twin, trial) == refusal(game, trial)
        if action.do == PASS:
            (log, view), (twins_log, twins_view) = (what_follows(g, action, viewer) for g in (game, twin))
            assert log != twins_log or view == twins_view
        game.apply(action)
