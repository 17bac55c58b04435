"""Each job names the version that it is for, and does nothing once the table has moved on."""

import time
from functools import partial
from typing import Any, Final

from celery import shared_task
from django.utils import timezone

from engine.bots.players import BOTS
from engine.core.errors import EngineError
from engine.core.messages import Action
from engine.core.randomness import derive
from engine.core.records import Record
from foundation.errors import Conflict
from foundation.jobs.kinds import JobKind, Progress
from foundation.jobs.models import Job
from foundation.jobs.queues import LIVE
from tournaments.online import pacing, scheduling, scoring
from tournaments.online.keeping import keep_record
from tournaments.online.models import OnlineGame, Table
from tournaments.online.rebuilding import bare_record, decks_of, replayed
from tournaments.online.refereeing import Referee, in_memory

MAX_BOT_MOVES: Final = 60  # in one job
MAX_BOT_SECONDS: Final = 0.25  # after which a job begins no further move, so that other tables get a turn


def _table_of(job: Job) -> Table | None:
    """The table, if it still waits for this very job."""
    return Table.objects.filter(pk=job.arguments["table"], version=job.arguments["version"], job=job).first()


class BotMoves(JobKind[list[Action]]):
    name = pacing.BOT_MOVES
    queue = LIVE

    def compute(self, progress: Progress) -> list[Action]:
        """Until a person is asked."""
        if not (table := _table_of(self.job)):
            return []
        game, live = table.current, in_memory(table)
        decks, deadline = decks_of(game), time.monotonic() + MAX_BOT_SECONDS
        actions: list[Action] = []
        while (decision := live.decision) and len(actions) < MAX_BOT_MOVES:
            if not (name := table.seated[decision.seat].bot):
                break
            seed = derive(game.seed, "bot", table.version + len(actions))
            bot = BOTS[name](table.rules, seed, decks[decision.seat])
            is_lone = len(decision.options) == 1
            actions.append(
                decision.options[0] if is_lone else bot.choose(partial(live.view, decision.seat), decision)
            )
            live.apply(actions[-1])
            if time.monotonic() > deadline:
                break
        return actions

    def store(self, computed: list[Action]) -> dict[str, int]:
        table = Table.objects.select_for_update().filter(pk=self.job.arguments["table"]).first()
        if not (table and computed and table.job_id == self.job.pk):
            return {"moves": 0}
        referee = Referee(table)
        for action in computed:
            referee.take(action)
        referee.carry_on()
        return {"moves": len(computed)}


class CheckGame(JobKind[dict[int, Record[Any] | None]]):
    """Replays each game that has ended from its rows alone. Only then does it count."""

    name = pacing.CHECK_GAME
    queue = LIVE

    def compute(self, progress: Progress) -> dict[int, Record[Any] | None]:
        table = _table_of(self.job)
        return {game.pk: _checked(game) for game in _unchecked(table)} if table else {}

    def store(self, computed: dict[int, Record[Any] | None]) -> dict[str, int]:
        if not (table := _table_of(self.job)):
            return {"games": 0}
        try:
            scoring.lock_with_its_match(table)
        except Conflict:  # its pairing has been undone
            return {"games": 0}
        if table.job_id != self.job.pk:
            return {"games": 0}
        for game in _unchecked(table):
            if not (record := computed[game.pk]):
                pacing.break_off(table, f"Game {game.number} does not replay to the result that it showed.")
                return {"games": 0}
            keep_record(table, game, record)
        scoring.move_on(table)
        return {"games": len(computed)}


def _unchecked(table: Table) -> list[OnlineGame]:
    return list(table.games.filter(is_checked=False).exclude(result=""))


def _checked(game: OnlineGame) -> Record[Any] | None:
    try:
        record = replayed(bare_record(game))
    except EngineError:
        return None
    outcome = record.outcome
    return (
        record if outcome and (outcome.result, outcome.winner) == (game.result, game.winning_side) else None
    )


@shared_task(name="online.keep-time")
def keep_time() -> None:
    scheduling.keep_time()


@shared_task(name="online.clear-away")
def clear_away() -> None:
    scheduling.clear_away(timezone.now())
