"""A result as the staff type it from a slip: `12 a`, `12 2-1`, `12.3 b`, and with `!` to correct one."""

import re
from typing import Final, NamedTuple

from foundation.errors import Refused
from tournaments.events import scores
from tournaments.events.models import Board, Match, Round, Score
from tournaments.events.results import board_of

_LINE: Final = re.compile(
    r"(?P<table>\d{1,5})(?:\.(?P<seat>\d))?\s*(?P<said>[abdx]|(?<=\s)\d(?:[-–: ]\d){1,2})?\s*(?P<correct>!)?",
    re.ASCII,
)


class Typed(NamedTuple):
    match: Match
    board: Board | None
    score: Score | None  # None while only the table has been typed
    correct: bool


def read_typed(round_: Round, line: str) -> Typed:
    typed = _LINE.fullmatch(line.strip().lower())
    if typed is None:
        raise Refused("Type the table and then a, b, d, x or the score, as in “12 a” or “12 2-1”.")
    match = round_.matches.filter(table=typed["table"]).first()
    if match is None:
        raise Refused(f"{round_} has no table {typed['table']}.")
    board = board_of(match, int(typed["seat"] or 0))
    return Typed(match, board, _score(match, board, typed["said"] or ""), bool(typed["correct"]))


def _score(match: Match, board: Board | None, said: str) -> Score | None:
    win = match.event.fewest_players if scores.counts_seats(match, board) else match.round.games_to_win
    if games := [int(digit) for digit in said[::2] if digit.isdigit()]:
        return Score(games[0], games[1], sum(games[2:])) if any(games) else scores.DRAW
    return {"a": Score(win, 0), "b": Score(0, win), "d": scores.DRAW, "x": scores.DOUBLE_LOSS}.get(said)
