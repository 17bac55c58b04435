"""What a pad's taps add up to. static/scorepads/sheet.js does the same for those that are yet to be sent."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from tournaments.events import scores
from tournaments.events.models import Event, Match, Score
from tournaments.scorepads.models import Pad, Tap

Kind = Tap.Kind
OF_THE_CLOCK: Final = (Kind.START_CLOCK, Kind.PAUSE_CLOCK, Kind.RESET_CLOCK)


class Terms(NamedTuple):
    best_of: int = 0  # or as many games as the players like
    needs_a_winner: bool = False
    head_start: tuple[int, int] = (0, 0)  # the games that each side is given by the other's penalties


class Clock(NamedTuple):
    left: timedelta  # when it was last stopped
    ends: datetime | None = None  # while it runs

    def after(self, tap: Tap, whole: timedelta) -> "Clock":
        if tap.kind == Kind.START_CLOCK:
            return Clock(self.left, self.ends or tap.at + self.left)
        if tap.kind == Kind.PAUSE_CLOCK:
            return Clock(min(max(self.ends - tap.at, timedelta()), self.left)) if self.ends else self
        return Clock(whole)


class Sheet:
    def __init__(self, pad: Pad, terms: Terms, taps: Iterable[Tap] = ()) -> None:
        self.pad, self.terms = pad, terms
        self.taps: list[Tap] = []
        self.standing: list[Tap] = []  # those that count and can be undone
        self.clock = Clock(timedelta(minutes=pad.minutes))
        for tap in taps:
            self.add(tap)

    def add(self, tap: Tap) -> None:
        self.taps.append(tap)
        if tap.objection:
            return
        if tap.kind in OF_THE_CLOCK:
            self.clock = self.clock.after(tap, timedelta(minutes=self.pad.minutes))
        elif tap.kind == Kind.UNDO:
            self.standing.pop()
        else:
            self.standing.append(tap)

    def objection_to(self, tap: Tap) -> str:
        """So two players who both note one hit, each on their own phone, note it once."""
        if self.pad.has_result:
            return "the result was already in"
        if tap.kind in OF_THE_CLOCK:
            return ""
        if tap.kind == Kind.UNDO:
            is_last = bool(self.standing) and self.standing[-1].key == tap.undoes
            return "" if is_last else "that was no longer the last tap"
        if self.is_over:
            return "the match was over"
        if tap.game != self.game:
            return f"the pad was at game {self.game}"
        if tap.seat is not None and tap.was != self.counts[tap.seat]:
            return f"the pad showed {self.counts[tap.seat]}"
        return ""

    @property
    def winners(self) -> list[int | None]:
        """Of each finished game. None is a draw."""
        return [tap.side for tap in self.standing if tap.kind in (Kind.WIN, Kind.DRAW)]

    @property
    def game(self) -> int:
        return len(self.winners) + 1

    @property
    def counts(self) -> list[int]:
        """Of the game in play."""
        return self._counts_after(self.standing)

    @property
    def last_counts(self) -> list[int]:
        """Those of the game before, until the next one's first tap."""
        has_just_ended = bool(self.standing) and self.standing[-1].kind in (Kind.WIN, Kind.DRAW)
        return self._counts_after(self.standing[:-1] if has_just_ended else self.standing)

    def _counts_after(self, taps: list[Tap]) -> list[int]:
        latest: dict[int | None, int] = {}
        for tap in reversed(taps):
            if tap.now is None:
                break
            latest.setdefault(tap.seat, tap.now)
        return [latest.get(seat, self.pad.scoring.start) for seat in range(len(self.pad.names))]

    @property
    def score(self) -> Score:
        """A penalty may come late, and leave no room for the last games that were played."""
        score = Score(*self.terms.head_start)
        for side in self.winners:
            if not self._decides(score):
                score = Score(score.a + (side == 0), score.b + (side == 1), score.draws + (side is None))
        return score

    @property
    def is_over(self) -> bool:
        return self._decides(self.score)

    def _decides(self, score: Score) -> bool:
        best_of, goes_on = self.terms.best_of, self.terms.needs_a_winner and score.a == score.b
        return bool(best_of) and (
            max(score[:2]) > best_of // 2 or (sum(score[:3]) >= best_of and not goes_on)
        )

    @property
    def result(self) -> Score | None:
        """What the match's result would be if play stopped now. None where the event wants more play."""
        match, (a, b, draws, _) = self.pad.match, self.score
        if match is None or (a == b and self.terms.needs_a_winner):
            return None
        if a == b and (match.event.at_time == Event.AtTime.DOUBLE_LOSS or a + b > self.terms.best_of):
            return scores.DOUBLE_LOSS
        if a + b + draws == 0:
            return scores.DRAW
        return Score(a, b, min(draws, self.terms.best_of - a - b))  # the cut plays a drawn game again


def sheet_of(pad: Pad) -> Sheet:
    terms = Terms()
    if match := pad.match:
        lost_by_a, lost_by_b = scores.forfeited(match, pad.part)
        terms = Terms(match.round.best_of, match.round.is_cut, (lost_by_b, lost_by_a))
    return Sheet(pad, terms, pad.taps.all())


def counts_at(match: Match, board: int = 0) -> list[int] | None:
    """The table's latest counts by seat, if it keeps a pad."""
    pad = match.pads.filter(board=board).first()
    return sheet_of(pad).last_counts if pad else None
