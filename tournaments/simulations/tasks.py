from foundation.errors import Refused
from foundation.jobs.kinds import JobKind, Progress
from tournaments.events import scores
from tournaments.events.locking import lock_match
from tournaments.events.models import Event, Match, Source
from tournaments.events.results import decide
from tournaments.play.models import PlayedGame
from tournaments.play.services import store_games
from tournaments.simulations.models import Simulation
from tournaments.simulations.playing import PlayedContest, assignments_of, play_contest


class SimulateMatch(JobKind[list[PlayedContest]]):
    name = "simulations.match"
    result_template = "simulations/job_result.html"

    def compute(self, progress: Progress) -> list[PlayedContest]:
        simulation = self._simulation()
        _require_undecided(simulation.match)
        assignments, played = assignments_of(simulation.match), []
        for done, assignment in enumerate(assignments):
            progress(100 * done // len(assignments), "Playing")
            played.append(play_contest(simulation.match.round, assignment, simulation.seed))
        return played

    def store(self, computed: list[PlayedContest]) -> dict[str, object]:
        match = self._simulation().match
        lock_match(match)
        _require_undecided(match)
        if assignments_of(match) != [played.assignment for played in computed]:
            raise Refused("A deck or a seat's result changed while the engine was playing. Ask again.")
        games = [game for played in computed for game in self._store_contest(match, played)]
        return {"match": match.pk, "score": str(match.score or ""), "games": [game.code for game in games]}

    def _store_contest(self, match: Match, played: PlayedContest) -> list[PlayedGame]:
        contest, score = played.assignment.contest, played.score
        if score.a == score.b and match.event.at_time == Event.AtTime.DOUBLE_LOSS:
            score = scores.DOUBLE_LOSS
        scores.require_possible(match, contest.board, score)
        decide(match, score, Source.SIMULATED, self.by, board=contest.board)
        return store_games(match=match, board=contest.number, played=played.records)

    def _simulation(self) -> Simulation:
        if simulation := Simulation.objects.filter(job=self.job).first():
            return simulation
        raise Refused("The match is gone.")


def _require_undecided(match: Match) -> None:
    if match.source:
        raise Refused("A result was reported while the engine was playing, and it stands.")
