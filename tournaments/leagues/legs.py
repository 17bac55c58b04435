"""The events that count for a season."""

import datetime
import re
from typing import Final

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from foundation.accounts.actors import SYSTEM, Actor
from foundation.errors import Refused
from foundation.files.text import Source
from foundation.locks import lock_row
from tournaments.events import hooks, importing
from tournaments.events.models import Event, Match
from tournaments.events.services import create_event, settings_of
from tournaments.leagues.changing import lock_open, log
from tournaments.leagues.models import MAX_LEGS, MAX_WEIGHT, Leg, Season

_NUMBERED: Final = re.compile(r"(?P<series>.+), event (?P<number>[0-9]{1,3})")


def counted_legs(season: Season) -> QuerySet[Leg]:
    return season.legs.filter(part=Leg.Part.COUNTED).select_related("event__format")


def unfinished_legs(season: Season) -> QuerySet[Leg]:
    """Those that have begun and do not count yet. In a closed season, all that have been reopened."""
    legs = season.legs.filter(event__teams=season.teams).exclude(event__state=Event.State.FINISHED)
    if season.is_closed:
        return legs.exclude(part=Leg.Part.FINAL).select_related("event")
    begun = legs.filter(part=Leg.Part.COUNTED, event__rounds__is_preview=False)
    return begun.distinct().select_related("event")


def attachable(season: Season) -> QuerySet[Event]:
    return season.organisation.events.filter(teams=season.teams).exclude(legs__season=season)


def inherited(season: Season) -> dict[str, object]:
    """What every event that the season makes takes from it."""
    return {"teams": season.teams, "hands": season.hands, "time_zone": season.time_zone}


def next_name(season: Season) -> str:
    return _numbered(season.name, season)


def _numbered(series: str, season: Season) -> str:
    """No number is given twice, even after an earlier event has left the season."""
    names = list(counted_legs(season).values_list("event__name", flat=True))
    own = (found for found in map(_NUMBERED.fullmatch, names) if found and found["series"] == series)
    suffix = f", event {max([len(names), *(int(found['number']) for found in own)]) + 1}"
    return series[: 80 - len(suffix)] + suffix


def next_date(season: Season) -> datetime.date:
    """The next such weekday as that of the latest event, or else today."""
    today = timezone.localdate(timezone=season.zone)
    latest = counted_legs(season).filter(event__date__year__lte=today.year + 1).last()
    if latest is None:
        return today
    weeks_past = -((latest.event.date - today).days // 7)
    return latest.event.date + datetime.timedelta(weeks=max(1, weeks_past))


@transaction.atomic
def new_event(*, season: Season, name: str = "", date: datetime.date | None = None, by: Actor) -> Event:
    """It is set up like the season's latest event that was run here."""
    _lock_for_one_more(season, by)
    run_here = counted_legs(season).exclude(event__rounds__matches__why=Match.Why.IMPORTED)
    model = run_here.filter(event__teams=season.teams).last()
    chosen = (settings_of(model.event) if model else {}) | inherited(season)
    for own in ("name", "date", "format", "deck_deadline", "repeats_weekly"):
        chosen.pop(own, None)
    event = create_event(
        name=name or next_name(season),
        format=season.format,
        date=date or next_date(season),
        organisation=season.organisation,
        preset="tag" if season.is_for_teams else "shop",
        entrants=(),
        by=by,
        **chosen,
    )
    _add(season, event, by)
    return event


@transaction.atomic
def import_event(*, season: Season, source: Source, name: str = "", date: datetime.date, by: Actor) -> Event:
    _lock_for_one_more(season, by)
    event = importing.import_event(
        source=source,
        name=name or next_name(season),
        format=season.format,
        date=date,
        organisation=season.organisation,
        by=by,
        **inherited(season),
    )
    _add(season, event, by)
    return event


@transaction.atomic
def attach_event(*, season: Season, event: Event, weight: int = 1, by: Actor) -> None:
    """An event may count for several seasons, such as the month's and the year's."""
    _lock_for_one_more(season, by)
    if event.organisation_id != season.organisation_id:
        raise Refused(f"{event} is not an event of {season.organisation}. Import its results file instead.")
    if event.teams != season.teams:
        kind = "Tag Fight" if season.is_for_teams else "one-against-one"
        raise Refused(f"{season} counts {kind} events, and {event} is not one.")
    if season.legs.filter(event=event).exists():
        raise Refused(f"{event} is already in {season}.")
    _add(season, event, by)
    if weight != 1:
        set_weight(leg=season.legs.get(event=event), weight=weight, by=by)


def _lock_for_one_more(season: Season, by: Actor) -> None:
    lock_open(season, by)
    if season.has_fixtures:
        raise Refused("A fixture league counts only its own fixtures.")
    if season.legs.count() >= MAX_LEGS:
        raise Refused(f"A season can have {MAX_LEGS} events.")


def _add(season: Season, event: Event, by: Actor) -> None:
    season.legs.create(event=event)
    log(by, season, "added", f"{event} ({event.date})")


@transaction.atomic
def set_weight(*, leg: Leg, weight: int, by: Actor) -> None:
    lock_open(leg.season, by)
    lock_row(leg)
    if leg.part != Leg.Part.COUNTED or not 1 <= weight <= MAX_WEIGHT:
        raise Refused(f"An event that counts for the table can count from 1 to {MAX_WEIGHT} times.")
    leg.weight = weight
    leg.save(update_fields=["weight"])
    log(by, leg.season, "set", f"the points of {leg.event} ({leg.event.date}) to ×{weight}")


@transaction.atomic
def detach_event(*, leg: Leg, by: Actor) -> None:
    """The event and its results stay."""
    lock_open(leg.season, by)
    lock_row(leg)
    if leg.part == Leg.Part.FIXTURES:
        raise Refused("These are a division's fixtures. Remove the division instead.")
    log(by, leg.season, "took out", f"{leg.event} ({leg.event.date})")
    leg.delete()


def lock_seasons_of(event: Event) -> list[Season]:
    own = Season.objects.filter(legs__event=event, legs__part=Leg.Part.COUNTED).order_by("pk")
    return list(own.select_for_update(of=["self"], no_key=True))


def join_the_same_seasons(event: Event, following: Event) -> None:
    joined = [season for season in lock_seasons_of(event) if _takes(season, following)]
    if joined and (found := _NUMBERED.fullmatch(event.name)):
        series = found["series"]
        season = max(joined, key=lambda each: each.name == series)
        # Events know an earlier copy by its name, which a numbered one no longer shares.
        twins = counted_legs(season).filter(
            event__date=following.date,
            event__format=event.format,
            event__name__startswith=f"{series}, event ",
        )
        if not event.repeats_weekly and (twin := twins.first()):
            raise Refused(f"{season} already has {twin.event} on {following.date}.")
        following.name = _numbered(series, season)
        following.save(update_fields=["name"])
    for season in joined:
        _add(season, following, SYSTEM)


def _takes(season: Season, event: Event) -> bool:
    is_over = season.is_closed or season.legs.filter(part=Leg.Part.FINAL).exists()
    return not is_over and event.date <= (season.ends or event.date) and season.legs.count() < MAX_LEGS


hooks.BEFORE_REPEAT.append(lock_seasons_of)
hooks.AFTER_REPEAT.append(join_the_same_seasons)
