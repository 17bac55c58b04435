"""What a table has to report, as one reader sees it: the match, or each seat's game."""

from collections.abc import Iterable
from typing import NamedTuple

from foundation.compiled import compiled
from tournaments.events import scores
from tournaments.events.forms.floor import button_value
from tournaments.events.models import Board, Entry, Event, Match, Score

_reports_of = compiled(lambda match, board: match.reports.filter(board=board).select_related("entry"))


class Choice(NamedTuple):
    value: str
    label: str


class Game(NamedTuple):
    board: Board | None
    result: str
    choices: list[Choice]
    reports: list[tuple[Entry, Choice]]
    mine: Choice | None
    theirs: Choice | None
    forfeits: list[str]


def choice(match: Match, board: Board | None, score: Score) -> Choice:
    label = scores.in_words(match, board, score)
    if score.a == score.b:
        label = label.removeprefix("a ").capitalize()
    elif match.round.best_of == 1 and not scores.counts_seats(match, board):
        label = label.removesuffix(" 1–0")
    return Choice(button_value(match, score), label)


def choices(match: Match, board: Board | None = None, lost: tuple[int, int] = (0, 0)) -> list[Choice]:
    return [choice(match, board, score) for score in scores.usual_scores(match, board, lost)]


def games_at(match: Match, side: Entry | None, *, is_staff: bool) -> list[Game]:
    if match.b_id is None or match.round.is_preview:
        return []
    parts: Iterable[Board | None] = [None]
    if match.event.teams == Event.Teams.SEATS:
        boards = match.boards.select_related("a__player", "b__player")
        parts = [*(board for board in boards if board.a and board.b), *([None] if is_staff else [])]
    return [_game(match, board, side, is_staff) for board in parts]


def _game(match: Match, board: Board | None, side: Entry | None, is_staff: bool) -> Game:
    stored, lost = (board or match).score, scores.forfeited(match, board)
    heard = _reports_of(match, board.number if board else 0)
    reports = [(each.entry, choice(match, board, each.score)) for each in heard if each.score]
    offered = choices(match, board, lost)
    if is_staff and not match.round.is_cut and match.event.at_time == Event.AtTime.DRAW:
        offered.append(choice(match, board, scores.DOUBLE_LOSS))
    sides = board or match
    return Game(
        board=board,
        result=choice(match, board, stored).label if stored else "",
        choices=offered,
        reports=reports,
        mine=next((said for entry, said in reports if entry == side), None),
        theirs=next((said for entry, said in reports if entry != side), None),
        forfeits=[str(who) for who, games in zip((sides.a, sides.b), lost, strict=True) if games],
    )
