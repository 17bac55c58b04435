"""The order of a table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

from engine.core.randomness import derive
from tournaments.events.models import Entry, Player
from tournaments.leagues.models import Adjustment, Contender, Season
from tournaments.leagues.outings import Outing, Record
from tournaments.swiss.results import Showing


@dataclass
class Line:
    """A player's or team's row."""

    contender: Contender
    outings: list[Outing]
    adjustments: list[Adjustment]
    best_results: int | None
    status: str = ""
    rank: int = 0
    is_level: bool = False  # shares its rank
    behind_on: str = ""  # the tiebreak that puts it below the row above

    @cached_property
    def counted(self) -> list[Outing]:
        """Of equal results, the earlier counts."""
        return sorted(self.outings, key=lambda each: (-each.points, each.stage))[: self.best_results]

    @property
    def dropped(self) -> list[int]:
        """The stages whose results do not count."""
        return sorted({each.stage for each in self.outings} - {each.stage for each in self.counted})

    @cached_property
    def showings(self) -> list[Showing]:
        return [showing for outing in self.outings for showing in outing.showings]

    @property
    def has_left(self) -> bool:
        """A fixture league, or the site."""
        return bool(self.status) or (isinstance(self.contender, Player) and self.contender.is_anonymised)

    @property
    def adjusted(self) -> int:
        return sum(each.points for each in self.adjustments)

    @cached_property
    def points(self) -> int:
        return sum(each.points for each in self.counted) + self.adjusted

    @property
    def record(self) -> Record:
        return Record(*map(sum, zip(*(each.record for each in self.outings), strict=True)))

    @property
    def attended(self) -> int:
        return sum(each.has_attended for each in self.outings)

    @property
    def simulated(self) -> int:
        return sum(each.simulated for each in self.outings)

    @property
    def events_won(self) -> int:
        return sum(each.placing == 1 for each in self.outings)

    @property
    def game_difference(self) -> int:
        return sum(each.won - each.lost for each in self.showings if each.opponent is not None)

    @cached_property
    def meetings(self) -> list[Showing]:
        return [meeting for outing in self.outings for meeting in outing.meetings]

    def net_wins_against(self, rivals: set[int]) -> int:
        return sum(each.is_win - each.is_loss for each in self.meetings if each.opponent in rivals)

    def has_met(self, rivals: Sequence["Line"]) -> bool:
        met = {each.opponent for each in self.meetings}
        return all(rival.contender.pk in met for rival in rivals)


class Criterion(NamedTuple):
    """`figure` is given a line and the ids of all who are level with it so far. More is better."""

    name: str
    figure: Callable[[Line, set[int]], int]
    needs_meeting: bool = False  # it puts nobody below one whom they have not played


_FIRST: Final = (
    Criterion("", lambda line, _: line.status != Entry.Status.DISQUALIFIED),
    Criterion("", lambda line, _: line.points),
)
_HEAD_TO_HEAD: Final = Criterion("head-to-head record", Line.net_wins_against, needs_meeting=True)
_WINS: Final = Criterion("matches won", lambda line, _: line.record.wins)
TIEBREAKS: Final[dict[str, Sequence[Criterion]]] = {
    Season.Kind.EVENTS: (Criterion("events won", lambda line, _: line.events_won), _WINS, _HEAD_TO_HEAD),
    Season.Kind.FIXTURES: (
        _HEAD_TO_HEAD,
        _WINS,
        Criterion("game difference", lambda line, _: line.game_difference),
    ),
}


def ranked(season: Season, lines: Sequence[Line]) -> list[Line]:
    """Those whom nothing separates share a rank, in an order drawn by lot, which seeds a final."""
    drawn = sorted(lines, key=lambda line: derive(season.code, "lot", line.contender.pk))
    table: list[Line] = []
    for behind_on, level in _separated(drawn, (*_FIRST, *TIEBREAKS[season.kind]), "") if drawn else ():
        level[0].behind_on = behind_on
        for line in level:
            line.rank, line.is_level = len(table) + 1, len(level) > 1
        table += level
    return table


def _separated(
    level: list[Line], criteria: Sequence[Criterion], behind_on: str
) -> Iterator[tuple[str, list[Line]]]:
    if len(level) == 1 or not criteria:
        yield behind_on, level
        return
    for place, group in enumerate(_split(level, criteria[0])):
        yield from _separated(group, criteria[1:], criteria[0].name if place else behind_on)


def _split(level: list[Line], criterion: Criterion) -> Iterator[list[Line]]:
    """The best group first. Each keeps the order that it had."""
    rivals = {line.contender.pk for line in level}
    figures = [(criterion.figure(line, rivals), line) for line in level]
    for least in sorted({figure for figure, _ in figures}, reverse=True):
        above = [line for figure, line in figures if figure >= least]
        rest = [(figure, line) for figure, line in figures if figure < least]
        below = [line for _, line in rest]
        if not criterion.needs_meeting or all(line.has_met(below) for line in above):
            yield above
            figures = rest
