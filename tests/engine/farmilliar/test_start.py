"""Before the first turn, and what a record keeps of it."""

from collections import Counter

import pytest
from msgspec import structs

from engine.bots.runs import Run
from engine.core import records
from engine.core.decks import Deck
from engine.core.errors import Malformed, NotAutomated
from engine.core.game import start
from engine.core.replay import replay
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.phrases import farmilliar, token
from engine.farmilliar.starter import CARDS, DECKS
from engine.farmilliar.starter.tokens import LIFE_TOKENS
from engine.rulesets import RULE_SETS
from tests.engine.farmilliar.script import INSIGHT, RULES, TOKENS, Script, plain

PAIR = DECKS[:2]


def begun(seed="seed", first=None, decks=PAIR):
    return Script(start(RULES, decks, seed, first))


def test_f1_it_takes_two_players_and_has_five_kinds_of_card():
    with pytest.raises(Malformed, match="takes 2 decks"):
        start(RULES, DECKS, "seed")
    for deck in DECKS:
        assert {face.kind for face, _ in deck.cards} == {"farmilliar", "charm", "curse", "spell", "item"}


def test_f2_each_player_has_five_tokens_and_five_cards():
    game = begun()
    for seat, player in enumerate(game.view.players):
        assert (game.pile(seat, "tokens"), player.hand_size, player.deck_size) == (sorted(TOKENS), 5, 35)


def test_f2_h1_the_higher_roll_takes_priority_and_ties_are_rolled_again():
    pips, firsts, ties = Counter(), Counter(), 0
    for seed in range(600):
        game = begun(str(seed))
        *tied, last = game.events("tied-rolls", "opening-rolls")
        assert all(event.amount == event.against for event in tied)
        assert last.amount != last.against
        assert game.events("opening-rolls") == [last]
        assert game.asked == (0 if last.amount > last.against else 1, "summon")
        pips.update((last.amount, last.against))
        firsts[game.view.turn_seat] += 1
        ties += bool(tied)
    # Each within about four standard deviations of a fair die's.
    assert sorted(pips) == [1, 2, 3, 4, 5, 6]
    assert all(150 < times < 250 for times in pips.values())
    assert 250 < firsts[0] < 350
    assert 65 < ties < 135


@pytest.mark.parametrize("seed", "abcd")
def test_f2_a_given_first_player_is_never_contradicted_by_dice(seed):
    loser = 1 - begun(seed).view.turn_seat
    game = begun(seed, first=loser)
    assert game.asked == (loser, "summon")
    assert game.events("tied-rolls", "opening-rolls") == []


def test_f2_the_order_of_a_list_does_not_change_the_shuffle():
    backwards = [structs.replace(deck, cards=deck.cards[::-1]) for deck in PAIR]
    assert begun(decks=backwards).view == begun().view != begun("another").view


def test_h2_there_is_no_mulligan():
    game = begun(first=0)
    game.refuses("H2", "mulligan")
    assert game.asked == (0, "summon")


def test_h7_tokens_lie_face_up_and_hands_do_not():
    game = begun().game
    for viewer in (0, 1, None):
        for seat, player in enumerate(game.view(viewer).players):
            assert set(player.tokens) == set(LIFE_TOKENS)
            assert len(player.hand) == (5 if seat == viewer else 0)
    assert {event.card for event in game.events(None) if event.kind == "draw"} == {None}


@pytest.mark.parametrize("former", [(), tuple(token(name, t.Draw(3)) for name in TOKENS)])
def test_h7_a_record_replays_with_the_tokens_that_it_was_played_with(former):
    decks = tuple(Deck(deck.name, (*deck.cards, *((each, 1) for each in former))) for deck in PAIR)
    written = records.encode(Run("farmilliar", decks, ("standard", "standard"), "seed").play(0).record)
    record, tokens = records.decode(written.decode(), RULE_SETS), set(former or LIFE_TOKENS)
    assert set(begun(decks=record.playable_decks()).own.tokens) == tokens <= set(record.cards)
    replayed = replay(RULES, record)
    assert (replayed.first_illegal, replayed.outcome) == (None, record.outcome)


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ([(each, 1) for each in LIFE_TOKENS[:4]], "5 different Life Tokens"),
        ([(LIFE_TOKENS[0], 5)], "5 different Life Tokens"),
        ([(farmilliar(INSIGHT, 1, 1), 1)], f"both called “{INSIGHT}”"),
    ],
)
def test_h7_a_deck_with_the_wrong_tokens_is_refused(extra, message):
    with pytest.raises(Malformed, match=message):
        begun(decks=[Deck("odd", (*PAIR[0].cards, *extra)), PAIR[1]])


def test_h9_the_pool_is_three_legal_decks_of_forty():
    usual = {"farmilliar": 1, "item": 2, "charm": 3, "curse": 3, "spell": 3}
    above = {face.name: n for deck in DECKS for face, n in deck.cards if n > usual[face.kind]}
    assert [sum(count for _, count in deck.cards) for deck in DECKS] == [40, 40, 40]
    assert len(CARDS) == sum(len(deck.cards) for deck in DECKS) >= 60
    assert above == {"Attic Rat": 8}
    assert CARDS["Attic Rat"].limit == 8


def test_h9_a_card_of_ones_own_is_played_unless_it_is_not_automated():
    own = Deck("own", ((plain("3/3"), 40),))
    assert begun(first=0, decks=[own, own]).summon("3/3").field(0) == {"3/3": (3, 3)}
    odd = Deck("odd", ((structs.replace(plain("2/2"), automated=False), 40),))
    with pytest.raises(NotAutomated, match="2/2"):
        begun(decks=[own, odd])
