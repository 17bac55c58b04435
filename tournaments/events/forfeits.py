"""Which match a loss by penalty falls on, and what result it forces there."""

from collections.abc import Iterable

from django.db.models import Q

from tournaments.events import scores
from tournaments.events.models import Board, Event, Match, Penalty, Score, Seat


def plays_in(seat: Seat, match: Match) -> bool:
    if match.event.is_for_teams:
        return match.boards.filter(Q(a=seat, b__isnull=False) | Q(b=seat, a__isnull=False)).exists()
    return match.b_id is not None and seat.entry_id in (match.a_id, match.b_id)


def own_board(seat: Seat, match: Match) -> Board | None:
    """The seat's own game, where it has one."""
    is_own = match.event.teams == Event.Teams.SEATS
    return match.boards.filter(Q(a=seat) | Q(b=seat)).first() if is_own else None


def forced_score(match: Match, lost_a: int, lost_b: int) -> Score | None:
    """None while there is a game left to play, and in the cut if both have lost: the judges then decide."""
    games = match.round.games_to_win
    if lost_a == lost_b == games:
        return None if match.round.is_cut else scores.DOUBLE_LOSS
    return Score(lost_b, lost_a) if games in (lost_a, lost_b) else None


def assign_waiting(event: Event, new: Iterable[Match]) -> list[tuple[Match, Board | None]]:
    """Put each loss that waits on its player's first of these matches. Says which games now have one."""
    waiting = Penalty.objects.filter(
        seat__entry__event=event, match=None, kind__in=Penalty.LOSSES, is_withdrawn=False
    ).select_related("seat")
    if not waiting:
        return []
    playable = [match for match in new if not (match.source or match.round.is_preview)]
    games = []
    for penalty in waiting:
        if match := next((each for each in playable if _has_a_game_to_lose(penalty.seat, each)), None):
            penalty.match, penalty.replaced = match, None  # what it overturned went with its last match
            penalty.save(update_fields=["match", "replaced"])
            games.append((match, own_board(penalty.seat, match)))
    return list(dict.fromkeys(games))


def _has_a_game_to_lose(seat: Seat, match: Match) -> bool:
    if seat.entry_id not in (match.a_id, match.b_id) or not plays_in(seat, match):
        return False
    lost_a, lost_b = scores.forfeited(match, own_board(seat, match))
    return (lost_a if seat.entry_id == match.a_id else lost_b) < match.round.games_to_win
