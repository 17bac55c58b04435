"""A step that passes by itself says nothing of a hand: not by its speed, a clock or a counter."""

import pytest
from django.db import transaction

from engine.bots.players import BOTS
from engine.core.game import start
from engine.core.messages import PASS, Action
from engine.core.randomness import Stream
from engine.rulesets import RULE_SETS
from foundation.errors import Refused
from tests.engine.soak import probe_of
from tests.tournaments.online.sitting import challenge, fresh, next_move, see, sensible
from tournaments.online.judging import record_now
from tournaments.online.moves import pass_ahead
from tournaments.online.pulses import pulses_of


@pytest.mark.parametrize("name", [name for name, rules in RULE_SETS.items() if rules.public_prompts])
def test_the_options_of_a_public_prompt_are_the_same_whatever_is_hidden(name):
    """The question is asked again, after all that the opponent cannot see has been dealt afresh."""
    rules, probe, chance = RULE_SETS[name], probe_of(name), Stream("hidden")
    asked, varied = set(), set()
    for number, deck in enumerate(probe.DECKS):
        game, bot = start(rules, [deck, probe.DECKS[number - 1]], f"game {number}"), BOTS["random"](rules, "")
        while (decision := game.decision) and len(game.state.actions) < 150:
            if decision.prompt in (*rules.public_prompts, "main", "summon"):
                twin = game.state.clone()
                probe.redeal(twin, 1 - decision.seat, chance)
                twin.question.run(twin)
                asked.add(decision.prompt)
                varied |= {decision.prompt} if set(twin.decision.options) != set(decision.options) else set()
            game.apply(bot.choose(None, decision))
    assert asked > set(rules.public_prompts)
    assert varied == asked - set(rules.public_prompts)


def outward(table, by):
    sight = see(table, by)
    return (
        sight.version,
        int(sight.pulse.partition(".")[0]),
        sight.asked,
        [player.seconds for player in sight.players],
    )


@pytest.mark.parametrize("has_a_choice", [False, True])
def test_a_pass_looks_the_same_to_the_opponent_with_a_choice_or_without(time, two, has_a_choice):
    table = challenge(*two, rule_set="farmilliar", minutes=5)
    while True:
        sight = see(table, two[fresh(table).asked])
        if sight.decision.prompt == "summon" and sight.is_lone != has_a_choice:
            break
        next_move(table, two)()
    seat, other = sight.seat, two[1 - sight.seat]
    version, pulse, _, _ = outward(table, other)
    time.run(20)
    assert outward(table, other) == (version, pulse, seat, [280 if n == seat else 300 for n in (0, 1)])
    next_move(table, two, lambda _: Action(seat, PASS))()
    _, later_pulse, _, clocks = outward(table, other)
    assert (later_pulse, clocks[seat]) == (pulse + 1, 283)


def test_a_standing_pass_holds_whatever_the_hand_and_lapses_with_the_turn(two):
    table = challenge(*two)

    def until_a_guard():
        while (sight := see(table, two[fresh(table).asked])).decision.prompt != "guard":
            next_move(table, two)()
        return sight

    def turn():
        return sum(event.kind == "turn" for event in see(table, None).events)

    def guards_in_this_turn():
        began, met = turn(), []
        while turn() == began:
            sight = see(table, two[fresh(table).asked])
            is_guard = sight.decision.prompt == "guard"
            met += [sight.is_lone] * is_guard
            next_move(table, two, passing if is_guard else sensible)()
        return met

    def passing(sight):
        return Action(sight.seat, PASS)

    def could_guard_a_later_attack():
        until_a_guard()
        with transaction.atomic():
            met = guards_in_this_turn()
            transaction.set_rollback(True)
        return False in met[1:]

    while not could_guard_a_later_attack():
        guards_in_this_turn()
    seat, began = until_a_guard().seat, turn()
    next_move(table, two, passing)(keep_passing=True)
    assert guards_in_this_turn() == []
    while until_a_guard().seat != seat:
        guards_in_this_turn()
    assert turn() == began + 2


def whose_turn(table):
    turns = [event.seat for event in see(table, None).events if event.kind == "turn"]
    return turns[-1] if turns else None


def until_asked(table, people, prompt):
    """In another player's turn."""
    while (sight := see(table, people[fresh(table).asked])).decision.prompt != prompt or (
        sight.seat == whose_turn(table)
    ):
        next_move(table, people)()
    return sight.seat


@pytest.mark.parametrize(("rule_set", "prompt"), [("vanguard", "guard"), ("buddyfight", "counter")])
def test_who_passes_ahead_is_not_waited_for_until_their_own_turn(two, rule_set, prompt):
    table = challenge(*two, rule_set=rule_set, days=1)
    seat = until_asked(table, two, prompt)
    while whose_turn(table) != seat:
        next_move(table, two)()
    pass_ahead(table=table, is_on=True, by=two[seat])
    while whose_turn(table) == seat:
        next_move(table, two)()
    before = fresh(table).current.length
    while whose_turn(table) != seat:
        assert see(table, two[fresh(table).asked]).decision.prompt != prompt or fresh(table).asked != seat
        next_move(table, two)()
    assert Action(seat, PASS) in record_now(table.games.get()).actions[before:]
    assert not see(table, two[seat]).passes_ahead


def test_passing_ahead_is_a_secret_and_can_be_taken_back(time, two):
    table = challenge(*two, days=1)
    seat = 1 - table.asked
    time.run(60)
    mine, others = see(table, two[seat]).pulse, [see(table, each) for each in (two[1 - seat], None)]
    pass_ahead(table=table, is_on=True, by=two[seat])
    assert mine not in pulses_of(table.code)
    assert [see(table, each) for each in (two[1 - seat], None)] == others
    assert see(table, two[seat]).passes_ahead
    pass_ahead(table=table, is_on=False, by=two[seat])
    assert not see(table, two[seat]).passes_ahead


def test_passing_ahead_answers_an_open_reply_and_no_other_question(time, two):
    table = challenge(*two, days=1)
    time.run(60)
    before = outward(table, None)
    pass_ahead(table=table, is_on=True, by=two[table.asked])
    assert outward(table, None) == before
    pass_ahead(table=table, is_on=False, by=two[table.asked])
    seat = until_asked(table, two, "guard")
    time.run(600)
    length = fresh(table).current.length
    pass_ahead(table=table, is_on=True, by=two[seat])
    assert record_now(table.games.get()).actions[length] == Action(seat, PASS)
    assert see(table, None).players[seat].seconds == 24 * 3600


def test_nobody_passes_ahead_in_a_game_without_replies(two):
    with pytest.raises(Refused, match="nobody is asked to reply"):
        pass_ahead(table=challenge(*two, rule_set="farmilliar"), is_on=True, by=two[0])
