"""From checked games to a match's score, and on to the event, which is locked before its table."""

from django.db import transaction

from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from foundation.locks import lock_row
from tournaments.events import scores
from tournaments.events.locking import lock_match
from tournaments.events.models import Board, Event, Match, Score, Source
from tournaments.events.results import decide
from tournaments.online import pacing
from tournaments.online.keeping import seal
from tournaments.online.limits import MAX_GAMES
from tournaments.online.models import Table


def lock_with_its_match(table: Table) -> None:
    match = table.match
    if match:
        lock_match(match)
    lock_row(table)
    table.match = match


def board_of(table: Table) -> Board | None:
    return table.match.boards.get(number=table.board) if table.match and table.board else None


def has_its_result(match: Match, board: Board | None) -> bool:
    """A board plays on after its team has won, but not once the staff have scored the whole match."""
    if board is None:
        return bool(match.source)
    return bool(board.source) or match.score not in (None, scores.tally(match, match.boards.all()))


def count(table: Table) -> int | None:
    """Bring the table's score up to date. Gives the number of the game to play, unless the match is settled.

    A game that ran past the engine's limit counts for nothing, and so does a draw where one side must win.
    """
    match, to_win = table.match, table.best_of // 2 + 1
    lost = scores.forfeited(match, board_of(table)) if match else (0, 0)
    wins, draws, number = [lost[1], lost[0]], 0, 1
    checked = {game.number: game for game in table.games.filter(is_checked=True).defer("setup")}

    def is_settled() -> bool:
        return max(wins) >= to_win or sum(wins) + draws >= table.best_of

    while not is_settled() and (game := checked.get(number)):
        if game.winning_side is not None:
            wins[game.winning_side] += 1
        draws += game.result == "draw" and not (match and match.round.is_cut)
        number += 1
    if table.conceded_by is not None and not is_settled():
        wins[1 - table.conceded_by] = to_win
        draws = min(draws, table.best_of - sum(wins))
    table.wins_a, table.wins_b, table.draws = wins[0], wins[1], draws
    return None if is_settled() else number


def counts_a_withdrawn_penalty(table: Table) -> bool:
    """Whether its score gives a side more than games, standing penalties and a concession account for."""
    lost = scores.forfeited(table.match, board_of(table)) if table.match else (0, 0)
    winners = list(table.games.filter(is_checked=True).values_list("winning_side", flat=True))
    return any(
        wins > winners.count(side) + lost[1 - side] and table.conceded_by != 1 - side
        for side, wins in enumerate((table.wins_a, table.wins_b))
    )


def result_of(table: Table, match: Match) -> Score:
    """Its score, as the event takes it."""
    if table.wins_a == table.wins_b and match.event.at_time == Event.AtTime.DOUBLE_LOSS:
        return scores.DOUBLE_LOSS
    return Score(table.wins_a, table.wins_b, table.draws)


def move_on(table: Table) -> None:
    """Once every finished game has been checked."""
    number = count(table)
    if number is None:
        conclude(table)
    elif number > MAX_GAMES:
        pacing.break_off(table, f"{MAX_GAMES} games have given no winner.")
    else:
        table.games.get_or_create(number=number)
        table.state, table.playing, table.failures = Table.State.BETWEEN, number, 0
        pacing.set_ready(table, False)
        pacing.wait(table)


def conclude(table: Table) -> None:
    pacing.stop_clock(table)
    table.state, table.halt, table.note, table.asked = Table.State.OVER, "", "", None
    seal(table, False)
    pacing.wait(table)
    if match := table.match:
        try:
            _report(match, board_of(table), result_of(table, match))
        except Refused as refusal:
            match.refresh_from_db(fields=Match.FIELDS)
            table.note = f"The event did not take the result. {refusal}"
            table.publish()
            pacing.call_the_judges(table, table.note)


@transaction.atomic
def _report(match: Match, board: Board | None, score: Score) -> None:
    if (board or match).source:
        raise Refused("The match has one already, which stands.")
    scores.require_possible(match, board, score)
    decide(match, score, Source.REFEREED, SYSTEM, board=board)
