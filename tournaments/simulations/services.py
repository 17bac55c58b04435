from django.db import transaction

from foundation.accounts.actors import Actor
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.jobs.services import enqueue
from tournaments.events.access import require_organiser
from tournaments.events.models import Match
from tournaments.events.results import lock_published
from tournaments.simulations.models import Simulation
from tournaments.simulations.playing import assignments_of
from tournaments.simulations.tasks import SimulateMatch


@transaction.atomic
def simulate_match(*, match: Match, by: Actor) -> Simulation:
    """Hand a match to the engine. Asking again while it plays changes nothing."""
    require_organiser(by, match.event)
    lock_published(match)
    if match.source:
        raise Refused("This match already has its result.")
    simulation = Simulation.objects.filter(match=match).first() or Simulation(match=match)
    if simulation.pk and simulation.job.is_unfinished:
        return simulation
    assignments_of(match)  # so that a refusal comes at once, not from the worker
    simulation.job = enqueue(SimulateMatch, title=f"Simulation of {match}", by=by)
    simulation.save()
    audit(by, "handed to the engine", match, seed_hash=simulation.seed_hash)
    return simulation
