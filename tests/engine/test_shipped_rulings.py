"""A ruling that ships cannot disagree with the engine."""

from collections import Counter

import pytest

from decks.games.registry import GAMES
from engine.core import positions
from engine.core.walks import walk
from engine.rulesets import RULE_SETS

SHIPPED = [(game, ruling) for game in GAMES.values() for ruling in game.shipped_rulings()]
each_ruling = pytest.mark.parametrize(("game", "ruling"), SHIPPED, ids=[r.slug for _, r in SHIPPED])


@each_ruling
def test_the_engine_does_what_the_ruling_says(game, ruling):
    position = positions.from_data(ruling.position, RULE_SETS)
    walked = walk(RULE_SETS[position.rules], position)
    assert walked.disagreements == ()
    assert position.rules in game.rule_sets
    assert position.actions, "it has no moves"
    assert walked.checks or any(frame.checks or frame.refusal for frame in walked.frames), (
        "it expects nothing"
    )
    assert positions.decode(positions.encode(position), RULE_SETS) == position


@each_ruling
def test_what_the_ruling_cites_exists(game, ruling):
    position = positions.from_data(ruling.position, RULE_SETS)
    on_the_board = {card.name for card in walk(RULE_SETS[position.rules], position).cards.values()}
    assert ruling.rules
    assert set(ruling.rules) <= game.rulebook.rules.keys()
    assert set(ruling.keywords) <= {keyword.name for keyword in game.rulebook.keywords}
    assert set(ruling.cards) <= on_the_board & {card.name for card in game.starter_cards}


def test_no_two_rulings_share_a_slug():
    assert [slug for slug, count in Counter(r.slug for _, r in SHIPPED).items() if count > 1] == []
