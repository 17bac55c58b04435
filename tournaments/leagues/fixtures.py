"""A fixture league is a round-robin event for each division, with every round paired at once."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Final

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from foundation.accounts.actors import Actor
from foundation.errors import Refused
from foundation.locks import lock_row
from foundation.wording import counted
from tournaments.events import rounds, stages
from tournaments.events.attendance import fill_free_places
from tournaments.events.entrants import Entrant
from tournaments.events.entries import add_entrants, require_unseated
from tournaments.events.limits import MAX_ROUND_ROBIN
from tournaments.events.log import log as log_in_event
from tournaments.events.models import Entry, Event, Player, Round, Team
from tournaments.events.names import key_of
from tournaments.events.results import apply_waiting
from tournaments.events.services import change_event, create_event, delete_event
from tournaments.events.settings import locked
from tournaments.leagues import contenders, legs
from tournaments.leagues.changing import lock_open, log
from tournaments.leagues.models import Division, Leg, Season

MAX_DAYS_A_ROUND: Final = 90
MAX_YEARS_AHEAD: Final = 20


def events_of(season: Season) -> QuerySet[Event]:
    return Event.objects.filter(legs__season=season, legs__part=Leg.Part.FIXTURES).order_by(
        "legs__division_id"
    )


def rounds_of(season: Season) -> QuerySet[Round]:
    return Round.objects.filter(event__in=events_of(season), is_cut=False, is_preview=False)


def event_name(division: Division, suffix: str = "") -> str:
    season = division.season
    name = f"{season}, {division}" if season.divisions.count() > 1 else season.name
    return name[: 80 - len(suffix)].strip() + suffix


def event_of(division: Division, by: Actor) -> Event:
    """Of a locked season. It is made afresh if it was deleted before it began."""
    if event := division.fixtures:
        return event
    season = division.season
    event = create_event(
        name=event_name(division),
        format=season.format,
        date=timezone.localdate(timezone=season.zone),
        organisation=season.organisation,
        preset="round-robin",
        entrants=(),
        best_of=season.best_of,
        missed_rounds=Event.Missed.NOTHING,
        played=_played(season, Event.Played.TABLES),
        overdue=_overdue(season),
        by=by,
        **legs.inherited(season),
    )
    season.legs.create(event=event, part=Leg.Part.FIXTURES, division=division)
    return event


def _played(season: Season, so_far: str) -> str:
    if season.venue == Season.Venue.ONLINE:
        return Event.Played.ONLINE
    return Event.Played.TABLES if so_far == Event.Played.ONLINE else so_far


def _overdue(season: Season) -> str:
    return Event.Overdue.SIMULATE if season.unplayed == Season.Unplayed.SIMULATED else Event.Overdue.WAIT


def keep_in_step(season: Season, by: Actor) -> None:
    """Hand the season's settings down to its divisions' events."""
    for division in season.divisions.all():
        if event := division.fixtures:
            wanted = {"name": event_name(division), "format": season.format, "best_of": season.best_of}
            wanted |= {"played": _played(season, event.played), "overdue": _overdue(season)}
            changed = {k: v for k, v in (wanted | legs.inherited(season)).items() if getattr(event, k) != v}
            if changed := {k: v for k, v in changed.items() if k not in locked(event)}:
                change_event(event=event, by=by, **changed)


def discard_if_empty(division: Division, by: Actor) -> bool:
    """Says whether the division is now without fixtures."""
    if event := division.fixtures:
        lock_row(event)
        if event.entries.exists():
            return False
        delete_event(event=event, by=by)
    return True


def enrol(division: Division, entrants: Mapping[str, Entrant], by: Actor) -> None:
    """By name, into a locked season. A team that is named without its players brings its latest."""
    season, event = division.season, event_of(division, by)
    events = list(events_of(season).order_by("pk"))
    for each in events:
        lock_row(each)
    event = events[events.index(event)]
    entered = {key_of(entry.name): entry for each in events for entry in each.entries.all()}
    known = contenders.for_names(season, entrants)
    bare, whole = [], []
    for name, entrant in entrants.items():
        if entry := entered.get(known[name].key):
            _move(entry, event, by)
        elif season.is_for_teams and not entrant.team and len(entrant.players) == 1:
            bare.append(name)
        else:
            whole.append(entrant)
    if whole:
        add_entrants(event=event, entrants=whole, by=by)
    if bare and event.state != Event.State.OPEN:
        raise Refused(f"The fixtures have begun, so give the team's players too: “{bare[0]}: Ann, Bob”.")
    contenders.enter(event, dict.fromkeys(known[name] for name in bare), by)


def _move(entry: Entry, to: Event, by: Actor) -> None:
    """The entry keeps its players' decks and private links."""
    if entry.event == to:
        return
    if {entry.event.state, to.state} != {Event.State.OPEN}:
        raise Refused(f"{entry} is in {entry.event}, and cannot move once fixtures are paired.")
    require_unseated(to, [seat.player for seat in entry.seats.all()])
    if to.entries.filter(name=entry.name).exists():
        raise Refused(f"{entry} has entered both {entry.event} and {to}. Withdraw one entry.")
    log_in_event(by, entry.event, "moved", f"{entry} to {to}")
    log_in_event(by, to, "entered", f"{entry}, from {entry.event}")
    left, entry.event, entry.fixed_table = entry.event, to, None
    entry.save(update_fields=["event", "fixed_table"])
    for event in (left, to):
        fill_free_places(event, by)


def require_ahead(due: datetime.datetime) -> None:
    now = timezone.now()
    if not now.year - 1 <= due.year <= now.year + MAX_YEARS_AHEAD or due <= now:
        raise Refused(
            f"A deadline must be in the next {MAX_YEARS_AHEAD} years, and {due.date()} {due:%H:%M} is not."
        )


@transaction.atomic
def pair_fixtures(
    *, season: Season, first_due: datetime.datetime, days: int = 7, confirmed: bool = False, by: Actor
) -> None:
    """Every division that has not begun, or none. A deadline keeps its hour when the clocks change."""
    lock_open(season, by)
    if not season.has_fixtures:
        raise Refused("Only a fixture league has fixtures.")
    if not 1 <= days <= MAX_DAYS_A_ROUND:
        raise Refused(f"A round lasts from 1 to {MAX_DAYS_A_ROUND} days.")
    require_ahead(first_due)
    events = [event_of(division, by) for division in season.divisions.all()]
    for event in events:
        lock_row(event)
    waiting = [event for event in events if lacks_fixtures(event)]
    if not waiting:
        raise Refused("The fixtures are already paired.")
    _require_one_division_each(season)
    first = first_due.astimezone(season.zone)
    dues = [first + datetime.timedelta(days=days * n) for n in range(MAX_ROUND_ROBIN)]
    for event in waiting:
        try:
            if event.state == Event.State.OPEN:
                paired = rounds.pair_fixtures(event=event, dues=dues, confirmed=confirmed, by=by)
            else:
                paired = _pair_the_rest(event, dues, by)
        except Refused as refusal:
            refusal.args = (f"{event}: {refusal}",)
            raise
        log(by, season, "paired", f"{counted(len(paired), 'round')} of {event}")


def lacks_fixtures(event: Event) -> bool:
    if event.state == Event.State.RUNNING and event.structure == Event.Structure.ROUND_ROBIN:
        has_cut_begun = event.rounds.filter(is_cut=True).exists()
        return not has_cut_begun and event.rounds.exclude(due=None).count() < stages.rotation_length(event)
    return event.state == Event.State.OPEN


def _pair_the_rest(event: Event, dues: Sequence[datetime.datetime], by: Actor) -> list[Round]:
    """After rounds were paired one by one on the event's own page, or undone there."""
    if event.rounds.filter(is_preview=True).exists():
        raise Refused("A round is still a preview. Publish it or undo it first.")
    for number in range(event.rounds.count() + 1, stages.rotation_length(event) + 1):
        round_ = event.rounds.create(number=number)
        stages.fill(round_)
        apply_waiting(event, round_.matches.all(), by)
    undated = list(event.rounds.filter(due=None))
    for round_, due in zip(undated, dues, strict=False):
        round_.due = due
    Round.objects.bulk_update(undated, ["due"])
    log_in_event(by, event, "paired", f"{counted(len(undated), 'round')} of fixtures")
    return undated


def _require_one_division_each(season: Season) -> None:
    entries = Entry.objects.filter(event__in=events_of(season)).playing()
    players = Player.objects.filter(seats__entry__in=entries).annotate(times=Count("seats"))
    teams = Team.objects.filter(entries__in=entries).annotate(times=Count("entries"))
    if twice := teams.filter(times__gt=1).first() or players.filter(times__gt=1).first():
        raise Refused(f"{twice} has entered two divisions. Withdraw one entry.")
