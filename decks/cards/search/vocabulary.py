"""The values that cards have. Comparisons, filters and the mending of typos choose from them."""

from collections import defaultdict
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from decks.cards.models import Library, Term
from decks.games.names import name_key


class Vocabulary:
    def __init__(self) -> None:
        self._values: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for game, key, value in Term.objects.values_list("game", "key", "value"):
            self._values[game, key].add(value)
            self._values["", key].add(value)

    def values(self, key: str, game: str = "") -> list[str]:
        values = self._values.get((game, key), ())
        return sorted(values, key=lambda value: (int(value) if value.isdecimal() else 0, value))

    def meant_by(self, key: str, written: str) -> list[str]:
        """`world:dragon` is Dragon World and not Star Dragon World, but `clan:paladin` is all three."""
        wanted = name_key(written)
        keys = {value: name_key(value) for value in self._values.get(("", key), ())}
        for fits in (str.__eq__, str.startswith, str.__contains__):
            if found := [value for value, each in keys.items() if fits(each, wanted)]:
                return sorted(found)
        return sorted(value for value, each in keys.items() if OSA.distance(each, wanted) <= _slips(wanted))

    def name_words_near(self, word: str) -> list[str]:
        words = list(self._values.get(("", "name"), ()))
        near = process.extract(word, words, scorer=OSA.distance, score_cutoff=_slips(word), limit=None)
        around = [each for each in words if word in each] if len(word) > 2 else []
        return [each for each, _, _ in sorted(near, key=lambda n: (n[1], n[0]))[:10]] + sorted(around)[:30]


def _slips(word: str) -> int:
    return 0 if len(word) < 3 else 1 if len(word) < 6 else 2


def vocabulary() -> Vocabulary:
    return _of_versions(frozenset(Library.objects.values_list("version", flat=True)))


@lru_cache(maxsize=1)
def _of_versions(versions: frozenset[str]) -> Vocabulary:
    return Vocabulary()
