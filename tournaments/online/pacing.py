"""What a locked table waits for next, and until when: a player's clock, a worker, or the next game."""

from typing import Final

from foundation.accounts.actors import SYSTEM
from foundation.jobs.kinds import KINDS
from foundation.jobs.services import enqueue, withdraw
from tournaments.events.log import log
from tournaments.events.models import Call, Event
from tournaments.online.keeping import seal
from tournaments.online.limits import BETWEEN_GAMES, READY_FOR
from tournaments.online.models import Table
from tournaments.online.uptime import running_time

# By name, because these jobs lead back here.
BOT_MOVES: Final = "online.bot-moves"
CHECK_GAME: Final = "online.check-game"
LOOK_AGAIN_AFTER: Final = 10  # seconds, at a job that is awaited
CLOCKS_WAIT: Final = "The clocks start once each player has moved."


def wait(table: Table) -> None:
    """The last step of any change to the course of play. The clock must have been stopped."""
    now, was_due = running_time(), table.due
    _stop_waiting(table)
    people = [chair for chair in table.seated if not chair.bot]
    if kind := _awaited_job(table):
        title = f"{'Check a game' if kind == CHECK_GAME else 'Move for a bot'}: {table}"
        table.job = enqueue(KINDS[kind], title=title, by=SYSTEM, table=table.pk, version=table.version)
        table.due = now + LOOK_AGAIN_AFTER
    elif table.halt:
        pass
    elif table.state == Table.State.BETWEEN:
        table.due = now + BETWEEN_GAMES
    elif table.state == Table.State.WAITING:
        if table.match_id and table.minutes and any(chair.is_ready for chair in people):
            table.due = was_due or now + READY_FOR  # from the first to sit down, who may have gone since
    elif table.asked is not None and table.allowance and all(chair.is_ready for chair in people):
        table.since, table.due = now, now + table.current.clocks[table.asked]
    if table.note == CLOCKS_WAIT and all(chair.is_ready for chair in people):
        table.note = ""
    table.publish()


def _stop_waiting(table: Table) -> None:
    """So a table never has two jobs in the queue, whatever its players do."""
    withdraw(table.job_id)
    table.since = table.due = table.job = None


def _awaited_job(table: Table) -> str:
    if table.stage == Table.State.CHECKING:
        return CHECK_GAME
    is_a_bots_move = not table.halt and table.asked is not None and table.seated[table.asked].bot
    return BOT_MOVES if is_a_bots_move else ""


def seconds_left(table: Table, seat: int, now: float) -> float:
    left: float = table.current.clocks[seat]
    if seat == table.asked and table.since is not None:
        left -= max(0, now - table.since)
    return round(max(0, left), 3)


def stop_clock(table: Table) -> None:
    if table.since is not None and table.asked is not None:
        table.current.clocks[table.asked] = seconds_left(table, table.asked, running_time())
        table.current.save(update_fields=["clocks"])
    table.since = None


def set_ready(table: Table, is_ready: bool) -> None:
    """All the people at it."""
    table.chairs.filter(bot="").exclude(name="").update(is_ready=is_ready)
    vars(table).pop("seated", None)


def hold_clocks(table: Table) -> None:
    """For players who may have left, since nobody expected play to go on. Days are time enough to notice."""
    if table.minutes:
        set_ready(table, False)
        table.note = CLOCKS_WAIT


def break_off(table: Table, why: str) -> None:
    """The site cannot go on with it. At an event, which must be locked too, the judges take it from here."""
    stop_clock(table)
    table.halt, table.note = Table.Halt.PAUSED if table.match else Table.Halt.CLOSED, why
    _stop_waiting(table)
    table.failures = 0
    table.publish()
    if not table.match:
        seal(table, False)
    call_the_judges(table, why)


def call_the_judges(table: Table, why: str) -> None:
    if match := table.match:
        if match.event.state != Event.State.FINISHED:
            match.calls.get_or_create(kind=Call.Kind.CALLED, defaults={"note": why[:200]})
        log(SYSTEM, match.event, "called a judge to", f"table {match.table}. {why}")
