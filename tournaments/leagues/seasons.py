"""A season as a whole."""

from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import capfirst

from decks.formats.models import Format
from foundation.accounts.actors import Actor
from foundation.errors import Refused
from foundation.locks import require_unchanged
from foundation.wording import some_of
from tournaments.events.access import require_role
from tournaments.events.holds import holds_on, pass_over
from tournaments.events.models import Event, Organisation, Role
from tournaments.events.organisations import own_organisation
from tournaments.events.services import finish_event
from tournaments.events.settings import require_time_zone
from tournaments.leagues import divisions, fixtures
from tournaments.leagues.changing import lock_open, lock_season, log
from tournaments.leagues.models import MAX_PLACINGS, MAX_POINTS, Leg, Season

SETTINGS: Final = (
    *("name", "about", "format", "hands", "time_zone", "ends"),
    *("placing_points", "win_points", "draw_points", "attendance_points", "best_results"),
    *("best_of", "venue", "unplayed"),
)


@transaction.atomic
def create_season(
    *,
    name: str,
    format: Format,
    organisation: Organisation | str = "",
    kind: str = Season.Kind.EVENTS,
    by: Actor,
    **chosen: object,
) -> Season:
    """A name as `organisation` means the user's own of that name, or a new one."""
    host = own_organisation(organisation, by) if isinstance(organisation, str) else organisation
    require_role(by, host, Role.ORGANISER)
    season = Season(organisation=host, kind=kind, is_for_teams=format.rules.partners > 1)
    _set(season, chosen | {"name": name, "format": format})
    season.save()
    log(by, season, "created", season)
    divisions.found(season, "Division 1", by)
    return season


def _set(season: Season, chosen: dict[str, object]) -> None:
    for name, value in chosen.items():
        if name not in SETTINGS:
            raise TypeError(f"A season has no setting {name}.")
        setattr(season, name, value)
    try:
        season.clean_fields(exclude=["organisation"])
    except ValidationError as error:
        faults = (f"{capfirst(_label(name))}: {' '.join(said)}" for name, said in error.message_dict.items())
        raise Refused(" ".join(faults)) from None
    require_time_zone(season.time_zone)
    if (season.format.rules.partners > 1) != season.is_for_teams:
        raise Refused(f"{season} is a league of {season.noun}s, and {season.format} is not for them.")
    if season.has_fixtures:
        season.placing_points = []
    if len(season.placing_points) > MAX_PLACINGS or not all(
        0 <= n <= MAX_POINTS for n in season.placing_points
    ):
        raise Refused(f"Points by placing are from 0 to {MAX_POINTS}, for at most {MAX_PLACINGS} places.")


def _shown(value: object) -> str:
    return "none" if value in (None, "", []) else str(value)


def _label(name: str) -> str:
    return next(str(field.verbose_name) for field in Season._meta.fields if field.name == name)


def as_edited(season: Season) -> object:
    return {name: season.serializable_value(name) for name in SETTINGS}


@transaction.atomic
def change_season(*, season: Season, seen: str = "", by: Actor, **chosen: object) -> None:
    """New points hold for the whole season, since the table is computed."""
    lock_open(season, by)
    require_unchanged(as_edited(season), seen)
    before = {name: getattr(season, name) for name in SETTINGS}
    _set(season, chosen)
    season.save()
    changes = [
        f"{_label(name)} from {_shown(was)} to {_shown(getattr(season, name))}"
        for name, was in before.items()
        if was != getattr(season, name)
    ]
    log(by, season, "changed", "; ".join(changes) or "nothing")
    fixtures.keep_in_step(season, by)


@transaction.atomic
def close_season(*, season: Season, override: str = "", by: Actor) -> None:
    """Fixtures are finished with it. Any other event must be over already."""
    lock_open(season, by)
    for leg in season.legs.filter(part=Leg.Part.FIXTURES, event__state=Event.State.RUNNING):
        try:
            finish_event(event=leg.event, override=override, by=by)
        except Refused as refusal:
            raise type(refusal)(f"{leg.event}: {refusal}") from None
    if left := [f"{leg.event} ({leg.event.date})" for leg in season.legs.exclude(event__state="finished")]:
        raise Refused(f"Not over yet: {some_of(left, most=5)}. Finish each, or take it out of the season.")
    for leg in season.legs.exclude(part=Leg.Part.FIXTURES).select_related("event"):
        pass_over(leg.event, holds_on(leg.event), step="close the season", override=override, by=by)
    season.is_closed = True
    season.save(update_fields=["is_closed"])
    log(by, season, "closed", season)


@transaction.atomic
def reopen_season(*, season: Season, by: Actor) -> None:
    lock_season(season, by)
    if not season.is_closed:
        raise Refused(f"{season} is not over.")
    season.is_closed = False
    season.save(update_fields=["is_closed"])
    log(by, season, "reopened", season)


@transaction.atomic
def delete_season(*, season: Season, by: Actor) -> None:
    """Its events and their results stay."""
    lock_season(season, by)
    for division in season.divisions.all():
        fixtures.discard_if_empty(division, by)
    log(by, season, "deleted", "; ".join(map(str, [season, *season.adjustments.all()])))
    season.delete()
