"""Requests and workers at the same moment. They tell most on PostgreSQL, where transactions overlap."""

from functools import partial

import pytest

from foundation.audit.services import log_of
from tests.tournaments.online.sitting import (
    challenge,
    fresh,
    next_move,
    online_round,
    play,
    players_of,
    see,
    sit,
    starter,
    work,
)
from tests.tournaments.running import together, win
from tournaments.events.models import Match, Score
from tournaments.online import moves, scheduling
from tournaments.online.challenges import join_table
from tournaments.online.judging import record_now, rewind
from tournaments.online.matches import sit_down
from tournaments.online.models import Move, Table

pytestmark = pytest.mark.usefixtures("transactional_db")


def test_copies_of_a_move_count_once_and_rival_answers_have_one_winner(table, two):
    assert together(*[next_move(table, two)] * 4) == 4
    assert Move.objects.count() == 1
    while len(see(table, two[fresh(table).asked]).decision.options) == 1:
        next_move(table, two)()
    before = Move.objects.count()
    assert together(*(next_move(table, two, lambda s, n=n: s.decision.options[n]) for n in (0, 1))) == 1
    assert Move.objects.count() == before + 1


def test_one_of_several_gets_the_last_seat(cast, classic):
    table, deck = challenge(cast.player), starter(classic)
    rivals = (cast.opponent, cast.outsider, cast.judge)
    assert together(*(partial(join_table, table=fresh(table), deck=deck, by=by) for by in rivals)) == 1


def test_players_who_sit_and_concede_together_make_one_table_and_one_result(new_event):
    match = online_round(new_event).matches.get()
    people = players_of(match)
    assert together(*(partial(sit_down, match=Match.objects.get(), by=by) for by in people * 2)) == 4
    table = Table.objects.get()
    assert together(*(partial(moves.concede, table=fresh(table), game=1, by=by) for by in people)) == 2
    together(work, work, scheduling.keep_time)
    assert Move.objects.count() == 1
    assert log_of(match.event).filter(verb__in=["decided", "corrected"]).count() == 1


def test_a_teams_boards_that_end_together_add_up(new_event):
    match = online_round(new_event, ["X: A, B, C", "Y: D, E, F"], teams="seats", team_size=3).matches.get()
    for board in (1, 2, 3):
        table, people = sit(match, board)
        moves.concede(table=table, game=1, by=people[board == 2])
    together(work, work, work)
    assert Match.objects.get().score == Score(1, 2)


def test_judges_players_and_workers_never_deadlock(new_event, cast):
    match = online_round(new_event).matches.get()
    table, people = sit(match)

    def take_back():
        rewind(game=table.games.get(), to=2, reason="A misclick", by=cast.judge)

    for _ in range(3):
        together(next_move(play(table, people, 4), people), take_back, lambda: see(table, people[0]))
        assert len(record_now(table.games.get()).actions) == 2
        moves.concede(table=fresh(table), game=1, by=people[0])
        together(work, lambda: win(Match.objects.get(), match.a.name, correct=True, by=cast.judge))
        assert (Match.objects.get().source, Match.objects.get().score) == ("reported", Score(1, 0))
        take_back()
