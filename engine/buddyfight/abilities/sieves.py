"""What can be told of a selector beforehand: where it looks, and which kinds of test it has at all."""

from functools import lru_cache

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.pronouns import seats_of


class Sieve:
    __slots__ = ("figures", "identity", "match", "relations", "rest", "size", "state", "types")

    def __init__(self, match: t.Match) -> None:
        self.match = match
        names = (match.name, match.name_has, match.attribute, match.attribute_has, match.world, match.titled)
        self.identity = _any_given(*names, match.printed_size)
        self.types = bool(match.types)
        self.size = _any_given(match.min_size, match.max_size)
        bounds: list[tuple[t.FigureName, t.Value | None, t.Value | None]] = [
            ("power", match.min_power, match.max_power),
            ("defense", match.min_defense, match.max_defense),
            ("critical", match.min_critical, match.max_critical),
        ]
        self.figures = [(name, least, most) for name, least, most in bounds if _any_given(least, most)]
        self.state = any((match.battling, match.standing, match.rested, match.soulless, match.min_soul))
        self.relations = match.another or match.buddy or match.facing
        self.rest = any((match.keyword, match.any_of, match.unless))


def _any_given(*parts: object) -> bool:
    return any(part is not None for part in parts)


@lru_cache(maxsize=4096)
def sieve_of(match: t.Match) -> Sieve:
    return Sieve(match)


class Search:
    __slots__ = ("sieve", "zones")

    def __init__(self, cards: t.Cards) -> None:
        # For each seat that may ask, the zones with their owners.
        self.zones: list[list[tuple[int, str]]] = [
            [(owner, zone) for owner in seats_of(cards.whose, seat) for zone in cards.zones]
            for seat in (0, 1)
        ]
        self.sieve = None if cards.match is None else sieve_of(cards.match)


@lru_cache(maxsize=4096)
def search_of(cards: t.Cards) -> Search:
    return Search(cards)
