"""Which settings an event has, which of them go together, and when each can still change."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import cache
from typing import Any, Final
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from decks.formats.models import Format
from foundation.errors import Refused
from tournaments.events.models import Event, Seat

GROUPS: Final = {
    "The event": ("name", "format", "date", "start", "time_zone", "about", "repeats_weekly"),
    "Entry": (
        *("cap", "missed_rounds", "deck_deadline"),
        *("takes_sign_ups", "takes_guests", "needs_check_in", "needs_decks", "needs_automation"),
    ),
    "Rounds": (
        *("structure", "planned_rounds", "best_of", "minutes"),
        *("at_time", "tiebreaks", "floor", "needs_confirming"),
    ),
    "The cut": ("cut", "cut_size", "cut_best_of"),
    "Teams": ("teams", "team_size", "substitutes", "hands"),
    "The engine": ("played", "online_minutes", "online_days", "overdue", "engine_decides"),
}
SETTINGS: Final = [name for group in GROUPS.values() for name in group]

YEARS: Final = range(1900, 3000)  # near the calendar's ends, another zone's time or next week may not exist
OF_PAIRING: Final = {"tiebreaks", "floor", "cut", "cut_size"}  # those that can change under a preview


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() | {"UTC"})


def require_time_zone(name: str) -> None:
    if name not in time_zones():
        raise Refused(f"“{name}” is not a time zone. Give one such as Europe/London.")


def settle(event: Event) -> None:
    """Fill in the settings that follow from others, and refuse those that cannot go together."""
    try:
        event.clean_fields(exclude=["organisation"])
    except ValidationError as error:
        raise Refused(
            " ".join(f"{_label(f)}: {' '.join(m)}" for f, m in error.message_dict.items())
        ) from None
    require_time_zone(event.time_zone)
    for name in ("date", "deck_deadline"):
        if (day := getattr(event, name)) and day.year not in YEARS:
            raise Refused(f"{_label(name)}: the year is from {YEARS[0]} to {YEARS[-1]}.")
    if not re.fullmatch(r"[0-9]+/[1-9][0-9]*|[0-9]*\.?[0-9]+", event.floor) or Fraction(event.floor) > 1:
        raise Refused("The least win rate is from 0 to 1, such as 1/3 or 0.33.")
    if event.structure == Event.Structure.CUT_ONLY and not event.has_cut:
        event.cut = Event.Cut.SINGLE
    event.needs_automation |= event.played != Event.Played.TABLES or event.overdue == Event.Overdue.SIMULATE
    if event.needs_automation and not event.format.rule_set:
        raise Refused(f"The engine does not play {event.format}, so no deck of it is automated.")
    event.needs_decks |= event.needs_automation
    _settle_teams(event)


def _settle_teams(event: Event) -> None:
    partners = event.format.rules.partners
    if partners > 1:
        event.teams, event.team_size, event.substitutes = Event.Teams.TAG, partners, 0
    elif event.teams == Event.Teams.TAG:
        suitable = ", ".join(each.name for each in Format.objects.all() if each.rules.partners > 1)
        raise Refused(f"{event.format} is one against one. A Tag Fight needs such a format as: {suitable}.")
    elif event.teams == Event.Teams.SOLO:
        event.team_size, event.substitutes = 1, 0
    elif event.team_size == 1:
        raise Refused("Teams that play seat against seat have two or three seats.")


def locked(event: Event) -> dict[str, str]:
    """The settings that can no longer change, and since what."""
    stages: list[tuple[tuple[str, ...], QuerySet[Any], str]] = [
        (("teams", "team_size", "substitutes"), event.entries.all(), "somebody has entered"),
        (("format",), Seat.objects.filter(entry__event=event).exclude(revision=None), "a deck is registered"),
        (("structure", "best_of", "engine_decides"), event.rounds.all(), "a round is paired"),
        (("cut", "cut_size", "cut_best_of"), event.rounds.filter(is_cut=True), "the cut has begun"),
    ]
    return {name: since for names, rows, since in stages if rows.exists() for name in names}


def require_changeable(event: Event, changed: Collection[str]) -> None:
    for name, since in locked(event).items():
        if name in changed:
            raise Refused(f"“{_label(name)}” cannot change once {since}.")


def _label(name: str) -> str:
    label = str(Event._meta.get_field(name).verbose_name)  # type: ignore[union-attr]
    return label[0].upper() + label[1:]
