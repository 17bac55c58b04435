"""The geometry of charts, in percentages, so that one fits any width while its text keeps its size."""

from collections.abc import Sequence
from itertools import count, pairwise
from math import ceil, floor
from typing import Final, NamedTuple

from django.utils.formats import date_format

from tournaments.leagues.ladders import Rung
from tournaments.leagues.ranking import Line
from tournaments.leagues.tables import Table
from tournaments.swiss.ratings import NEWCOMER

MOST_SERIES: Final = 8
MOST_BARS: Final = 16
MOST_RATINGS: Final = 100
_MOST_LABELS: Final = 6


class Point(NamedTuple):
    x: float
    y: float
    title: str


class Series(NamedTuple):
    name: str
    points: list[Point]

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))


class Tick(NamedTuple):
    at: float
    label: str


class Plot(NamedTuple):
    title: str
    summary: str  # for those who cannot see it
    series: list[Series]
    across: list[Tick]
    up: list[Tick]


class Share(NamedTuple):
    kind: str
    x: float
    width: float
    points: int


def plot(
    title: str, labels: Sequence[str], figures: dict[str, list[int]], *, is_rank: bool = False, start: int = 0
) -> Plot:
    """`figures` has one for each label, by series. The scale takes in `start`. Ranks run downwards."""
    values = [start, *(value for own in figures.values() for value in own)]
    marks = _marks(min(values), max(values))
    if is_rank:
        marks = sorted({1, *marks} - {0})

    def x(place: int) -> float:
        return round(100 * place / (len(labels) - 1), 2) if len(labels) > 1 else 50

    def y(value: int) -> float:
        share = 100 * (value - marks[0]) / max(1, marks[-1] - marks[0])
        return round(share if is_rank else 100 - share, 2)

    series = [
        Series(name, [Point(x(n), y(value), f"{name}, {labels[n]}: {value}") for n, value in enumerate(own)])
        for name, own in figures.items()
    ]
    summary = "; ".join(f"{name} from {own[0]} to {own[-1]}" for name, own in figures.items())
    shown = range(len(labels) - 1, -1, -ceil(len(labels) / _MOST_LABELS))
    across = [Tick(x(n), labels[n]) for n in reversed(shown)]
    return Plot(title, summary, series, across, [Tick(y(mark), str(mark)) for mark in marks])


def _marks(least: int, most: int) -> list[int]:
    """A few round numbers that span the two."""
    steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    step = next(step for step in steps if most - least <= 6 * step)
    low = floor(least / step)
    return [step * n for n in range(low, max(ceil(most / step), low + 1) + 1)]


def season_plots(table: Table, leaders: Sequence[Line]) -> list[Plot]:
    stages = table.stages[: table.stages_played]
    if not (stages and leaders):
        return []
    labels = [
        f"R{number}" if table.season.has_fixtures else date_format(stage.date, "j M")
        for number, stage in enumerate(stages, 1)
    ]
    history = [{line.contender: line for line in table.after(n + 1)} for n in range(len(stages))]
    lines = {each.contender.name: [then[each.contender] for then in history] for each in leaders}
    points = {name: [0, *(line.points for line in own)] for name, own in lines.items()}
    ranks = {name: [line.rank for line in own] for name, own in lines.items()}
    return [
        plot("Points over time", ["Start", *labels], points),
        plot("Place in the table", labels, ranks, is_rank=True, start=1),
    ]


def turnout(table: Table) -> list[tuple[str, int]]:
    """How many played at each stage."""
    attended = [each.stage for line in table.lines for each in line.outings if each.has_attended]
    return [
        (stage.title if table.season.has_fixtures else date_format(stage.date, "j M"), attended.count(n))
        for n, stage in enumerate(table.stages[: table.stages_played])
    ]


def point_sources(table: Table) -> list[tuple[Line, list[Share]]]:
    """The leaders' bars, as parts of the longest. Points that were taken away are drawn too."""
    parts = [
        {
            "placing": sum(each.for_placing for each in line.counted),
            "matches": sum(each.for_matches for each in line.counted),
            "attendance": sum(each.for_attendance for each in line.counted),
            "adjustments": line.adjusted,
        }
        for line in table.lines[:MOST_BARS]
    ]
    longest = max([1, *(sum(max(0, points) for points in own.values()) for own in parts)])
    return [(line, _shares(own, 100 / longest)) for line, own in zip(table.lines, parts, strict=False)]


def _shares(parts: dict[str, int], scale: float) -> list[Share]:
    shares, end = [], 0
    for kind, points in parts.items():
        low, high = sorted((end, max(0, end + points)))
        if points:
            shares.append(Share(kind, round(low * scale, 2), round((high - low) * scale, 2), points))
        end += points
    return shares


def rating_plot(title: str, rung: Rung) -> Plot:
    """After each day of play."""
    days = {meeting.date: round(rating.value) for meeting, rating in rung.history}
    labels = ["Start", *(date_format(day, "j M") for day in days)][-MOST_RATINGS:]
    values = [round(NEWCOMER.value), *days.values()][-MOST_RATINGS:]
    return plot(title, labels, {rung.contender.name: values}, start=values[0])
