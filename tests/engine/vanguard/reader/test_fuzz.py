"""No text makes the reader raise, and whatever it reads can be stored, played and worded."""

from functools import cache
from random import Random

import msgspec
import pytest

from engine.core.reading.parsing import meanings_of
from engine.core.trees import as_data, nodes_in
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.wording import describe
from engine.vanguard.reader import MOST_LETTERS, read
from engine.vanguard.reader.grammar.words import GRAMMAR, WORD

SIGNS = [*"[]()<>\"“”'.,:;&/+-*?\n{}＋［Я²٣\0", "[AUTO]", "[ACT]", "[CONT]", "(RC)", "9" * 30]
WORDS_OF = {"number": ["0", "1", "7", "101"], "name": ['"Ann"'], "clan": ["<Moles>"], "kin": ["<Gnome>"]}
WORDS_OF |= {"skill": ["boost"], "keyword": ["Lord"]}


def said(part, chance, depth=0):
    """A random walk through the grammar, which takes the short ways once it is deep."""
    if part in WORDS_OF:
        return [chance.choice(WORDS_OF[part])]
    state, words = GRAMMAR.parts[part].start, []
    while len(words) < 60 and depth < 30:
        plain, slots, ends = state.exits
        if ends and (not (plain or slots) or chance.random() < 0.7):
            break
        ways = [(word, None, after) for word, states in plain.items() for after in states]
        if not ways or depth < 7:
            ways += [(None, slot, after) for slot, edges in slots.items() for _, after in edges]
        word, slot, state = chance.choice(ways)
        words += [word] if word else said(slot, chance, depth + 1)
    return words


@cache
def sensible(part):
    chance = Random(part)
    phrases = (" ".join(said(part, chance, chance.randrange(7))) for _ in range(1500))
    return sorted(
        {phrase for phrase in phrases if meanings_of(GRAMMAR, part, phrase.replace('"Ann"', "“Ann”"), WORD)}
    )


def sentence(chance):
    """Each of its clauses makes sense by itself."""
    trigger, payment = (chance.choice(sensible(part)) for part in ("trigger", "payment"))
    starts = [f"[ACT](VC):[{payment}]", "[ACT](VC):[Soul-Blast 1]", "[CONT](RC):", f"[AUTO](RC): {trigger},"]
    parts = chance.choices(["clause", "action", "statement"], k=chance.randint(1, 3))
    clauses = (chance.choice(sensible(part)) for part in parts)
    return f"{chance.choice(starts)} {chance.choice([', ', '. ', '. Then, ']).join(clauses)}"


def is_read(text):
    reading = read(text)
    assert all(type(node).__module__.startswith(t.__name__) for node in nodes_in(reading.abilities)), text
    assert msgspec.convert(as_data(reading.abilities), tuple[t.Ability, ...]) == reading.abilities, text
    assert all(map(describe, reading.abilities)), text
    return bool(reading.abilities)


def test_sentences_of_the_grammar():
    chance = Random(1)
    assert sum(is_read(sentence(chance)) for _ in range(1000)) > 20


def test_spliced_and_damaged_sentences():
    chance = Random(2)
    for _ in range(500):
        one, other = sentence(chance), sentence(chance)
        cut = chance.randrange(len(one))
        is_read(one[:cut] + other[chance.randrange(len(other)) :])
        is_read(one[:cut] + "".join(chance.choices(SIGNS, k=chance.randint(1, 4))) + one[cut:])
        is_read("".join(chance.choices(SIGNS, k=30)))


@pytest.mark.parametrize(
    "piece", [*SIGNS, " ", "a ", "named\nA", 'gets "[CONT](VC):This unit ', "draw a card, "]
)
def test_long_runs_are_refused(piece):
    for length in (MOST_LETTERS - 20, 10_000):
        assert read("[ACT](VC):" + piece * (length // len(piece))).unread


def test_an_entity_with_more_digits_than_python_converts_is_refused():
    assert read("[ACT](VC):&#" + "9" * (MOST_LETTERS - 20) + ";").unread


def test_deep_nesting_is_refused():
    assert read('[CONT](VC):This unit gets "' * 30 + "[CONT]:Lord" + '"' * 30).unread


def test_too_many_abilities_are_refused():
    assert [len(read("[CONT]:Lord" * count).abilities) for count in (20, 21)] == [20, 0]
