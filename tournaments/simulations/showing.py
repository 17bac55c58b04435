"""What a reader may know of simulations. Pages and the API both read it here."""

from typing import Final, NamedTuple

from django.db.models import Count, Q, QuerySet

from engine.core.randomness import commitment
from foundation.accounts.actors import Actor
from foundation.jobs.models import Job
from tournaments.events.models import Event, Match
from tournaments.play.models import PlayedGame
from tournaments.simulations.models import Order, Roll, Simulation
from tournaments.simulations.seeds import seed_of

ORDERS_SHOWN: Final = 20
_LEFT: Final = "The bots have left this match to its players and the staff."
_CAVEAT: Final = "An ability passed over cards because the library lacks a fact about them."


class MatchReport(NamedTuple):
    match: Match
    simulation: Simulation | None
    job: Job | None
    note: str
    seed_hash: str
    seed: str | None
    games: list[PlayedGame]
    caveats: list[str]


class EventReport(NamedTuple):
    orders: QuerySet[Order]
    left: list[tuple[Match, str]]
    set_aside: QuerySet[Roll]


def match_report(match: Match, reader: Actor) -> MatchReport:
    """A note, a caveat and the seed can each tell what is in a deck."""
    simulation = Simulation.objects.filter(match=match).select_related("job").first()
    games = list(match.games.filter(origin=PlayedGame.Origin.SIMULATED).defer("document"))
    caveats = [each for listed in match.rolls.values_list("caveats", flat=True) for each in listed]
    note, seed = simulation.note if simulation and not match.source else "", seed_of(match)
    sees_lists = match.shows_both_lists_to(reader)
    return MatchReport(
        match,
        simulation,
        simulation.job if simulation else None,
        note=note if sees_lists or not note else _LEFT,
        seed_hash=commitment(seed),
        seed=seed if sees_lists and _is_spent(match, games) else None,
        games=games,
        caveats=caveats if sees_lists or not caveats else [_CAVEAT],
    )


def _is_spent(match: Match, games: list[PlayedGame]) -> bool:
    """Whoever had the seed could foresee a seat that the bots have not played, and pick a deck for it."""
    seats = match.event.team_size if match.event.teams == Event.Teams.SEATS else 1
    played = len({game.board for game in games})
    return played == seats or (played > 0 and match.event.state == Event.State.FINISHED)


def event_report(event: Event, reader: Actor) -> EventReport:
    sees_lists = event.lists_published or event.is_judged_by(reader)
    left = Simulation.objects.left_in(event)
    return EventReport(
        orders_of(event)[:ORDERS_SHOWN],
        [(each.match, each.note if sees_lists else _LEFT) for each in left],
        event.rolls.set_aside(),
    )


def orders_of(event: Event) -> QuerySet[Order]:
    has_result = Q(job__simulations__state__in=[Simulation.State.PLAYED, Simulation.State.RESTORED])
    orders = event.simulation_orders.select_related("job__requested_by")
    return orders.annotate(played=Count("job__simulations", filter=has_result)).order_by("-pk")
