"""The next season, with promotion and relegation."""

from itertools import pairwise

from django.db import transaction

from foundation.accounts.actors import Actor
from foundation.errors import Refused
from tournaments.events.entrants import Entrant
from tournaments.leagues import divisions
from tournaments.leagues.changing import lock_season, log
from tournaments.leagues.models import Season
from tournaments.leagues.seasons import SETTINGS, create_season
from tournaments.leagues.tables import Table, tables_of


@transaction.atomic
def follow_season(*, season: Season, name: str, swaps: int = 0, by: Actor) -> Season:
    """It has the same rules and divisions. `swaps` go up from each, and as many come down to it."""
    lock_season(season, by)
    tables = tables_of(season)
    fields = _fields(tables, swaps)
    chosen = {each: getattr(season, each) for each in SETTINGS}
    chosen.update(name=name, ends=None)
    following = create_season(organisation=season.organisation, kind=season.kind, by=by, **chosen)
    divisions.rename_division(division=following.divisions.get(), name=tables[0].division.name, by=by)
    for table in tables[1:]:
        divisions.add_division(season=following, name=table.division.name, by=by)
    # A season of events puts everybody in its last division by itself.
    placed = fields if season.has_fixtures else fields[:-1]
    for division, names in zip(following.divisions.all(), placed, strict=False):
        if names:
            divisions.place(division=division, entrants=[Entrant((each,)) for each in names], by=by)
    log(by, season, "started the next season,", following)
    return following


def _fields(tables: list[Table], swaps: int) -> list[list[str]]:
    """Those who have left are not brought along."""
    fields = [[line.contender.name for line in table.lines if not line.has_left] for table in tables]
    for place, (table, names) in enumerate(zip(tables, fields, strict=True)):
        neighbours = (place > 0) + (place < len(tables) - 1)
        if not 0 <= swaps * neighbours <= len(names):
            raise Refused(
                f"{table.division} has {len(names)}, so {swaps} cannot change places with the next."
            )
    for higher, lower in pairwise(fields) if swaps else ():
        higher[-swaps:], lower[:swaps] = lower[:swaps], higher[-swaps:]
    return fields
