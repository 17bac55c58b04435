"""The standard bot as a partner in Tag Fight."""

import pytest

from engine.vanguard.rules import CLOSED_TAG_FIGHT, TAG_FIGHT
from tests.engine.vanguard.lone_wolf import wins_against_lone_wolves
from tests.engine.vanguard.script import (
    DRAW,
    RP_6K_G0,
    RP_8K_G1,
    RP_10K_G2,
    STAND,
    names,
    side,
    tag_position,
)
from tests.engine.vanguard.test_strategy import bot_plays


def lethal_attack(b1_hand, b2_hand, rules, *, boosted):
    """A rear-guard attacks a team that has eight damage: 10000, or 18000 with its boost, against 10000."""
    game = tag_position(
        a1=side(front_left=RP_10K_G2, back_left=RP_8K_G1),
        b1=side(damage=4, hand=b1_hand),
        b2=side(damage=4, hand=b2_hand),
        rules=rules,
    ).attack("front-left")
    bot_plays(game.boost() if boosted else game.skip("boost"), "guard")
    return game.outcome, names(game.player(2).drop), names(game.player(3).drop)


@pytest.mark.parametrize("rules", [TAG_FIGHT, CLOSED_TAG_FIGHT])
def test_it_guards_for_a_partner_who_cannot(rules):
    assert lethal_attack([], [DRAW], rules, boosted=False) == (None, [], [DRAW])


@pytest.mark.parametrize("rules", [TAG_FIGHT, CLOSED_TAG_FIGHT])
def test_partners_stop_together_what_neither_could_alone(rules):
    assert lethal_attack([DRAW], [RP_8K_G1], rules, boosted=True) == (None, [DRAW], [RP_8K_G1])


@pytest.mark.parametrize(("rules", "spent"), [(TAG_FIGHT, ([], [DRAW])), (CLOSED_TAG_FIGHT, ([STAND], []))])
def test_it_leaves_the_guard_to_a_partner_whose_cheaper_card_it_can_see(rules, spent):
    assert lethal_attack([STAND], [DRAW], rules, boosted=False) == (None, *spent)


@pytest.mark.parametrize(("b1", "b2", "spent"), [(1, 3, ([], [DRAW])), (3, 1, ([DRAW], []))])
def test_the_fuller_hand_gives_the_guardian(b1, b2, spent):
    assert lethal_attack([DRAW] * b1, [DRAW] * b2, TAG_FIGHT, boosted=False) == (None, *spent)


def test_it_does_not_waste_a_perfect_guard_on_a_partner():
    assert lethal_attack([], ["Halo Shield, Mark"] * 2, TAG_FIGHT, boosted=False)[1:] == ([], [])


def test_it_soul_blasts_the_fuller_soul():
    a1 = side("Oracle Guardian, Wiseman", hand=["Luck Bird"], soul=[DRAW])
    game = tag_position(a1=a1, a2=side(soul=[STAND, RP_8K_G1, RP_6K_G0]), phase="main").call(
        "Luck Bird", "back-left"
    )
    assert len(bot_plays(game.pay(), "choose").player(1).drop) == 2


def test_helping_beats_not_helping():
    """Even teams would win 200 of these, give or take 10."""
    assert wins_against_lone_wolves(TAG_FIGHT, 400) > 220
