"""What a judge does to an online game."""

from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction

from engine.core.errors import EngineError
from engine.core.randomness import commitment
from engine.core.records import Record, Rewind
from foundation.accounts.actors import Actor
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.files.prose import prose
from foundation.wording import counted
from tournaments.events.log import log
from tournaments.events.models import Source, new_seed
from tournaments.events.results import decide
from tournaments.online import pacing, scoring
from tournaments.online.keeping import take_back_secrets
from tournaments.online.limits import LEAST_AFTER_REWIND, MAX_ADDED_MINUTES, MAX_REASON_LENGTH, MAX_REWINDS
from tournaments.online.models import OnlineGame, Table
from tournaments.online.passing import forget_passes
from tournaments.online.rebuilding import bare_record, replayed
from tournaments.online.refereeing import Referee


def record_now(game: OnlineGame) -> Record[Any]:
    """As far as it has been played. It holds every secret: the caller answers for who sees it."""
    game.refresh_from_db()
    if not game.setup:
        raise Refused(f"Game {game.number} has not begun.")
    record = bare_record(game)
    try:
        return replayed(record)
    except EngineError:
        return record  # whoever verifies it learns where it stops


def _lock_for_a_judge(table: Table, by: Actor) -> None:
    if not table.is_judged_by(by):
        raise PermissionDenied("Only a judge who is not playing in this match may do this.")
    scoring.lock_with_its_match(table)


def _require_in_play(table: Table) -> None:
    if not Table.objects.in_play().contains(table):
        raise Refused("No match is being played at this table.")


def _log(table: Table, by: Actor, verb: str, what: str = "", **details: object) -> None:
    if match := table.match:
        log(
            by,
            match.event,
            verb,
            f"{table} ({match.round}, table {match.table}){what}",
            concerns=match.entries,
            **details,
        )
    else:
        audit(by, verb, table, what=what, **details)


@transaction.atomic
def pause(*, table: Table, by: Actor) -> None:
    _lock_for_a_judge(table, by)
    _require_in_play(table)
    if not table.is_paused:
        pacing.stop_clock(table)
        table.halt, table.note = Table.Halt.PAUSED, "A judge has paused the game."
        _log(table, by, "paused")
        pacing.wait(table)


@transaction.atomic
def resume(*, table: Table, by: Actor) -> None:
    """It also starts clocks that wait for a player to come back."""
    _lock_for_a_judge(table, by)
    _require_in_play(table)
    if table.is_paused or table.note == pacing.CLOCKS_WAIT:
        table.halt = table.note = ""
        if table.state == Table.State.PLAYING:
            pacing.set_ready(table, True)
        _log(table, by, "resumed")
        pacing.wait(table)


@transaction.atomic
def add_time(*, table: Table, number: int, minutes: int, by: Actor) -> None:
    _lock_for_a_judge(table, by)
    if table.stage != Table.State.PLAYING or not table.allowance:
        raise Refused("No clock is in use at this table.")
    if number not in table.rules.seating.seats or not 1 <= minutes <= MAX_ADDED_MINUTES:
        raise Refused(f"Give one of the players from 1 to {MAX_ADDED_MINUTES} minutes.")
    pacing.stop_clock(table)
    table.current.clocks[number] += minutes * 60
    table.current.save(update_fields=["clocks"])
    _log(table, by, "added time at", f": {counted(minutes, 'minute')} for {table.seated[number]}")
    pacing.wait(table)


@transaction.atomic
def rewind(*, game: OnlineGame, to: int, reason: str, confirmed: bool = False, by: Actor) -> None:
    """Play on from the game's first `to` actions, with the unseen cards reshuffled.

    The match loses any result that it has. Its later games are kept, and count again if they are needed.
    """
    table = game.table
    _lock_for_a_judge(table, by)
    pacing.stop_clock(table)
    game.refresh_from_db()
    game.table = table
    _require_rewindable(game, to)
    if not reason.strip():
        raise Refused("Give the reason for the rewind.")
    reason = prose(reason, most=MAX_REASON_LENGTH)
    was_in_play = table.stage == Table.State.PLAYING
    seed = _take_back(game, to)
    take_back_secrets(table, but=game.number)
    table.current, table.playing, table.conceded_by = game, game.number, None
    table.version += 1
    if not was_in_play:
        table.halt = table.note = ""
        pacing.set_ready(table, True)
        pacing.hold_clocks(table)
    forget_passes(table)
    if scoring.count(table) is None:
        raise Refused(f"The match is settled without game {game.number}, by other games or by a penalty.")
    _log(table, by, "rewound", f", {game}, to action {to}: {reason}", seed_hash=commitment(seed))
    Referee(table).carry_on()
    _clear_result(table, confirmed, by)


def _require_rewindable(game: OnlineGame, to: int) -> None:
    if not game.setup:
        raise Refused(f"Game {game.number} has not begun.")
    last = game.length - bool(game.result)
    if not 0 <= to <= last:
        raise Refused(f"Game {game.number} can be taken back to an action from 0 to {last}.")
    if len(game.rewinds) >= MAX_REWINDS:
        raise Refused(f"A game can be rewound {MAX_REWINDS} times.")
    if earlier := game.table.games.filter(number__lt=game.number, is_checked=False).first():
        raise Refused(f"Game {earlier.number} is being played again, and must be finished first.")


def _take_back(game: OnlineGame, to: int) -> str:
    """Gives the new seed. The clocks go back too."""
    table, record = game.table, bare_record(game)
    latest = Rewind(to, new_seed(), record.actions[to:])
    if first_abandoned := game.moves.all()[to : to + 1].first():
        least = table.allowance if table.days else min(table.allowance, LEAST_AFTER_REWIND)
        game.clocks = [max(left, least) for left in first_abandoned.clocks]
        game.moves.filter(version__gte=first_abandoned.version).delete()
    game.rewinds = msgspec.to_builtins([*record.rewinds, latest])
    game.result, game.winning_side, game.rule, game.is_checked = "", None, "", False
    game.save()
    return latest.seed


def _clear_result(table: Table, confirmed: bool, by: Actor) -> None:
    if not (match := table.match):
        return
    board = scoring.board_of(table)
    if board and not board.source and scoring.has_its_result(match, board):
        raise Refused("The staff have scored the whole match. Clear that first.")
    if (board or match).source:
        decide(match, None, Source.REFEREED, by, board=board, confirmed=confirmed)
        table.refresh_from_db()
