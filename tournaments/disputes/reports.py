"""What the engine has found, as plain values."""

from enum import StrEnum
from typing import Final

from msgspec import Struct


class Verdict(StrEnum):
    VALID = "valid"  # of a record
    UNFINISHED = "unfinished"  # valid as far as it goes
    LEGAL = "legal"
    ILLEGAL = "illegal"
    POSSIBLE = "possible"
    IMPOSSIBLE = "impossible"
    FAVOURITE = "favourite"
    TOO_CLOSE = "too close to call"
    NONE = "no verdict"


_TONES: Final = {
    Verdict.ILLEGAL: "error",
    Verdict.IMPOSSIBLE: "error",
    Verdict.TOO_CLOSE: "warning",
    Verdict.UNFINISHED: "warning",
    Verdict.NONE: "warning",
}


class Chance(Struct, frozen=True):
    name: str
    wins: int
    chance: float
    interval: tuple[float, float]

    @property
    def percent(self) -> str:
        return _percent(self.chance)

    @property
    def bar(self) -> dict[str, str]:
        """Where a chart draws it."""
        low, high = self.interval
        return {"chance": f"{self.chance:.2%}", "low": f"{low:.2%}", "high": f"{high:.2%}"}

    @property
    def range(self) -> str:
        return f"95% interval {' to '.join(map(_percent, self.interval))}"


def _percent(share: float) -> str:
    """Only a certainty is rounded to one."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"


class Workings(Struct, frozen=True):
    """These tell what hands and deck lists hold."""

    notes: tuple[str, ...] = ()
    not_automated: tuple[str, ...] = ()
    tried: str = ""
    legal: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()  # the keys of those that the disputed play involves
    rules: tuple[str, ...] = ()


class Report(Struct, frozen=True):
    """Only the `workings` name a card."""

    verdict: Verdict
    headline: str
    caveats: tuple[str, ...] = ()
    side: int | None = None  # of the match: the winner, or the favourite
    at: int | None = None  # the moment to look at: after so many actions, or plays
    rule: str = ""
    chances: tuple[Chance, ...] = ()
    is_exact: bool = True  # no card was a blank for want of a list, and no card or list was the file's own
    workings: Workings = Workings()

    @property
    def tone(self) -> str:
        return _TONES.get(self.verdict, "success")


def not_automated(keys: tuple[str, ...]) -> Report:
    which = "A card that is involved is" if len(keys) == 1 else f"{len(keys)} cards that are involved are"
    headline = f"{which} not automated, so the engine gives no verdict."
    return Report(Verdict.NONE, headline, workings=Workings(not_automated=keys, cards=keys))
