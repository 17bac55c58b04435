from django.db import transaction

from decks.builder.models import Revision
from foundation.accounts.actors import Actor
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.jobs.services import enqueue
from tournaments.events.access import require_organiser
from tournaments.events.models import Match
from tournaments.events.results import lock_published
from tournaments.events.scores import forfeited
from tournaments.simulations.models import Simulation
from tournaments.simulations.tasks import SimulateMatch


@transaction.atomic
def simulate_match(*, match: Match, by: Actor) -> Simulation:
    """Hand a match to the engine. Asking again while it plays changes nothing."""
    require_organiser(by, match.event)
    lock_published(match)
    if match.source:
        raise Refused("This match already has its result.")
    if any(forfeited(match, None)):
        raise Refused("A game of this match is lost by penalty, so the players must play the rest.")
    simulation = Simulation.objects.filter(match=match).first() or Simulation(match=match)
    if simulation.pk and simulation.job.is_unfinished:
        return simulation
    simulation.deck_a, simulation.deck_b = playable_revisions(match)
    simulation.job = enqueue(SimulateMatch, title=f"Simulation of {match}", by=by)
    simulation.save()
    audit(by, "handed to the engine", match, seed_hash=simulation.seed_hash)
    return simulation


def playable_revisions(match: Match) -> list[Revision]:
    if not match.event.format.rule_set:
        raise Refused(f"The engine does not play {match.event.format}.")
    if match.event.is_for_teams:
        raise Refused("The engine does not play matches of teams.")
    seats = [entry.seats.get() for entry in match.entries]
    if without := [str(seat) for seat in seats if seat.revision is None]:
        raise Refused(
            f"The engine needs both decks, and there is none registered for {' or '.join(without)}."
        )
    revisions = [seat.revision for seat in seats if seat.revision]
    gaps = [
        f"Not automated in the deck of {entry}: {'; '.join(manual)}."
        for entry, revision in zip(match.entries, revisions, strict=True)
        if (manual := revision.contents(match.event.format).unplayable)
    ]
    if gaps:
        raise Refused(" ".join(["The engine cannot play this match.", *gaps]))
    return revisions
