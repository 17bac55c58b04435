"""Who plays whom at a match's table, in the order of the engine's seats."""

from typing import NamedTuple

from decks.formats.models import Format
from engine.rulesets import RULE_SETS
from foundation.compiled import compiled
from tournaments.events.models import Board, Event, Match, Seat

_seats_of = compiled(lambda entries: Seat.objects.filter(entry__in=entries))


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
    boards = match.boards.select_related("a__player", "b__player") if event.is_for_teams else []
    if event.teams == Event.Teams.SEATS:
        return [Contest(board, [board.a, board.b]) for board in boards if board.a and board.b]
    if event.teams == Event.Teams.TAG:
        seats = [seat for seat in (*(each.a for each in boards), *(each.b for each in boards)) if seat]
    else:
        seats = _seats_at(match)
    return [Contest(None, seats)] if len(seats) == 2 * event.team_size else []


def _seats_at(match: Match) -> list[Seat]:
    entries = {entry.pk: entry for entry in match.entries}
    seats = _seats_of(tuple(entries))
    for seat in seats:
        seat.entry = entries[seat.entry_id]
    return sorted(seats, key=lambda seat: seat.entry_id != match.a_id)


def rule_set_for(format_: Format, hands: str) -> str:
    closed = RULE_SETS[format_.rule_set].with_closed_hands
    return closed if closed and hands == Event.Hands.CLOSED else format_.rule_set
