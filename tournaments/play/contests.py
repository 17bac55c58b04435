"""Who plays whom at a match's table, in the order of the engine's seats."""

from typing import NamedTuple

from decks.formats.models import Format
from engine.rulesets import RULE_SETS
from tournaments.events.models import Board, Event, Match, Seat


class Contest(NamedTuple):
    """The games that give one score: a whole match, or one board of teams that play seat against seat."""

    board: Board | None
    seats: list[Seat]  # side `a` first

    @property
    def number(self) -> int:
        return self.board.number if self.board else 0


def contests_of(match: Match) -> list[Contest]:
    """Without those at which a player is missing."""
    event = match.event
    boards = match.boards.select_related("a__player", "b__player")
    if event.teams == Event.Teams.SEATS:
        return [Contest(board, [board.a, board.b]) for board in boards if board.a and board.b]
    if event.teams == Event.Teams.TAG:
        seats = [seat for seat in (*(each.a for each in boards), *(each.b for each in boards)) if seat]
    else:
        seats = [seat for entry in match.entries for seat in entry.seats.all()]
    return [Contest(None, seats)] if len(seats) == 2 * event.team_size else []


def rule_set_for(format_: Format, hands: str) -> str:
    closed = RULE_SETS[format_.rule_set].with_closed_hands
    return closed if closed and hands == Event.Hands.CLOSED else format_.rule_set
