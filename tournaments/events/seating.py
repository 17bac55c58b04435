"""Putting a round's matches at tables, and teams' players in their seats."""

from collections.abc import Sequence
from itertools import count

from tournaments.events.models import Board, Event, Match, Round, Score, Seat, Source


def full_win(round_: Round) -> int:
    """The most that a side can score in a match."""
    return round_.event.team_size if round_.event.teams == Event.Teams.SEATS else round_.games_to_win


def bye(round_: Round, entry_id: int, why: Match.Why) -> Match:
    return Match(round=round_, a_id=entry_id, why=why).set_score(Score(_bye_wins(round_), 0), Source.BYE)


def _bye_wins(round_: Round) -> int:
    # Where points are by the game, a 2-0 bye could be worth more than a win, or less.
    return full_win(round_) if round_.event.tiebreaks == Event.Tiebreaks.SOS else 2


def score_byes_again(event: Event) -> None:
    for round_ in event.rounds.all():
        round_.matches.filter(source=Source.BYE).update(wins_a=_bye_wins(round_))


def seat(round_: Round, matches: Sequence[Match]) -> None:
    """Save new matches. Each gets a player's fixed table, or else the lowest that is free, in order."""
    event = round_.event
    fixed = dict(event.entries.exclude(fixed_table=None).values_list("pk", "fixed_table"))
    taken = set(round_.matches.values_list("table", flat=True))
    played = [match for match in matches if match.b_id]
    for match in played:
        wishes = (fixed[pk] for pk in (match.a_id, match.b_id) if pk in fixed)
        match.table = next((table for table in wishes if table not in taken), None)
        taken.add(match.table)
    free = (table for table in count(1) if table not in taken)
    for match in played:
        match.table = match.table or next(free)
    Match.objects.bulk_create(matches)
    if event.is_for_teams and any(match.why != Match.Why.IMPORTED for match in played):
        _seat_teams(round_, played)


def _seat_teams(round_: Round, matches: Sequence[Match]) -> None:
    event = round_.event
    seats = Seat.objects.filter(entry__event=event).exclude(number=None).values_list("entry", "number", "pk")
    sitting: dict[tuple[int | None, int | None], int] = {(entry, number): pk for entry, number, pk in seats}
    boards = [
        Board(match=match, number=n, a_id=sitting.get((match.a_id, n)), b_id=sitting.get((match.b_id, n)))
        for match in matches
        for n in range(1, event.team_size + 1)
    ]
    for board in boards:
        if event.teams == Event.Teams.SEATS and not (board.a_id and board.b_id):
            wins = [round_.games_to_win if present else 0 for present in (board.a_id, board.b_id)]
            board.set_score(Score(wins[0], wins[1], double_loss=not any(wins)), Source.RULED)
    Board.objects.bulk_create(boards)
