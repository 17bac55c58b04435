"""Points that the staff give or take by hand."""

from django.db import transaction
from django.utils import timezone

from foundation.accounts.actors import Actor
from foundation.errors import Refused
from foundation.locks import lock_row
from tournaments.events.limits import MAX_NOTE_LENGTH
from tournaments.events.roster import lock_roster
from tournaments.leagues import contenders, fixtures
from tournaments.leagues.changing import lock_open, log
from tournaments.leagues.models import MAX_POINTS, Adjustment, Season


@transaction.atomic
def adjust(*, season: Season, name: str, points: int, reason: str, by: Actor) -> Adjustment:
    """`name` is on the roster. The reason is public."""
    lock_open(season, by)
    lock_roster(season.organisation)
    contender, reason = contenders.named(season.roster, name), " ".join(reason.split())
    if not 0 < abs(points) <= MAX_POINTS:
        raise Refused(f"An adjustment gives or takes from 1 to {MAX_POINTS} points.")
    if not 0 < len(reason) <= MAX_NOTE_LENGTH:
        raise Refused(f"Give the reason, in at most {MAX_NOTE_LENGTH} characters.")
    entries = contenders.entries_of(contender).ranked().filter(event__in=fixtures.events_of(season))
    if season.has_fixtures and not entries.exists():
        raise Refused(f"{contender} plays in no division of {season}.")
    today = timezone.localdate(timezone=season.zone)
    adjustment = season.adjustments.create(
        points=points, reason=reason, date=today, **{season.noun: contender}
    )
    log(by, season, "adjusted the points by", adjustment)
    return adjustment


@transaction.atomic
def withdraw_adjustment(*, adjustment: Adjustment, by: Actor) -> None:
    lock_open(adjustment.season, by)
    lock_row(adjustment)
    log(by, adjustment.season, "withdrew the adjustment of", adjustment)
    adjustment.delete()
