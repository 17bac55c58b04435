"""The games that `strong` imagines, and what it finds in them."""

from collections import Counter
from itertools import islice

import pytest

from benchmarks.starters import seated
from engine.bots.players import RandomBot, StandardBot, StrongBot
from engine.bots.runs import Run
from engine.core.decks import Deck
from engine.core.game import Game, start
from engine.vanguard.abilities.trees import Critical, Loses, Power
from engine.vanguard.rules import CLOSED_TAG_FIGHT, TAG_FIGHT, VANGUARD
from engine.vanguard.strategy.guessing import guessed
from tests.engine.vanguard.real.decks import random_deck
from tests.engine.vanguard.script import (
    CRITICAL,
    KNOWN,
    RP_10K_G2,
    RP_10K_G3,
    position,
    side,
    tag_position,
)

EVERY_MODE = pytest.mark.parametrize("rules", [VANGUARD, TAG_FIGHT, CLOSED_TAG_FIGHT], ids=lambda r: r.name)
SEARCHED = ("ride", "main", "attack", "guard")


def decisions_of(rules, decks, seed):
    """A game in which one move in five is random."""
    game, bots = start(rules, decks, seed), [RandomBot(rules, seed), *[StandardBot(rules, seed)] * 4]
    while decision := game.decision:
        view = game.view(decision.seat)
        yield view, decision
        game.apply(bots[len(game.state.actions) % 5].choose(lambda view=view: view, decision))


def check_deals(rules, decks, seed):
    """Tells, by prompt, how many decisions were dealt and how many not."""
    counts = Counter()
    for view, decision in islice(decisions_of(rules, decks, seed), 0, None, len(decks) - 1):
        deal = rules.foresight.dealer(view, decision, decks[decision.seat])
        counts[decision.prompt, deal is not None] += 1
        if deal:
            game = Game(rules, deal(seed))
            assert (game.view(decision.seat), game.decision) == (view, decision)
    return counts


@EVERY_MODE
def test_a_dealt_table_fits_the_view_and_asks_the_same(rules):
    counts = check_deals(rules, seated(rules.name, 0, 1), "deals")
    assert all(counts[prompt, True] and not counts[prompt, False] for prompt in SEARCHED)


@pytest.mark.parametrize("seed", range(2))
def test_so_it_does_with_real_cards(seed):
    counts = check_deals(VANGUARD, [random_deck(f"deals {seed} {seat}") for seat in (0, 1)], "deals")
    assert all(counts[prompt, True] > counts[prompt, False] for prompt in SEARCHED)


@pytest.mark.parametrize("rules", [VANGUARD, CLOSED_TAG_FIGHT], ids=lambda rules: rules.name)
def test_strong_finishes_a_game_of_real_cards(rules, monkeypatch):
    monkeypatch.setattr(rules.foresight, "playouts", 4)
    decks = tuple(random_deck(f"strong {seat}") for seat in rules.seating.seats)
    assert Run(rules.name, decks, ("strong", "standard"), "real").play(0).record.outcome.result == "win"


def test_its_own_deck_holds_what_its_list_has_left():
    decks = seated("vanguard", 0, 1)
    view, decision = [each for each in decisions_of(VANGUARD, decks, "own") if each[1].prompt == "main"][8]
    deal = VANGUARD.foresight.dealer(view, decision, decks[decision.seat])
    one, other = deal("one"), deal("other")
    own = Counter(card.unit for card in one.box.cards if card.owner == decision.seat)
    assert own == dict(decks[decision.seat].cards)
    assert one.players[decision.seat].deck != other.players[decision.seat].deck


def test_a_guessed_deck_has_sixteen_triggers_and_more_of_what_was_seen():
    seen = [KNOWN[key] for key in (RP_10K_G2, CRITICAL, CRITICAL)]
    deck = seen + guessed(seen, ("Royal Paladin",), 46)
    assert len([unit for unit in deck if unit.trigger]) == 16
    assert 1 < deck.count(KNOWN[RP_10K_G2]) <= 4


def choices(script):
    """Of standard and of strong."""
    game = script.game
    decision, view = game.decision, game.view(game.decision.seat)
    own = Counter(card.unit for card in game.state.box.cards if card.owner == decision.seat)
    strong = StrongBot(game.rules, "seed", Deck("own", tuple(own.items())))
    return game.rules.standard_choice(view, decision), strong.choose(lambda: view, decision)


def test_strong_pays_for_the_last_thousand_power_of_a_winning_attack():
    """Only both payments bring the rear-guard from 7000 to the vanguard's 9000."""
    attacker = side(front_left="Oasis Girl", rested=["vanguard"], damage=2)
    standard, strong = choices(position(attacker, side("Berserk Dragon", damage=5), phase="main"))
    assert (standard.do, strong.do) == ("pass", "act")


def test_strong_goes_for_the_vanguard_when_two_hits_would_win():
    """Each deals three damage, to a player with no hand."""
    given = {"front-left": (Critical(2),), "vanguard": (Critical(2),)}
    attacker = side(RP_10K_G3, front_left=RP_10K_G3, given=given)
    standard, strong = choices(
        position(attacker, side(front_left="Berserk Dragon", given={"front-left": (Loses("intercept"),)}))
    )
    assert (standard.to, strong.to) == ("front-left", "vanguard")


def test_strong_stops_an_attack_early_so_that_it_can_take_one_that_nothing_could_stop():
    """Otherwise four damage, one from this attack and four from the next make nine."""
    a1 = side(
        front_left=RP_10K_G3,
        front_right=RP_10K_G3,
        rested=["vanguard"],
        given={"front-right": (Power(30000), Critical(3))},
    )
    game = tag_position(a1=a1, b1=side(damage=2, hand=[CRITICAL]), b2=side(damage=2)).attack("front-left")
    standard, strong = choices(game)
    assert (standard.do, strong.do) == ("pass", "guard")
