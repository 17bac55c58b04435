"""Every decision is put in words that tell its options apart, and with spots that are on the mat."""

import re
from collections import Counter
from html import unescape
from typing import get_args

import pytest

from decks.cards.templatetags.boards import board
from decks.games.buddyfight import asking as buddyfight
from decks.games.farmilliar import asking as farmilliar
from decks.games.mats import Gesture
from decks.games.vanguard import asking as vanguard
from engine.bots.players import BOTS
from engine.buddyfight import refusals as buddyfight_refusals
from engine.buddyfight.abilities import trees as t
from engine.core.game import start
from engine.farmilliar import refusals as farmilliar_refusals
from engine.rulesets import RULE_SETS
from engine.vanguard import refusals as vanguard_refusals
from tests.decks.mats.offers import asking, hints, offers, question
from tests.engine.buddyfight import script as b
from tests.engine.buddyfight.abilities import making
from tests.engine.buddyfight.real.decks import random_deck as real_buddyfight
from tests.engine.farmilliar import script as f
from tests.engine.farmilliar.invented import random_deck as home_made_farmilliar
from tests.engine.soak import GAME_OF, probe_of
from tests.engine.vanguard import script as v
from tests.engine.vanguard.real.decks import random_deck as real_vanguard

MACHINE_WORDS = re.compile(r"None|[{}_]|\w+\(\w+=|\b(front|back|face-down|set|would)-\w|\b10{9}|  | $")
LONGEST_GAME = 500


def spots_on(game):
    mat = board(GAME_OF[game.rules.name], game.view(game.decision.seat), "ABCD", {})
    return set(map(unescape, re.findall(r'data-spot="([^"]+)"', mat)))


def check_a_game(name, decks, seed, met):
    """One move in four is random, to reach what a sensible bot never does."""
    rules, cards = RULE_SETS[name], {card.key: card for deck in decks for card, _ in deck.cards}
    game, bots = start(rules, decks, seed), [BOTS[each](rules, seed) for each in ("standard", "random")]
    while (decision := game.decision) and (taken := len(game.state.actions)) < LONGEST_GAME:
        asked = asking(game, cards)
        said = [(str(offer.line), offer.hint) for offer in asked.offers]
        assert len(set(said)) == len(said), said
        for line in (asked.line, *(offer.line for offer in asked.offers)):
            prose = "".join(part if isinstance(part, str) else "Card" for part in line.parts)
            assert prose[0].isupper(), prose
            assert not MACHINE_WORDS.search(prose), prose
        assert not [hint for _, hint in said if MACHINE_WORDS.search(hint)]
        kinds = {
            (decision.prompt, each.do, each.at in ("deck", "soul"), each.owner) for each in decision.options
        }
        met.update(kinds)
        if any(met[kind] <= 2 for kind in kinds):  # drawing every mat would take minutes
            assert {spot for offer in asked.offers for spot in offer.gesture if spot} <= spots_on(game)
        choose = bots[taken % 4 == 0].choose
        game.apply(choose(lambda: game.view(decision.seat), decision) if said[1:] else decision.options[0])


@pytest.mark.parametrize("name", RULE_SETS)
def test_whole_games_of_starter_cards(name):
    pool, seats, met = probe_of(name).DECKS, RULE_SETS[name].seating.seats, Counter()
    for first in range(0, len(pool), len(seats)):
        check_a_game(name, [pool[(first + seat) % len(pool)] for seat in seats], str(first), met)
    assert len({prompt for prompt, *_ in met}) >= 6


@pytest.mark.parametrize(
    ("name", "deck", "games"),
    [
        ("vanguard", real_vanguard, 12),
        ("vanguard-tag", real_vanguard, 3),
        ("buddyfight", real_buddyfight, 16),
        ("farmilliar", home_made_farmilliar, 8),
    ],
)
def test_whole_games_of_imported_and_home_made_cards(name, deck, games):
    seats, met = RULE_SETS[name].seating.seats, Counter()
    for number in range(games):
        check_a_game(name, [deck(f"{number} {seat}") for seat in seats], str(number), met)
    assert len({prompt for prompt, *_ in met}) >= 8


def test_every_prompt_that_the_engine_knows_has_its_question():
    assert vanguard._QUESTIONS.keys() == vanguard_refusals._PROMPTS.keys()
    assert buddyfight._QUESTIONS.keys() == buddyfight_refusals._TASKS.keys()
    assert farmilliar._QUESTIONS.keys() == farmilliar_refusals._TASKS.keys()
    assert buddyfight._MOMENTS.keys() == {each for kind in get_args(t.Happening) for each in get_args(kind)}


def test_a_call_is_a_tap_on_the_card_and_one_on_the_circle_and_says_what_it_retires():
    game = v.position(v.side(front_left=v.RP_8K_G1, hand=[v.STAND]), phase="main")
    [call] = [offer for offer in offers(game, "call") if offer.action.to == "front-left"]
    assert (str(call.line), call.hint) == ("Call Flogal to the front left", f"Retires {v.RP_8K_G1}")
    assert call.gesture == Gesture("0:hand:Flogal", "0:front-left")


def test_a_first_vanguard_can_be_read_although_it_is_not_on_the_mat():
    game = start(RULE_SETS["vanguard"], [probe_of("vanguard").DECKS[4]] * 2, "seed")
    texts = {offer.action.card: offer.line.card_text for offer in asking(game).offers}
    assert "Flogal" in texts["Barcgal"]


def test_two_copies_that_may_move_are_told_apart():
    game = b.at("main", b.dragon(centre=b.BLADE_WING, right=b.BLADE_WING)).passes("main")
    assert hints(game, "move") == ["From the centre", "From the right"]


def test_a_counter_is_offered_with_the_battle_that_it_would_change():
    game = b.at("attack", b.dragon(left=b.DAGGER), b.danger(centre=b.EAGLE, hand=[b.OGRE]))
    assert question(game.attack("left", "centre")) == "Use a Counter? 3000 against 1000. Hits the monster."


def test_a_response_is_offered_with_what_it_would_avert():
    ward = making.response(t.Trigger("would-be-damaged", "you"), t.Reduce())
    game = making.board("attack", {"left": b.DAGGER}, {"hand": [ward]}).attack("left", "fighter")
    assert question(game.passes("counter")) == "Respond? You would take 2 damage."


@pytest.mark.parametrize(("left", "said"), [(2, "a"), (1, "their last")])
def test_a_direct_attack_says_when_it_takes_the_last_token(left, said):
    game = f.combat(f.side(f.RAT), f.side(tokens=tuple(f.TOKENS[:left])))
    assert hints(game, "attack-player") == [f"Destroys {said} Life Token"]
