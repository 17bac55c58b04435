"""What is kept of many games: counts, whose sum is the same in any order."""

from collections import Counter
from typing import Final

from tournaments.lab.statistics import Comparison, Rate

WON: Final = "won"
LOST: Final = "lost"
DRAWN: Final = "drawn"
UNFINISHED: Final = "unfinished"
FIRST: Final = "first"
SECOND: Final = "second"


class Tally:
    """Of one side's games against another. A count's key is a few words, such as "won first" or "turns 9"."""

    def __init__(self, counts: dict[str, int] | None = None) -> None:
        self.counts = Counter(counts)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.counts + other.counts)

    def count_game(self, result: str, start: str, turns: int, defeat: str) -> None:
        self.counts[f"{result} {start}"] += 1
        if result != UNFINISHED:
            self.counts[f"turns {turns}"] += 1
        if defeat:
            self.counts[f"{result}-by {defeat}"] += 1

    def count_pair(self, before: str, after: str) -> None:
        """The results that two revisions had on one shuffle. The later one's tally keeps this."""
        if (before == WON) != (after == WON):
            self.counts["pair gained" if after == WON else "pair lost"] += 1

    def count_crash(self) -> None:
        self.counts["crashed"] += 1

    @property
    def crashed(self) -> int:
        """Games that the engine could not play to any end. They are in no other count."""
        return self.counts["crashed"]

    def total(self, result: str) -> int:
        return sum(self._under(result).values())

    @property
    def games(self) -> int:
        return sum(map(self.total, (WON, LOST, DRAWN, UNFINISHED)))

    @property
    def rate(self) -> Rate:
        return Rate(self.total(WON), self.total(LOST))

    def rate_going(self, start: str) -> Rate:
        return Rate(self.counts[f"{WON} {start}"], self.counts[f"{LOST} {start}"])

    @property
    def lengths(self) -> dict[int, int]:
        """How many games took each number of turns, the shortest first."""
        return dict(sorted((int(turns), games) for turns, games in self._under("turns").items()))

    def defeats(self, result: str) -> dict[str, int]:
        """How the games that it won, or lost, came to their end."""
        return self._under(f"{result}-by")

    @property
    def comparison(self) -> Comparison:
        return Comparison(self.games, self.counts["pair gained"], self.counts["pair lost"])

    def _under(self, heading: str) -> dict[str, int]:
        prefix = f"{heading} "
        return {key.removeprefix(prefix): n for key, n in self.counts.items() if key.startswith(prefix)}
