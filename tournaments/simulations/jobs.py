"""The job that carries out an order, a few matches at a turn."""

import time
from typing import Final, NamedTuple

from django.db import transaction

from engine.core.errors import EngineError
from foundation.errors import Conflict, Refused
from foundation.jobs.kinds import JobKind, Progress, Unfinished
from foundation.wording import counted
from tournaments.events.locking import lock_to_repeat
from tournaments.events.log import log
from tournaments.events.models import Event, Match
from tournaments.events.progress import progress_of
from tournaments.events.rounds import require_all_results, usual_rounds
from tournaments.events.standings import standings_of
from tournaments.play.contests import Contest
from tournaments.simulations import queueing
from tournaments.simulations.models import Order, Simulation, SimulationQuerySet
from tournaments.simulations.obstacles import open_contests
from tournaments.simulations.playing import PlayedContest, Undecidable, play_contest
from tournaments.simulations.storing import store_contest

PART_SECONDS: Final = 1.0
State = Simulation.State


class Try(NamedTuple):
    simulation: int
    outcome: list[PlayedContest] | Refused | EngineError


class Simulate(JobKind[list[Try]]):
    name = "simulations.order"
    result_template = "simulations/job_result.html"
    if_cut_short = "The results so far stand."

    def compute(self, progress: Progress) -> list[Try]:
        tries, until = [], time.monotonic() + PART_SECONDS
        for simulation in self._waiting():
            tries.append(Try(simulation.pk, _play(simulation)))
            if time.monotonic() > until:
                break
        return tries

    def store(self, computed: list[Try]) -> object:
        if (order := Order.objects.filter(job=self.job).first()) is None:
            raise Refused("The event is gone.")
        lock_to_repeat(order.event)
        for pk, outcome in computed:
            # It may have gone with its match, or to another order.
            if simulation := self._waiting().filter(pk=pk).first():
                self._conclude(simulation, outcome)
        if self._waiting().exists():
            return self._how_far(order)
        if order.scope == Order.Scope.EVENT and order.event.state != Event.State.FINISHED:
            if not computed:  # in a turn of its own, so that a refusal takes no result with it
                self._go_on(order)
            return self._how_far(order)
        return {"event": order.event.code, "played": self._played(), "left": self._left()}

    def _waiting(self) -> SimulationQuerySet:
        waiting = Simulation.objects.filter(job=self.job, state=State.WAITING)
        return waiting.select_related("match__round__event__format", "match__a", "match__b")

    def _played(self) -> int:
        return self.job.simulations.filter(state__in=[State.PLAYED, State.RESTORED]).count()

    def _left(self) -> int:
        return self.job.simulations.exclude(note="").count()

    def _conclude(self, simulation: Simulation, outcome: list[PlayedContest] | Refused | EngineError) -> None:
        match = simulation.match
        try:
            # Asked again first, since a refusal from before the lock may name somebody who is deleted now.
            contests = open_contests(match, overrules_players=simulation.overrules_players)
            if not isinstance(outcome, list):
                raise outcome
            with transaction.atomic():
                self._store_match(simulation, contests, outcome)
        except (Refused, EngineError) as refusal:
            is_final = isinstance(refusal, Undecidable | EngineError)
            simulation.end(State.FAILED if is_final else State.LEFT, str(refusal))
            log(self.by, match.event, "could not simulate", f"{match.round}, table {match.table}")

    def _store_match(
        self, simulation: Simulation, contests: list[Contest], played: list[PlayedContest]
    ) -> None:
        if list(map(_as_seated, contests)) != [_as_seated(each.contest) for each in played]:
            raise Conflict("A deck or a seat's result changed while the engine was playing. Ask again.")
        for each in played:
            store_contest(simulation.match, each, self.by)
        simulation.end(State.RESTORED if all(each.earlier for each in played) else State.PLAYED)

    def _go_on(self, order: Order) -> None:
        event = order.event
        if order.round is None:
            raise Refused("A round was undone, so the bots have stopped.")
        if not queueing.unplayed(event).filter(simulation=None).exists():
            require_all_results(event)
            queueing.take_step(event, self.by)
        queueing.carry_on(order, self.by)

    def _how_far(self, order: Order) -> Unfinished:
        asked = self.job.simulations.count()
        done = asked - self._waiting().count()
        if order.scope != Order.Scope.EVENT or order.round is None:
            return Unfinished(100 * done // max(asked, 1), f"{done} of {asked} tables")
        note = f"{order.round}, after {counted(self._played(), 'result')}"
        return Unfinished(min(99, 100 * (order.round.number - 1) // _likely_rounds(order.event)), note)


def _play(simulation: Simulation) -> list[PlayedContest] | Refused | EngineError:
    match: Match = simulation.match
    try:
        contests = open_contests(match, overrules_players=simulation.overrules_players)
        return [play_contest(match, contest) for contest in contests]
    except (Refused, EngineError) as refusal:
        return refusal


def _as_seated(contest: Contest) -> object:
    """With the decks' names, which the records hold, and which deleting an account changes."""
    return contest.number, [(seat.pk, seat.revision_id, str(seat.revision)) for seat in contest.seats]


def _likely_rounds(event: Event) -> int:
    table = standings_of(event)
    before_the_cut = progress_of(event, table).planned or 0
    cut = usual_rounds(event.cut_size or len(table)) * event.lives if event.has_cut else 0
    return before_the_cut + cut or 2 * usual_rounds(len(table))
