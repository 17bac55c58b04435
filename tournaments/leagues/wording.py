"""A season's rules in words."""

from collections.abc import Sequence
from itertools import groupby

from django.contrib.humanize.templatetags.humanize import ordinal

from foundation.wording import counted
from tournaments.leagues.models import Season
from tournaments.leagues.ranking import TIEBREAKS


def placing_bands(scale: Sequence[int]) -> list[tuple[int, int, int]]:
    """The first place, the last place and the points of each run of places that earn the same."""
    bands, last = [], 0
    for points, run in groupby(scale):
        first, last = last + 1, last + len(list(run))
        bands.append((first, last, points))
    return bands


def rules_of(season: Season) -> list[tuple[str, str]]:
    placings = ", ".join(
        f"{points} for {ordinal(first)}" + (f"–{ordinal(last)}" if last > first else "")
        for first, last, points in placing_bands(season.placing_points)
    )
    attendance = f"{counted(season.attendance_points, 'point')} for each "
    attendance += "fixture played" if season.has_fixtures else "event"
    rules = {
        "Placing": placings,
        "Matches": f"{season.win_points} for a win, {season.draw_points} for a draw",
        "Attendance": attendance if season.attendance_points else "",
        "Counted": f"The best {counted(season.best_results, 'result')}" if season.best_results else "",
        "Ties": "By " + ", then ".join(criterion.name for criterion in TIEBREAKS[season.kind]),
        "Hands": season.get_hands_display() if season.is_for_teams else "",
    }
    if season.has_fixtures:
        rules["Played"] = f"{season.get_venue_display()}, {season.get_best_of_display().lower()}"
        rules["Unplayed"] = f"{season.get_unplayed_display()}, once the deadline has passed"
    return [(name, rule) for name, rule in rules.items() if rule]
