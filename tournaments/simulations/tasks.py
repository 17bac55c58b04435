from foundation.errors import Refused
from foundation.jobs.kinds import JobKind, Progress
from tournaments.events import scores
from tournaments.events.locking import lock_match
from tournaments.events.models import Event, Score, Source
from tournaments.events.results import decide
from tournaments.play.services import store_game
from tournaments.simulations.models import Simulation
from tournaments.simulations.playing import PlayedMatch, engine_decks, play_match


class SimulateMatch(JobKind[PlayedMatch]):
    name = "simulations.match"
    result_template = "simulations/job_result.html"

    def compute(self, progress: Progress) -> PlayedMatch:
        simulation = self._simulation()
        event = simulation.match.event
        decks = engine_decks(event, [simulation.deck_a, simulation.deck_b])
        return play_match(simulation.match.round, decks, simulation.seed, progress)

    def store(self, computed: PlayedMatch) -> dict[str, object]:
        match = self._simulation().match
        lock_match(match)
        if match.source:
            raise Refused("A result was reported while the engine was playing, and it stands.")
        score = Score(*computed.score)
        if score.a == score.b and match.event.at_time == Event.AtTime.DOUBLE_LOSS:
            score = scores.DOUBLE_LOSS
        scores.require_possible(match, None, score)
        decide(match, score, Source.SIMULATED, self.by)
        games = [store_game(match=match, number=n, record=r) for n, r in enumerate(computed.records, 1)]
        return {"match": match.pk, "score": str(score), "games": [game.code for game in games]}

    def _simulation(self) -> Simulation:
        if simulation := Simulation.objects.filter(job=self.job).first():
            return simulation
        raise Refused("The match is gone.")
