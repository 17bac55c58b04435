"""What happens to fixtures when their deadline passes or moves."""

import datetime
import logging

from django.db import transaction
from django.utils import timezone

from foundation.accounts.actors import SYSTEM, Actor
from foundation.errors import Refused
from foundation.locks import lock_row
from foundation.wording import counted
from tournaments.events import scores
from tournaments.events.holds import held_matches
from tournaments.events.hooks import IN_PLAY
from tournaments.events.log import log as log_in_event
from tournaments.events.models import Event, Match, Round, Score, Source
from tournaments.events.results import decide
from tournaments.events.seating import full_win
from tournaments.leagues.changing import lock_open, log
from tournaments.leagues.fixtures import events_of, require_ahead, rounds_of
from tournaments.leagues.models import Lapse, Leg, Season

logger = logging.getLogger(__name__)
_RULINGS: dict[str, Score] = {
    Season.Unplayed.DOUBLE_LOSS: scores.DOUBLE_LOSS,
    Season.Unplayed.DRAW: scores.DRAW,
}


def enforce_deadlines(now: datetime.datetime) -> None:
    overdue = Round.objects.filter(
        due__lte=now, lapse=None, event__state=Event.State.RUNNING, event__legs__part=Leg.Part.FIXTURES
    )
    for round_ in overdue.order_by("due", "pk"):
        try:
            _lapse(round_, now)
        except Refused as refusal:  # such as a round that has just been undone; the other leagues go on
            logger.warning("The deadline of round %s was not enforced: %s", round_.pk, refusal)


@transaction.atomic
def _lapse(round_: Round, now: datetime.datetime) -> None:
    season = Season.objects.filter(legs__event=round_.event_id, legs__part=Leg.Part.FIXTURES).first()
    if season is None:
        return
    for row in (season, round_.event, round_):
        lock_row(row)
    if round_.due is None or round_.due > now or Lapse.objects.filter(round=round_).exists():
        return
    lapse = Lapse.objects.create(round=round_)
    # A table that waits for a judge stays with the judges, and a game under way may be finished.
    busy = held_matches(round_.event).union(*(hook(round_.event) for hook in IN_PLAY))
    waiting = round_.matches.undecided().filter(calls=None).exclude(pk__in=busy)
    for match in waiting.select_related("a", "b"):
        said = {report.score for report in match.reports.filter(board=0)}
        if len(said) == 1:
            decide(match, said.pop(), Source.REPORTED, SYSTEM)
        elif not said and (ruling := _ruling(match, season)):
            decide(match, ruling, Source.RULED, SYSTEM)
            lapse.ruled.add(match)
    if ruled := lapse.ruled.count():
        log(SYSTEM, season, "ruled on", f"{counted(ruled, 'unplayed fixture')} of {round_.event}, {round_}")


def _ruling(match: Match, season: Season) -> Score | None:
    a, b = (full_win(match.round) * entry.is_playing for entry in match.entries)
    if a != b:
        return Score(a, b)
    if not a:
        return scores.DOUBLE_LOSS
    return None if match.event.overdue == Event.Overdue.SIMULATE else _RULINGS.get(season.unplayed)


@transaction.atomic
def move_deadline(
    *, season: Season, number: int, due: datetime.datetime, and_later: bool = False, by: Actor
) -> int:
    """Of that round in every division. Says how many fixtures that the rule had decided are open again."""
    lock_open(season, by)
    require_ahead(due)
    for event in events_of(season).order_by("pk"):
        lock_row(event)
    running = rounds_of(season).filter(event__state=Event.State.RUNNING).exclude(due=None)
    moved = list(running.filter(number=number))
    if not moved:
        raise Refused(f"No division is playing a round {number}.")
    due, reopened = due.astimezone(season.zone), 0
    for round_ in moved:
        # Times of one zone are subtracted and added on its wall clock.
        shift = due - _due(round_, season)
        later = running.filter(event=round_.event, number__gt=number) if and_later else running.none()
        for each in (round_, *later):
            reopened += _move(each, _due(each, season) + shift, by)
    what = f"the deadline of round {number} to {due:%Y-%m-%d %H:%M %Z}"
    log(by, season, "moved", what + (", and the later ones with it" if and_later else ""))
    return reopened


def _due(round_: Round, season: Season) -> datetime.datetime:
    assert round_.due
    return timezone.localtime(round_.due, season.zone)


def _move(round_: Round, due: datetime.datetime, by: Actor) -> int:
    require_ahead(due)
    round_.due = due
    round_.save(update_fields=["due"])
    log_in_event(by, round_.event, "moved", f"the deadline of {round_} to {due:%Y-%m-%d %H:%M %Z}")
    lapse = Lapse.objects.filter(round=round_).first()
    if lapse is None:
        return 0
    # What the staff or a penalty have decided since then stands.
    standing = lapse.ruled.filter(source=Source.RULED)
    reopened = [match for match in standing if not any(scores.forfeited(match, None))]
    for match in reopened:
        decide(match, None, Source.RULED, by)
    lapse.delete()
    return len(reopened)
