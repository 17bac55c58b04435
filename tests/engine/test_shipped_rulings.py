"""A ruling that ships cannot disagree with the engine."""

import re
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


def test_at_least_eighty_rulings_ship_and_each_game_has_some():
    assert len(SHIPPED) >= 80
    assert {game for game, _ in SHIPPED} == set(GAMES.values())


def test_each_playbook_question_has_a_ruling():
    sources = (re.fullmatch(r"Bushiroad Playbook, question (\d+)", ruling.source) for _, ruling in SHIPPED)
    assert {int(source[1]) for source in sources if source} == set(range(1, 32))


def test_each_rule_and_card_ruling_of_tag_fight_has_a_ruling():
    of_tag = [ruling for _, ruling in SHIPPED if ruling.position["rules"].startswith("vanguard-tag")]
    assert {rule for ruling in of_tag for rule in ruling.rules} >= {f"T{n}" for n in range(1, 12)}
    cards = {"Halo Shield, Mark", "Battle Cupid, Nociel", "Silent Tom", "Dark Cat"}
    assert {card for ruling in of_tag for card in ruling.cards} >= cards
