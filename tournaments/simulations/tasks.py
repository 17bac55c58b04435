from foundation.errors import Refused
from foundation.jobs.kinds import JobKind, Progress
from tournaments.events.models import Match
from tournaments.events.rounds import decide, lock_match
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
        return play_match(event, decks, simulation.seed, progress)

    def store(self, computed: PlayedMatch) -> dict[str, object]:
        match = self._simulation().match
        lock_match(match)
        if match.source:
            raise Refused("A result was reported while the engine was playing, and it stands.")
        decide(match, computed.score, Match.Source.SIMULATED, self.by)
        games = [store_game(match=match, number=n, record=r) for n, r in enumerate(computed.records, 1)]
        return {"match": match.pk, "score": match.score, "games": [game.code for game in games]}

    def _simulation(self) -> Simulation:
        if simulation := Simulation.objects.filter(job=self.job).first():
            return simulation
        raise Refused("The match is gone.")
