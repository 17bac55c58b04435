"""Chance as a keyed hash of a seed and a counter: cheap to clone, and the same on every Python.

Stored records depend on every detail. A stream's n-th block is SHAKE-256 of `key:n`, read as little-endian
64-bit numbers, and a shuffle sorts the cards by them. Each seat and each bot has its own stream.

    game i of a run               derive(seed, i)
    game n of a simulated match   derive(seed, "game", n); for seat s of a team, after derive(seed, "seat", s)
    playout i of an estimate      derive(seed, "playout", i)
"""

from hashlib import sha256, shake_256
from struct import unpack
from typing import Final, TypeVar

T = TypeVar("T")

_BATCH: Final = 64


def derive(seed: str, *labels: str | int) -> str:
    """An independent seed, such as that of game 7 of a run."""
    for label in labels:
        seed = sha256(f"{len(seed)}:{seed}:{label}".encode()).hexdigest()
    return seed


def commitment(seed: str) -> str:
    """What may be published before a game, so that its seed can be checked afterwards."""
    return sha256(seed.encode()).hexdigest()


class Stream:
    """One independent sequence of random numbers."""

    __slots__ = ("_counter", "_key", "_spare")

    def __init__(self, key: str) -> None:
        self._key = key
        self._counter = 0
        self._spare: list[int] = []

    def clone(self) -> "Stream":
        twin = Stream(self._key)
        twin._counter = self._counter
        twin._spare = self._spare.copy()
        return twin

    def below(self, limit: int) -> int:
        # With 64 bits, the bias of the remainder is far too small to observe.
        if not self._spare:
            self._spare = list(self._numbers(_BATCH))
        return self._spare.pop() % limit

    def shuffle(self, items: list[T]) -> None:
        ranks = self._numbers(len(items))
        items[:] = [items[index] for index in sorted(range(len(items)), key=ranks.__getitem__)]

    def _numbers(self, count: int) -> tuple[int, ...]:
        self._counter += 1
        block = shake_256(f"{self._key}:{self._counter}".encode()).digest(8 * count)
        return unpack(f"<{count}Q", block)
