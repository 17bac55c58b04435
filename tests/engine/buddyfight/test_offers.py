"""Options are found by short cuts, and refusals by the whole of the rules. The two must agree."""

import pytest

from engine.buddyfight import legality
from engine.buddyfight.printed import MONSTERS, SPELLS
from engine.buddyfight.rules import BUDDYFIGHT
from engine.core.game import start
from engine.core.messages import Action
from engine.core.randomness import Stream
from tests.engine.buddyfight.probe import DECKS


def plays_without_an_obstacle(table, card, prompt):
    seat, key = card.owner, card.key
    for area in ("left", "centre", "right") if card.kind in MONSTERS else ():
        if not legality.call_obstacle(table, card, area, prompt):
            yield Action(seat, "call", key, to=area)
    for area in legality.buddy_areas(table, seat):
        if not legality.buddy_call_obstacle(table, card, area, prompt):
            yield Action(seat, "buddy-call", key, to=area)
    if card.kind in SPELLS and not legality.cast_obstacle(table, card, prompt):
        yield Action(seat, "cast", key)
    if not legality.equip_obstacle(table, card, prompt):
        yield Action(seat, "equip", key)


def legal_plays_and_acts(table, seat, prompt):
    player = table.players[seat]
    plays = {play for card in player.hand for play in plays_without_an_obstacle(table, card, prompt)}
    acts = {
        (card.key, number)
        for card in table.box.decks[seat]
        for number in card.face.acts
        if not legality.act_obstacle(table, card, number, prompt)
    }
    return plays, acts


@pytest.mark.parametrize("index", range(len(DECKS)))
def test_what_is_offered_is_just_what_nothing_stands_in_the_way_of(index):
    for seed in map(str, range(3)):
        game, chance = start(BUDDYFIGHT, (DECKS[index], DECKS[index - 1]), seed), Stream(seed)
        while decision := game.decision:
            options = decision.options
            if decision.prompt in ("main", "final", "counter", "respond"):
                plays = {option for option in options if option.card and option.at is None}
                acts = {(option.card, option.ability) for option in options if option.do == "act"}
                assert (plays, acts) == legal_plays_and_acts(game.state, decision.seat, decision.prompt)
            game.apply(options[chance.below(len(options))])
