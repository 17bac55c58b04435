"""Divisions, and who plays in which."""

from collections.abc import Sequence

from django.db import transaction

from foundation.accounts.actors import Actor
from foundation.errors import Refused
from foundation.locks import lock_row
from foundation.wording import some_of
from tournaments.events.entrants import Entrant
from tournaments.events.names import key_of, tidy
from tournaments.leagues import contenders, fixtures
from tournaments.leagues.changing import lock_division, lock_open, log
from tournaments.leagues.models import MAX_DIVISIONS, Division, Member, Season


@transaction.atomic
def add_division(*, season: Season, name: str, by: Actor) -> Division:
    """It comes below the others."""
    lock_open(season, by)
    if season.divisions.count() >= MAX_DIVISIONS:
        raise Refused(f"A season can have {MAX_DIVISIONS} divisions.")
    division = found(season, _free_name(season, name), by)
    log(by, season, "added the division", division)
    return division


def found(season: Season, name: str, by: Actor) -> Division:
    division = season.divisions.create(name=name)
    if season.has_fixtures:
        fixtures.event_of(division, by)
        fixtures.keep_in_step(season, by)
    return division


def _free_name(season: Season, name: str, renamed: Division | None = None) -> str:
    name = tidy(name)
    if len(name) > 40:
        raise Refused("A division's name can have 40 characters.")
    if any(key_of(each.name) == key_of(name) for each in season.divisions.all() if each != renamed):
        raise Refused(f"{season} already has a division named {name}.")
    return name


@transaction.atomic
def rename_division(*, division: Division, name: str, by: Actor) -> None:
    season = lock_division(division, by)
    was, division.name = division.name, _free_name(season, name, division)
    division.save(update_fields=["name"])
    log(by, season, "renamed", f"{was} to {division}")
    fixtures.keep_in_step(season, by)


@transaction.atomic
def remove_division(*, division: Division, by: Actor) -> None:
    """In a season of events, its players fall into the last division that is left."""
    season = lock_division(division, by)
    if season.divisions.count() == 1:
        raise Refused("A season needs one division.")
    if division.final:
        raise Refused(f"{division} has a final. Take that out of the season first.")
    if not fixtures.discard_if_empty(division, by):
        raise Refused(f"{division} has {season.noun}s. Move them to another division first.")
    log(by, season, "removed the division", division)
    division.delete()
    fixtures.keep_in_step(season, by)


@transaction.atomic
def place(*, division: Division, entrants: Sequence[Entrant], by: Actor) -> None:
    """Those who are in another division move, and new names join the roster."""
    season = lock_division(division, by)
    if not entrants:
        raise Refused("Give at least one name.")
    names = [each.team_name if season.is_for_teams else each.players[0] for each in entrants]
    if season.has_fixtures:
        fixtures.enrol(division, dict(zip(names, entrants, strict=True)), by)
    else:
        known = contenders.for_names(season, names)
        Member.objects.bulk_create(
            [Member(season=season, division=division, **{season.noun: each}) for each in set(known.values())],
            update_conflicts=True,
            unique_fields=["season", season.noun],
            update_fields=["division"],
        )
    log(by, season, "placed", f"{some_of(names, most=100)} in {division}")


@transaction.atomic
def unplace(*, member: Member, by: Actor) -> None:
    """With any results, they are then in the last division."""
    lock_open(member.season, by)
    lock_row(member)
    log(by, member.season, "took", f"{member.contender} out of {member.division}")
    member.delete()
