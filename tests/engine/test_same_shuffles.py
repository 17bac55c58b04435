import json
from collections import Counter

import pytest
from msgspec import structs

from benchmarks.starters import seated
from engine.bots.runs import Run
from engine.core import records
from engine.core.decks import copies_in, on_the_same_shuffles
from engine.core.errors import Malformed
from engine.core.game import start
from engine.core.replay import replay
from engine.rulesets import RULE_SETS

NAMES = ["vanguard", "vanguard-tag", "buddyfight", "farmilliar"]
TD01 = seated("vanguard", 0, 1)[0]


def changed(deck, **by_key):
    cards = ((card, count + by_key.get(card.key, 0)) for card, count in deck.cards)
    return structs.replace(deck, cards=tuple((card, count) for card, count in cards if count))


def dealt(name, deck, seed):
    """Seat 0's deck and hand after the first shuffle."""
    game = start(RULE_SETS[name], (deck, *seated(name, 0, 1)[1:]), seed, 0)
    if game.decision.prompt == "first-vanguard":
        game.apply(game.decision.options[0])
    piles = game.state.players[0].piles
    return [card.key for pile in ("deck", "gauge", "hand") for card in piles.get(pile, ())]


def plentiful(deck):
    return sorted(key for key, count in copies_in(deck).items() if count > 1)


@pytest.mark.parametrize("name", NAMES)
def test_a_new_copy_takes_the_place_of_the_one_it_replaces(name):
    deck = seated(name, 0, 1)[0]
    out, *others = plentiful(deck)
    for new in others:
        before, after = on_the_same_shuffles(deck, changed(deck, **{out: -1, new: 1}))
        places = zip(dealt(name, before, new), dealt(name, after, new), strict=True)
        assert [(old, now) for old, now in places if old != now] == [(out, new)]


def test_one_card_more_leaves_the_others_in_their_order():
    extra = plentiful(TD01)[0]
    revisions = on_the_same_shuffles(TD01, changed(TD01, **{extra: 1}))
    before, after = (dealt("vanguard", deck, "seed") for deck in revisions)
    assert any(after[:place] + after[place + 1 :] == before for place in range(len(after)))


def test_another_buddy_changes_one_place():
    deck = seated("buddyfight", 0, 1)[0]
    roles = dict(deck.roles)
    buddy = next(
        card.key for card, _ in deck.cards if card.kind == "monster" and (card.key,) != roles["buddy"]
    )
    other = structs.replace(deck, roles=tuple((roles | {"buddy": (buddy,)}).items()))
    before, after = (dealt("buddyfight", each, "seed") for each in on_the_same_shuffles(deck, other))
    assert Counter(old == now for old, now in zip(before, after, strict=True))[False] == 1


@pytest.mark.parametrize("name", NAMES)
def test_the_record_keeps_the_order_and_replays(name):
    deck, *others = seated(name, 0, 1)
    out, *_, new = plentiful(deck)
    _, after = on_the_same_shuffles(deck, changed(deck, **{out: -1, new: 1}))
    record = Run(name, (after, *others), ("random", "random"), "seed").play(0).record
    text = records.encode(record).decode()
    assert ["order" in each for each in json.loads(text)["decks"]] == [True] + [False] * len(others)
    again = replay(RULE_SETS[name], records.decode(text, RULE_SETS))
    assert (again.first_illegal, again.outcome) == (None, record.outcome)


def test_an_order_may_name_only_what_the_list_holds():
    with pytest.raises(Malformed, match="names “Nobody” more often than its list"):
        start(RULE_SETS["vanguard"], [structs.replace(TD01, order=("Nobody",)), TD01], "seed")
