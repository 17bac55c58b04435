"""What a count of games does and does not show."""

from math import exp, lgamma, log, sqrt
from statistics import NormalDist
from typing import Final, Literal, NamedTuple

from engine.bots.estimates import wilson

ERROR_RATE: Final = 0.05
_Z: Final = NormalDist().inv_cdf(1 - ERROR_RATE / 2)

Verdict = Literal["better", "worse", "unclear", "same"]


class Rate(NamedTuple):
    """Drawn and unfinished games count for neither side, so a deck's rate against itself is a half."""

    wins: int
    losses: int

    @property
    def decided(self) -> int:
        return self.wins + self.losses

    @property
    def share(self) -> float | None:
        return self.wins / self.decided if self.decided else None

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.decided)

    @property
    def lead(self) -> int:
        """1 or -1 if the whole interval lies above or below a half."""
        low, high = self.interval
        return (low > 0.5) - (high < 0.5)


class Comparison(NamedTuple):
    """Of two revisions that each played the same shuffles."""

    pairs: int
    gained: int  # shuffles that only the second won
    lost: int  # and only the first

    @property
    def p_value(self) -> float:
        """McNemar's exact test: how often a fair coin splits these shuffles at least as unevenly."""
        tosses = self.gained + self.lost
        base = lgamma(tosses + 1) - tosses * log(2)
        fewer = range(min(self.gained, self.lost) + 1)
        return min(1.0, 2 * sum(exp(base - lgamma(k + 1) - lgamma(tosses - k + 1)) for k in fewer))

    @property
    def verdict(self) -> Verdict:
        if self.p_value <= ERROR_RATE:
            return "better" if self.gained > self.lost else "worse"
        return "unclear" if self.gained or self.lost else "same"

    @property
    def difference(self) -> float:
        """In the share of games won."""
        return (self.gained - self.lost) / self.pairs

    @property
    def interval(self) -> tuple[float, float]:
        """Agresti and Min's, widened to reach 0 where the more cautious exact test finds no difference."""
        pairs, net = self.pairs + 2, self.gained - self.lost
        margin = _Z * sqrt(self.gained + self.lost + 1 - net**2 / pairs)
        low, high = max(-1.0, (net - margin) / pairs), min(1.0, (net + margin) / pairs)
        return (low, high) if self.p_value <= ERROR_RATE else (min(low, 0.0), max(high, 0.0))
