"""A season's table as a spreadsheet."""

from collections.abc import Iterator

from foundation.files.delimited import as_csv
from tournaments.leagues.models import Season
from tournaments.leagues.tables import Table, tables_of


def table_csv(season: Season) -> str:
    """A row's results, less `dropped` and plus `adjustment`, add up to its points."""
    tables = tables_of(season)
    marks = ["simulated"] if any(table.has_simulated for table in tables) else []
    stages = max((table.stages for table in tables), key=len)
    header = [
        *("division", "rank", season.noun, "points", "played", "won", "lost", "drawn"),
        *("dropped", "adjustment", "reasons"),
        *(stage.title if season.has_fixtures else f"{stage.title} ({stage.date})" for stage in stages),
        *marks,
    ]
    return as_csv([header, *(row for table in tables for row in _rows(table, len(stages), bool(marks)))])


def _rows(table: Table, stages: int, is_marked: bool) -> Iterator[list[object]]:
    for line in table.lines:
        points = {each.stage: each.points for each in line.outings}
        yield [
            *(table.division.name, line.rank, line.contender.name, line.points, line.attended, *line.record),
            sum(points[stage] for stage in line.dropped),
            line.adjusted,
            "; ".join(f"{each.reason} ({each.points:+})" for each in line.adjustments),
            *map(points.get, range(stages)),
            *([line.simulated] if is_marked else []),
        ]
