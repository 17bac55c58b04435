from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from foundation.accounts.actors import Actor
from foundation.errors import Conflict, Refused
from foundation.jobs.models import Job
from foundation.jobs.runner import end
from foundation.jobs.services import enqueue
from foundation.locks import lock_row
from tournaments.events.access import require_organiser
from tournaments.events.holds import require_no_party
from tournaments.events.hooks import PAIRED_ELSEWHERE
from tournaments.events.locking import lock_to_repeat, lock_unfinished
from tournaments.events.log import log
from tournaments.events.models import Event, Match, Seat
from tournaments.events.results import lock_published
from tournaments.simulations import queueing
from tournaments.simulations.jobs import Simulate
from tournaments.simulations.models import Order, Simulation
from tournaments.simulations.obstacles import open_contests, require_decks, require_engine


@transaction.atomic
def simulate_match(*, match: Match, confirmed: bool = False, by: Actor) -> Simulation:
    """Over a game in play or a report only once `confirmed`. Asking again while it waits changes nothing."""
    require_organiser(by, match.event)
    lock_published(match)
    require_no_party(by, match)
    if not Simulation.objects.waiting().filter(match=match).exists():
        open_contests(match, overrules_players=confirmed)  # so that a refusal comes at once
        order = new_order(match.event, Order.Scope.MATCH, str(match), by)
        queueing.hand_over(order, [match], by, overrules_players=confirmed)
    return Simulation.objects.get(match=match)


@transaction.atomic
def simulate_overdue(*, event: Event, by: Actor) -> Order:
    _lock(event, by)
    if not (matches := queueing.overdue(event, timezone.now())):
        raise Refused("No match is overdue.")
    return _order(event, Order.Scope.OVERDUE, f"the overdue matches of {event}", matches, by)


@transaction.atomic
def simulate_round(*, event: Event, number: int, by: Actor) -> Order:
    _lock(event, by)
    if (round_ := event.rounds.filter(number=number).first()) is None:
        raise Conflict(f"Round {number} is not paired.")
    if round_.is_preview:
        raise Refused(f"{round_} is still a preview.")
    if not (matches := list(queueing.unplayed(event).filter(round=round_))):
        raise Refused(f"{round_} has all its results.")
    return _order(event, Order.Scope.ROUND, f"{round_} of {event}", matches, by)


@transaction.atomic
def simulate_event(*, event: Event, confirmed: bool = False, by: Actor) -> Order:
    """Pair and play every round that is left, and finish the event. `confirmed` is as for round one."""
    require_organiser(by, event)
    lock_to_repeat(event)
    _lock(event, by)
    orders = event.simulation_orders.filter(scope=Order.Scope.EVENT)
    if running := orders.filter(job__state__in=Job.UNFINISHED).first():
        return running
    if any(hook(event) for hook in PAIRED_ELSEWHERE):
        raise Refused("Pair the league's fixtures first.")
    if not queueing.unplayed(event).exists():
        queueing.take_step(event, by, confirmed=confirmed)
    seated = Seat.objects.filter(entry__in=event.entries.playing(), has_left=False).exclude(number=None)
    if event.state != Event.State.FINISHED:
        require_decks(event, list(seated.select_related("player", "revision")))
    order = new_order(event, Order.Scope.EVENT, f"all of {event}", by)
    queueing.carry_on(order, by)
    return order


@transaction.atomic
def stop_order(*, order: Order, by: Actor) -> None:
    """Any organiser may, whoever asked. The results so far stand."""
    require_organiser(by, order.event)
    # The job before the event, which is the order in which a worker locks them.
    if not end(Job.objects.filter(pk=order.job_id).unfinished(), Job.State.CANCELLED, ""):
        raise Refused("The bots have already stopped.")
    lock_row(order.event)
    log(by, order.event, "stopped", f"“{order}”")


def new_order(event: Event, scope: Order.Scope, what: str, by: Actor) -> Order:
    job = enqueue(Simulate, title=f"Simulation of {what}", by=by)
    return Order.objects.create(event=event, scope=scope, job=job)


def _lock(event: Event, by: Actor) -> None:
    require_organiser(by, event)
    lock_unfinished(event)
    require_engine(event)


def _order(event: Event, scope: Order.Scope, what: str, matches: Sequence[Match], by: Actor) -> Order:
    """A match that is waiting for the bots stays with the order that has it."""
    taken = dict(Simulation.objects.waiting().filter(match__round__event=event).values_list("match", "job"))
    if not (free := [match for match in matches if match.pk not in taken]):
        return Order.objects.get(job=taken[matches[0].pk])
    order = new_order(event, scope, what, by)
    queueing.hand_over(order, free, by)
    return order
