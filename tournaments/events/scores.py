"""Which scores a match can have."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from foundation.compiled import compiled
from foundation.errors import Refused
from tournaments.events.models import Board, Event, Match, Penalty, Round, Score

DOUBLE_LOSS = Score(0, 0, double_loss=True)
DRAW = Score(0, 0, 1)
_penalties_in = compiled(
    lambda match: match.penalties.filter(is_withdrawn=False).values_list("seat", "seat__entry", "kind")
)


def by_player(match: Match, wins: Mapping[int, int], draws: int = 0, double_loss: bool = False) -> Score:
    """`wins` is by entry id, so that it cannot be read from the wrong side."""
    if match.b_id is None:
        raise Refused("A bye has no result to report.")
    if not wins.keys() <= {match.a_id, match.b_id}:
        raise Refused("The result names somebody who is not at this table.")
    return Score(wins.get(match.a_id, 0), wins.get(match.b_id, 0), draws, double_loss)


def counts_seats(match: Match, board: Board | None) -> bool:
    return board is None and match.event.teams == Event.Teams.SEATS


def forfeited(match: Match, board: Board | None) -> tuple[int, int]:
    """The games that each side has lost by penalty."""
    if counts_seats(match, board):
        return 0, 0
    games, lost = match.round.games_to_win, [0, 0]
    cost = {Penalty.Kind.GAME_LOSS: 1, Penalty.Kind.MATCH_LOSS: games, Penalty.Kind.DISQUALIFICATION: games}
    for seat, entry, kind in _penalties_in(match):
        if board is None or seat in (board.a_id, board.b_id):
            lost[entry != match.a_id] += cost.get(Penalty.Kind(kind), 0)
    return min(lost[0], games), min(lost[1], games)


def require_possible(match: Match, board: Board | None, score: Score) -> None:
    if fault := _fault(match, board, score, forfeited(match, board)):
        raise Refused(fault)


def _fault(match: Match, board: Board | None, score: Score, lost: tuple[int, int]) -> str:
    event, round_ = match.event, match.round
    if counts_seats(match, board):
        most, total, kind = event.team_size, event.team_size, f"between teams of {event.team_size}"
        total += round_.is_cut and total % 2 == 0  # a deciding game
    else:
        most, total, kind = round_.games_to_win, round_.best_of, f"in a best of {round_.best_of}"
    if score.double_loss:
        if score != DOUBLE_LOSS:
            return "A double loss has no score."
    elif min(score[:3]) < 0 or max(score[:2]) > most or not 0 < sum(score[:3]) <= total:
        return f"{score} is not possible {kind}."
    if score.a == score.b and round_.is_cut:
        return "A match in the cut needs a winner."
    if score.double_loss:
        return ""
    if score.a == score.b and event.at_time == Event.AtTime.DOUBLE_LOSS and not counts_seats(match, board):
        return "This event has no draws: both lose a level match."
    both_forfeit = min(lost) == most  # in the cut, the judges then say who goes on
    if (score.b < lost[0] or score.a < lost[1]) and not both_forfeit:
        return "That score leaves out a loss by penalty. Count it in, or have the penalty withdrawn."
    return ""


def usual_scores(match: Match, board: Board | None, lost: tuple[int, int] = (0, 0)) -> list[Score]:
    """Those that get a button: the first side's wins, the level results, then the second side's."""
    most = match.event.team_size if counts_seats(match, board) else match.round.games_to_win
    wins = [Score(a, b) for a, b in product(range(most, 0, -1), range(most)) if a > b]
    if counts_seats(match, board):
        wins = [score for score in wins if score.a >= match.event.fewest_players]
    level = [Score(1, 1), DRAW] if most > 1 else [DRAW]
    if match.event.at_time == Event.AtTime.DOUBLE_LOSS:
        level.append(DOUBLE_LOSS)
    candidates = [*wins, *level, *(Score(score.b, score.a) for score in reversed(wins))]
    return [score for score in candidates if not _fault(match, board, score, lost)]


def final_score(round_: Round, winners: Sequence[int | None]) -> Score | None:
    """From each game's winning side. None while more are needed: in the cut a drawn game is played again."""
    score = Score(winners.count(0), winners.count(1), 0 if round_.is_cut else winners.count(None))
    return score if max(score.a, score.b) >= round_.games_to_win or sum(score[:3]) >= round_.best_of else None


def tally(match: Match, boards: Iterable[Board]) -> Score | None:
    """The score of teams that play seat against seat, once one has most seats or all have played."""
    scores = [board.score for board in boards]
    played = [score for score in scores if score]
    a, b = sum(s.a > s.b for s in played), sum(s.b > s.a for s in played)
    draws = sum(s.a == s.b and not s.double_loss for s in played)
    if max(a, b) < match.event.fewest_players and None in scores:
        return None
    if a == b and match.round.is_cut:
        return None  # the staff enter the deciding game's result
    is_lost_by_both = (
        a == b
        and a + b + draws < len(scores)
        and (a + draws == 0 or match.event.at_time == Event.AtTime.DOUBLE_LOSS)
    )
    return DOUBLE_LOSS if is_lost_by_both else Score(a, b, draws)


def in_words(match: Match, board: Board | None, score: Score | None) -> str:
    if score is None:
        return "no result"
    if score.a == score.b:
        return "both lose" if score.double_loss else f"a draw, {score}" if score.a else "a draw"
    sides = board or match
    winner, high, low = (sides.a, score.a, score.b) if score.a > score.b else (sides.b, score.b, score.a)
    return f"{winner} wins {Score(high, low, score.draws)}"
