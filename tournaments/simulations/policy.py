"""The matches that the scheduler hands to the bots, because their event says so."""

import datetime
import logging
from typing import Final

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from foundation.jobs.models import Job
from foundation.locks import lock_row
from tournaments.events.models import Event, Match
from tournaments.simulations import queueing
from tournaments.simulations.models import Order, Simulation
from tournaments.simulations.obstacles import open_contests
from tournaments.simulations.playing import as_rolled_before
from tournaments.simulations.services import new_order

GRACE: Final = datetime.timedelta(minutes=5)  # after a round's clock, to end the turn and report
LOOK_AGAIN_AFTER: Final = datetime.timedelta(minutes=2)
MAX_LOOKS_AGAIN: Final = 20  # at a time in one event, which is locked meanwhile
MAX_ORDERS_A_FOUNDER: Final = 5  # unfinished, in all the organisations that one account has founded
logger = logging.getLogger(__name__)


def bots_come_at(match: Match) -> datetime.datetime | None:
    """Under the policy for overdue matches."""
    if match.event.overdue != Event.Overdue.SIMULATE:
        return None
    return match.round.due or (match.ends and match.ends + GRACE)


def apply_policies(now: datetime.datetime) -> None:
    is_late = Q(round__due__lte=now) | Q(round__clock_started__lte=now - GRACE)
    is_left = Q(simulation__state=Simulation.State.LEFT, simulation__tried_at__lte=now - LOOK_AGAIN_AFTER)
    # A match that the staff have stopped, or whose simulated result they have cleared, is theirs.
    candidates = (Match.objects.published().undecided()).filter(
        Q(simulation=None) | is_left,
        Q(round__event__played=Event.Played.SIMULATED)
        | (is_late & Q(round__event__overdue=Event.Overdue.SIMULATE)),
    )
    running = Event.objects.filter(state=Event.State.RUNNING).select_related("organisation").order_by("pk")
    at_their_limit: set[int | None] = set()
    for event in running.filter(Exists(candidates.filter(round__event=OuterRef("pk")))):
        founder = event.organisation.founder_id
        if founder in at_their_limit or _orders_under_way(founder) >= MAX_ORDERS_A_FOUNDER:
            at_their_limit.add(founder)
            continue
        try:
            _apply(event, queueing.unplayed(event).filter(pk__in=candidates.values("pk")), now)
        except Refused as refusal:  # the other events go on
            logger.warning("The matches of event %s were not simulated: %s", event.pk, refusal)


def _orders_under_way(founder: int | None) -> int:
    """A policy's jobs are the site's own, so no account's limit of jobs holds them."""
    orders = Order.objects.filter(job__state__in=Job.UNFINISHED, job__requested_by=None)
    return orders.filter(event__organisation__founder=founder).count()


@transaction.atomic
def _apply(event: Event, candidates: QuerySet[Match], now: datetime.datetime) -> None:
    lock_row(event)
    is_for_bots = event.played == Event.Played.SIMULATED
    due = [match for match in candidates if is_for_bots or ((at := bots_come_at(match)) and at <= now)]
    if matches := _worth_a_try(event, due):
        scope, which = (Order.Scope.ROUND, "paired") if is_for_bots else (Order.Scope.OVERDUE, "overdue")
        queueing.hand_over(
            new_order(event, scope, f"the {which} matches of {event}", SYSTEM), matches, SYSTEM
        )


def _worth_a_try(event: Event, due: list[Match]) -> list[Match]:
    """One that was left gets no new job, and no new line in the log, until its obstacle has gone."""
    by_id = {match.pk: match for match in due}
    tried = Simulation.objects.filter(match__round__event=event).order_by("tried_at")
    left = [(each, by_id.pop(each.match_id)) for each in tried if each.match_id in by_id]
    for simulation, match in left[:MAX_LOOKS_AGAIN]:
        try:
            for contest in open_contests(match):
                as_rolled_before(match, contest)
            by_id[match.pk] = match
        except Refused as refusal:
            simulation.end(Simulation.State.LEFT, str(refusal))
    return [match for match in due if match.pk in by_id]
