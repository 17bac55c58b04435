"""Which matches an order takes. All of this is done in a locked event."""

import datetime
from collections.abc import Sequence

from django.db.models import Q, QuerySet

from engine.core.randomness import commitment
from foundation.accounts.actors import Actor
from foundation.wording import some_of
from tournaments.events import rounds
from tournaments.events.log import log
from tournaments.events.models import Event, Match
from tournaments.events.progress import Step, progress_of
from tournaments.events.services import finish_event
from tournaments.events.standings import standings_of
from tournaments.simulations.models import Order, Simulation
from tournaments.simulations.seeds import seed_of


def unplayed(event: Event) -> QuerySet[Match]:
    matches = Match.objects.filter(round__event=event).published().undecided()
    return matches.select_related("round__event__format", "a", "b")


def deadline_of(match: Match) -> datetime.datetime | None:
    return match.round.due or match.ends


def overdue(event: Event, now: datetime.datetime) -> list[Match]:
    timed = unplayed(event).filter(Q(round__due__lte=now) | Q(round__clock_started__lte=now))
    return [match for match in timed if (deadline := deadline_of(match)) and deadline <= now]


def hand_over(order: Order, matches: Sequence[Match], by: Actor, *, overrules_players: bool = False) -> None:
    """The log has the hash of every seed before a card is drawn."""
    if not matches:
        return
    Simulation.objects.filter(match__in=matches).delete()
    Simulation.objects.bulk_create(
        Simulation(match=match, job=order.job, overrules_players=overrules_players) for match in matches
    )
    tables = some_of([f"{match.round}, table {match.table}" for match in matches], most=8)
    hashes = {str(match.pk): commitment(seed_of(match)) for match in matches}
    log(by, order.event, "handed to the bots", tables, seed_hashes=hashes)


def next_step(event: Event) -> Step | None:
    """The one that the event's own page offers first."""
    table = standings_of(event)
    progress = progress_of(event, table)
    # Without planned rounds, an event that goes by losses would otherwise play on until one is left.
    has_its_field = progress.planned is None and sum(row.is_in for row in table) <= (event.cut_size or 0)
    if has_its_field and "cut" in progress.steps:
        return "cut"
    return next(iter(progress.steps), None)


def take_step(event: Event, by: Actor, *, confirmed: bool = False) -> None:
    match step := next_step(event):
        case "publish":
            rounds.publish_round(event=event, by=by)
        case "round" | "cut":
            rounds.pair_next_round(event=event, begin_cut=step == "cut", confirmed=confirmed, by=by)
        case "finish":
            finish_event(event=event, by=by)


def carry_on(order: Order, by: Actor) -> None:
    """Give the order of a whole event what is now paired."""
    order.round = order.event.rounds.last()
    order.save(update_fields=["round"])
    hand_over(order, list(unplayed(order.event)), by)
