"""The parser that all readers share, on a toy grammar."""

import re

import pytest

from engine.core.reading.grammar import Grammar, Unfit
from engine.core.reading.parsing import MOST_WORDS, meanings_of, read_with
from engine.core.reading.results import Reading, Unread

WORD = re.compile(r"\w+|\S")


def toy():
    grammar = Grammar()
    number, deed, top = map(grammar.part, ("number", "deed", "top"))
    number.means({"a | one": 1, "two": 2})
    number.word(lambda word: int(word) if word.isdecimal() else None)
    deed.add("(draw | take) {number} (card | cards)", lambda count: ("draw", count))
    deed.add("gain '+' {number} ('(' or {number} ')')?", lambda one, other: ("gain", one, other))
    deed.add("twice {deed}", lambda inner: ("twice", inner))
    deed.add("strike", lambda: "hit")
    deed.add("strike", lambda: "refuse to work")

    @deed.phrase("pay {number}")
    def pay(count):
        if count > 9:
            raise Unfit("Nobody has that much.")
        return "pay", count

    top.add("{deed} (,? and? {deed})* .", lambda first, others: (first, *others))
    return grammar, top


def read(text):
    return read_with(*toy(), text, WORD)


def test_slots_give_values_in_order_none_if_passed_over_and_tuples_if_repeated():
    assert read("Take a card, gain +0 and gain +3 (or two).") == Reading(
        (("draw", 1), ("gain", 0, None), ("gain", 3, 2))
    )


def test_the_unread_words_run_from_where_the_reader_stopped_to_the_full_stop():
    assert read("Pay 1, and draw two big cards. Pay 2.").unread == (
        Unread("big cards.", after=", and draw two", expected=("card", "cards")),
    )


@pytest.mark.parametrize(
    ("text", "words", "reason"),
    [
        ("Strike.", "Strike.", "It can be read in more than one way."),
        ("Draw a card and pay 10.", "pay 10", "Nobody has that much."),
        ("Draw two", "Draw two", "It stops too soon."),
    ],
)
def test_known_words_are_refused_with_a_reason(text, words, reason):
    (unread,) = read(text).unread
    assert (unread.words, unread.reason) == (words, reason)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("strike " * 60 + ".", "too involved"),  # 2 ** 60 meanings
        ("twice " * 200 + "pay 1.", "too involved"),
        ("pay 1 " * MOST_WORDS, "at most"),
    ],
)
def test_no_text_takes_more_than_a_fixed_amount_of_work(text, reason):
    assert reason in read(text).unread[0].reason


def test_two_ways_to_the_same_meaning_are_one_reading():
    grammar, _ = toy()
    grammar.parts["deed"].add("draw a card", lambda: ("draw", 1))
    assert meanings_of(grammar, "deed", "draw a card", WORD) == [("draw", 1)]


@pytest.mark.parametrize("pattern", ["(a", "a)", "a?", "a |", "* a"])
def test_a_malformed_pattern_is_named(pattern):
    (grammar := Grammar()).part("part").add(pattern, tuple)
    with pytest.raises(ValueError, match=re.escape(repr(pattern))):
        grammar.faults()


def test_a_phrase_added_after_a_reading_counts():
    grammar, _ = toy()
    assert meanings_of(grammar, "deed", "shuffle up", WORD) == []
    grammar.parts["deed"].add("shuffle up", lambda: "shuffle")
    assert meanings_of(grammar, "deed", "shuffle up", WORD) == ["shuffle"]


def test_a_grammar_knows_its_faults():
    assert toy()[0].faults() == []
    grammar, _ = toy()
    grammar.parts["number"].add("very? {number} more", int)
    assert grammar.faults() == ["'number' can begin with itself."]
    grammar.parts["deed"].add("roll {dice}", int)
    assert grammar.faults() == ["No part is named 'dice'."]
