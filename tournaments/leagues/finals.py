"""A division's final, seeded from its table. It names the champion, and earns no points."""

import datetime
from collections.abc import Collection
from typing import Final

from django.db import models, transaction

from foundation.accounts.actors import Actor
from foundation.errors import Refused
from foundation.locks import lock_row, require_unchanged
from foundation.wording import some_of
from tournaments.events.attendance import admit, drop
from tournaments.events.limits import MAX_CUT
from tournaments.events.models import Entry, Event
from tournaments.events.services import change_event, create_event
from tournaments.leagues import contenders, fixtures, legs
from tournaments.leagues.changing import lock_division, log
from tournaments.leagues.models import Contender, Division, Leg
from tournaments.leagues.tables import Table, table_of


class Shape(models.TextChoices):
    SINGLE = "single", "Single elimination"
    DOUBLE = "double", "Double elimination"
    SWISS = "swiss", "Swiss"


_SETTINGS: Final[dict[str, dict[str, object]]] = {
    Shape.SINGLE: {"structure": Event.Structure.CUT_ONLY, "cut": Event.Cut.SINGLE},
    Shape.DOUBLE: {"structure": Event.Structure.CUT_ONLY, "cut": Event.Cut.DOUBLE},
    Shape.SWISS: {"structure": Event.Structure.SWISS, "cut": Event.Cut.NONE},
}


def eligible(table: Table) -> list[Contender]:
    """In the order of the table: all who have played in the season, and have not left it."""
    return [line.contender for line in table.lines if not line.has_left and line.showings]


def _open_leg(table: Table) -> Leg | None:
    """Of a final that can still be seeded again."""
    return table.division.final_leg if table.final and table.final.state == Event.State.OPEN else None


def is_out_of_step(table: Table) -> bool:
    """Whether the table would now seed the final otherwise."""
    if (leg := _open_leg(table)) is None:
        return False
    field = [each.pk for each in eligible(table) if each.pk not in leg.absent]
    return field[: len(leg.seeded)] != list(leg.seeded)


def withdrawn(table: Table) -> list[Contender]:
    """Those who were seeded, and have left the final before it began."""
    if (leg := _open_leg(table)) is None:
        return []
    behind = contenders.behind_entries(leg.event)
    gone = set(leg.seeded) - {behind[entry.pk] for entry in leg.event.entries.playing()}
    return [line.contender for line in table.lines if line.contender.pk in gone]


def as_seeded(division: Division) -> object:
    chosen = ("seeded", "absent", "event__date", "event__structure", "event__cut", "event__best_of")
    return division.legs.filter(part=Leg.Part.FINAL).values_list(*chosen).first()


@transaction.atomic
def seed_final(
    *,
    division: Division,
    size: int,
    date: datetime.date,
    shape: str = Shape.SINGLE,
    best_of: int = 1,
    without: Collection[str] = (),
    seen: str = "",
    by: Actor,
) -> Event:
    """`without` names those who cannot come, and the next move up.

    Until the final begins it can be seeded again, and whoever stays in it keeps their deck and link.
    """
    season = lock_division(division, by)
    require_unchanged(as_seeded(division), seen)
    absent = [contenders.named(season.roster, name).pk for name in without]
    field = [each for each in eligible(table_of(division)) if each.pk not in absent]
    if len(field) < 2:
        raise Refused(f"A final needs two {season.noun}s with results in the table.")
    if not 2 <= size <= min(len(field), MAX_CUT):
        raise Refused(f"This final can have from 2 to {min(len(field), MAX_CUT)} {season.noun}s.")
    final = _final_of(division, date, _SETTINGS[shape] | {"best_of": best_of, "cut_best_of": best_of}, by)
    _fill(final, field[:size], by)
    division.legs.filter(part=Leg.Part.FINAL).update(absent=absent, seeded=[each.pk for each in field[:size]])
    log(by, season, "seeded", f"{final}: {some_of([each.name for each in field[:size]], most=64)}")
    return final


def _final_of(division: Division, date: datetime.date, chosen: dict[str, object], by: Actor) -> Event:
    season = division.season
    if final := division.final:
        lock_row(final)
        if final.state != Event.State.OPEN:
            raise Refused(f"{final} has begun. Undo its rounds to seed it again.")
        change_event(event=final, by=by, date=date, **chosen)
        return final
    final = create_event(
        name=fixtures.event_name(division, ": the final"),
        format=season.format,
        date=date,
        organisation=season.organisation,
        preset="tag" if season.is_for_teams else "shop",
        entrants=(),
        takes_sign_ups=False,
        by=by,
        **legs.inherited(season) | chosen,
    )
    season.legs.create(event=final, part=Leg.Part.FINAL, division=division)
    return final


def _fill(final: Event, field: list[Contender], by: Actor) -> None:
    seeding = {each.pk: number for number, each in enumerate(field, 1)}
    behind = contenders.behind_entries(final)
    for entry in final.entries.all():
        if behind[entry.pk] not in seeding:
            drop(entry=entry, by=by)
        elif not entry.is_playing:
            admit(entry=entry, by=by)
    contenders.enter(final, [each for each in field if each.pk not in behind.values()], by)
    behind, entries = contenders.behind_entries(final), list(final.entries.all())
    for entry in entries:
        entry.seeding = seeding.get(behind[entry.pk])
    Entry.objects.bulk_update(entries, ["seeding"])
