"""Small readings that the games share."""

import re
from collections.abc import Collection
from functools import lru_cache

from rapidfuzz import fuzz, process

from decks.games.base import Reading
from decks.games.fields import Facts
from decks.games.names import name_key

_COUNTS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
)
COUNT = "|".join([r"\d{1,2}", *_COUNTS.split()])


def count_of(word: str) -> int:
    return int(word) if word.isdecimal() else _COUNTS.split().index(word.lower())


def digits_of(text: str) -> int:
    found = re.search(r"\d{1,9}", text)
    return int(found[0]) if found else 0


def respelt(label: str, known: tuple[str, ...], reading: Reading) -> str:
    """The known name that this is a slip for. Any other is a new one, and stays."""
    meant = _meant(label, known)
    if meant != label:
        reading.repairs.append(f"“{label}” was read as {meant}")
    return meant


@lru_cache(maxsize=1000)
def _meant(label: str, known: tuple[str, ...]) -> str:
    found = process.extractOne(label, known, scorer=fuzz.ratio, processor=name_key, score_cutoff=90)
    return found[0] if found else label


def holds(facts: Facts, key: str, values: Collection[object]) -> bool | None:
    return facts[key] in values if key in facts else None


def both(one: bool | None, other: bool | None) -> bool | None:
    """`and`, where None is unknown."""
    return False if one is False or other is False else one and other


def negated(trait: bool | None) -> bool | None:
    return None if trait is None else not trait


def figure_bar(facts: Facts, key: str, label: str) -> tuple[int, str] | None:
    if key not in facts:
        return 10**9, "Unknown"
    return None if facts[key] is None else (facts[key], label.format(facts[key]))


def choice_bar(facts: Facts, key: str, choices: tuple[str, ...]) -> tuple[int, str]:
    chosen = facts.get(key)
    return (choices.index(chosen), chosen.capitalize()) if chosen in choices else (len(choices), "Unknown")
