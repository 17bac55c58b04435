"""Online matches as an event and a league see them."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from engine.core.replay import game_after
from engine.core.state import State
from foundation.accounts.actors import SYSTEM
from foundation.audit.services import log_of
from foundation.errors import Refused, Unconfirmed
from foundation.jobs import runner
from foundation.jobs.models import Job
from tests.tournaments.leagues.seasons import place
from tests.tournaments.online.sitting import (
    carry_on,
    format_of,
    fresh,
    give_decks,
    lose,
    next_move,
    online_round,
    play,
    players_of,
    see,
    sit,
    work,
)
from tests.tournaments.running import pair, points, win
from tournaments.events import attendance, editing, penalties, results, rounds, services
from tournaments.events.models import Event, Match, Player, Score, Seat
from tournaments.leagues import deadlines, fixtures, seasons
from tournaments.leagues.meetings import meetings_in
from tournaments.online import moves
from tournaments.online.challenges import leave_table
from tournaments.online.judging import pause, record_now
from tournaments.online.matches import obstacles, sit_down
from tournaments.online.models import Move, OnlineGame, Table
from tournaments.online.pulses import pulses_of


@pytest.fixture
def new_match(new_event):
    return lambda names="AB", **settings: online_round(new_event, names, **settings).matches.first()


def result_of(scored):
    scored.refresh_from_db()
    return scored.source, scored.score


def test_a_whole_game_is_reported_once_and_counts_for_standings_and_ratings(new_match):
    match = new_match()
    table, people = sit(match)
    winner = play(table, people).winning_side
    Job.objects.filter(kind="online.check-game").update(state="queued")  # as if it had been lost
    work()
    assert result_of(match) == ("refereed", Score(1 - winner, winner))
    assert points(match.event)[match.entries[winner].name] == 3
    assert log_of(match.event).filter(verb__in=["decided", "corrected"]).count() == 1
    assert len(meetings_in(match.event.organisation, teams=False)) == 1
    registered = [seat.revision.name for each in match.entries for seat in each.members]
    assert [deck.name for deck in match.games.get().record.decks] == registered


def test_a_record_that_replays_to_another_result_is_not_reported(new_match):
    match = new_match()
    table, people = sit(match)
    moves.concede(table=table, game=1, by=people[0])
    OnlineGame.objects.update(winning_side=0)
    work()
    assert result_of(match) == ("", None)
    assert (fresh(table).is_paused, fresh(table).due) == (True, None)
    assert "does not replay" in match.calls.get().note


def test_the_seed_follows_the_rule_for_lists(new_match, cast):
    match = new_match()
    table, people = sit(match)
    lose(table, people[0])
    readers, pulse = (people[0], cast.outsider, cast.judge), pulses_of(table.code)
    assert [bool(see(table, each).games[0].seed) for each in readers] == [False, False, True]
    Event.objects.update(lists_published=True)
    assert [bool(see(table, each).games[0].seed) for each in readers] == [True, True, True]
    assert not pulses_of(table.code) & pulse


def test_play_begins_when_both_are_ready_and_readiness_lapses(new_match, time, cast):
    match = new_match(online_minutes=7)
    a, b = players_of(match)
    with pytest.raises(PermissionDenied):
        sit_down(match=match, by=cast.judge)
    table = sit_down(match=match, by=a)
    time.run(600)
    assert sit_down(match=match, by=b).stage == "waiting"
    leave_table(table=table, by=b)
    assert sit_down(match=match, by=a).stage == "waiting"
    moves.get_ready(table=fresh(table), by=b)
    assert (fresh(table).stage, fresh(table).clock_in_words) == ("playing", "7 minutes each")
    assert sit_down(match=match, by=a) == Table.objects.get()


def test_an_opponent_cannot_keep_a_player_ready_who_may_have_gone(new_match, time):
    match = new_match(online_minutes=7)
    a, b = players_of(match)
    table = sit_down(match=match, by=a)
    time.run(599)
    leave_table(table=table, by=b)
    time.run(1)
    assert sit_down(match=match, by=b).stage == "waiting"


def test_sitting_down_at_a_tag_fight_holds_no_longer_for_others_coming(new_match, time):
    match = new_match(["X: A, B", "Y: C, D"], format=format_of("vanguard-tag"), online_minutes=7)
    for each in players_of(match):
        time.run(400)
        table = sit_down(match=match, by=each)
    assert [player.is_ready for player in see(table, None).players] == [False, False, True, True]


def test_what_keeps_a_match_from_being_played_online(new_match, match):
    assert obstacles(match) == ["This event's matches are not played online."]
    online = new_match("ABC")
    assert obstacles(online) == []
    assert obstacles(online.round.matches.get(b=None)) == ["There is nobody to play."]
    Seat.objects.filter(entry=online.a).update(revision=None)
    with pytest.raises(Refused, match=f"{online.a} has registered no deck"):
        sit(online)
    assert not Table.objects.exists()


def test_a_player_cannot_report_over_a_game_in_play(new_match):
    match = new_match(needs_confirming=False)
    _, people = sit(match)
    with pytest.raises(Refused, match="being played online"):
        win(match, match.a.name, by=people[0])


def test_staff_cannot_rule_on_their_own_match_while_it_runs(new_match, cast):
    match = new_match()
    table, _ = sit(match)
    Player.objects.filter(name=match.b.name).update(user=cast.organiser)
    match = Match.objects.get()
    with pytest.raises(Refused, match="being played online"):
        win(match, match.b.name, by=cast.organiser)
    with pytest.raises(Refused, match="another judge"):
        game_loss(match, cast.organiser)
    pause(table=table, by=cast.judge)
    win(match, match.b.name, by=cast.organiser)
    assert result_of(match) == ("reported", Score(0, 1))


def test_a_judges_result_stops_play_and_clearing_it_loses_nothing(new_match, time, cast):
    match = new_match(online_minutes=1)
    table, people = sit(match)
    send = next_move(play(table, people, 6), people)
    win(match, match.b.name, by=cast.judge)
    time.run(3600)
    with pytest.raises(Refused, match="No game"):
        send()
    assert (fresh(table).stage, result_of(match)) == ("closed", ("reported", Score(0, 1)))
    results.clear_result(match=match, by=cast.judge)
    time.run(3600)
    send()
    assert (fresh(table).stage, Move.objects.count()) == ("playing", 7)


def test_a_judges_result_stands_over_one_that_is_being_checked(new_match, cast):
    match = new_match()
    table, people = sit(match)
    moves.concede(table=table, game=1, by=people[1])
    win(match, match.b.name, by=cast.judge)
    work()
    assert result_of(match) == ("reported", Score(0, 1))
    results.clear_result(match=match, by=cast.judge)
    work()
    assert result_of(match) == ("refereed", Score(1, 0))


@pytest.mark.parametrize("is_given_first", [True, False])
def test_a_game_loss_counts_as_a_game(new_match, cast, is_given_first):
    match = new_match(best_of=3)

    def penalise():
        penalties.give_penalty(seat=match.a.members[0], kind="game-loss", reason="Late", by=cast.judge)

    if is_given_first:
        penalise()
    table, people = sit(match)
    assert see(table, None).score == (0, int(is_given_first))
    carry_on(lose(table, people[0]), people)
    if not is_given_first:
        penalise()
    assert (fresh(table).stage, result_of(match)) == ("over", ("refereed", Score(0, 2)))


def test_a_player_who_drops_plays_on_or_loses_on_time(new_match, time):
    match = new_match(online_minutes=1)
    table, people = sit(match)
    attendance.drop(entry=match.entries[table.asked], by=people[table.asked])
    time.run(60)
    assert result_of(match) == ("refereed", Score(table.asked, 1 - table.asked))


def test_a_game_in_play_is_not_paired_away_by_accident(new_match, cast):
    match = new_match("ABCD")
    table, _ = sit(match)
    event, other = match.event, match.round.matches.last()
    with pytest.raises(Unconfirmed, match="under way online"):
        rounds.undo_round(event=event, by=cast.organiser)
    with pytest.raises(Refused, match="pause it first"):
        editing.pair_by_hand(event=event, a=match.a, b=other.a, by=cast.organiser)
    pause(table=table, by=cast.judge)
    editing.pair_by_hand(event=event, a=match.a, b=other.a, by=cast.organiser)
    assert not pulses_of(table.code)


def test_an_undone_round_takes_its_tables_and_their_jobs_do_nothing(new_match, cast):
    match = new_match()
    table, people = sit(match)
    moves.concede(table=table, game=1, by=people[0])
    rounds.undo_round(event=match.event, confirmed=True, by=cast.organiser)
    runner.run(table.job_id)
    assert Job.objects.get(pk=table.job_id).result == {"games": 0}
    services.delete_event(event=match.event, by=cast.organiser)


@pytest.mark.parametrize(("hands", "rule_set"), [("open", "vanguard-tag"), ("closed", "vanguard-tag-closed")])
def test_a_tag_fight_seats_partners_together_and_one_concedes_for_both(new_match, hands, rule_set):
    match = new_match(["X: A, B", "Y: C, D"], format=format_of("vanguard-tag"), hands=hands)
    table, people = sit(match)
    assert table.rule_set == rule_set
    assert [chair.seat.entry for chair in table.seated] == [match.a, match.a, match.b, match.b]
    lose(table, people[1])
    assert result_of(match) == ("refereed", Score(0, 1))


def test_teams_play_a_table_a_seat_and_the_last_plays_on(new_match):
    match = new_match(["X: A, B, C", "Y: D, E, F"], teams="seats", team_size=3)
    tables = [sit(match, board) for board in (1, 2, 3)]
    for table, people in tables[:2]:
        lose(table, people[1])
    assert result_of(match) == ("refereed", Score(2, 0))
    lose(tables[2][0], tables[2][1][0])
    assert result_of(match) == ("refereed", Score(2, 1))
    assert len(meetings_in(match.event.organisation, teams=False)) == 3


@pytest.mark.parametrize(
    ("settings", "score"),
    [
        ({}, Score(0, 0, 1)),
        ({"at_time": "double-loss"}, Score(0, 0, 0, True)),
        ({"structure": "cut-only"}, None),
    ],
)
def test_a_draw_is_scored_by_the_events_rule_and_played_again_in_the_cut(
    new_match, monkeypatch, settings, score
):
    match = new_match(**settings)
    table, people = sit(match)

    both_lose = State.lose
    monkeypatch.setattr(State, "lose", lambda self, _, rule: both_lose(self, [0, 1], rule))
    lose(table, people[0])
    assert (result_of(match)[1], fresh(table).stage) == (score, "over" if score else "between")


def test_a_refereed_win_moves_the_bracket_on(new_event):
    round_ = online_round(new_event, "ABCD", structure="cut-only")
    winners = set()
    for match in round_.matches.all():
        table, people = sit(match)
        lose(table, people[0])
        winners.add(match.b)
    assert set(pair(round_.event).matches.get().entries) == winners


def test_a_leagues_fixtures_are_played_online_and_a_deadline_spares_a_game_in_play(cast, classic):
    season = seasons.create_season(
        name="Winter", format=classic, kind="fixtures", venue="online", by=cast.organiser
    )
    division = season.divisions.get()
    place(division, "ABCD")
    give_decks(division.fixtures)
    due = timezone.now() + timedelta(days=7)
    fixtures.pair_fixtures(season=season, first_due=due, days=7, by=SYSTEM)
    played, unplayed = Match.objects.filter(round__number=1)
    table, people = sit(played)
    waiting = sit_down(match=unplayed, by=players_of(unplayed)[0])
    deadlines.enforce_deadlines(due)
    assert (fresh(table).stage, fresh(waiting).stage) == ("playing", "closed")
    lose(table, people[0])
    assert result_of(played) == ("refereed", Score(0, 1))


def game_loss(match, by):
    return penalties.give_penalty(seat=match.a.members[0], kind="game-loss", reason="Late", by=by)


@pytest.mark.parametrize("stage", ["between", "playing"])
def test_a_match_that_a_penalty_ended_goes_on_once_that_is_withdrawn(new_match, cast, time, stage):
    match = new_match(best_of=3, online_minutes=1)
    table, people = sit(match)
    lose(table, people[0])
    if stage == "playing":
        play(carry_on(table, people), people, 5)
    before = see(table, people[0])
    penalties.withdraw_penalty(penalty=game_loss(match, cast.judge), by=cast.judge)
    after = see(table, people[0])
    assert (after.stage, after.score, after.view) == (stage, (0, 1), before.view)
    assert result_of(match) == ("", None)
    assert table.games.first().stored.is_sealed
    for _ in range(2):
        time.run(3600)  # the players have gone, so no clock runs in this game or the next
    assert fresh(table).stage == "playing"
    carry_on(lose(table, people[1]), people)
    lose(table, people[1])
    assert result_of(match) == ("refereed", Score(2, 1))


def test_a_withdrawn_penalty_resets_no_bracket_without_a_judge(new_event, cast):
    round_ = online_round(new_event, "ABCD", structure="cut-only", best_of=3, cut_best_of=3)
    match, other = round_.matches.all()
    table, people = sit(match)
    lose(table, people[0])
    penalty = game_loss(match, cast.judge)
    results.report_result(match=other, wins={other.a_id: 2}, by=cast.judge)
    pair(round_.event)
    penalties.withdraw_penalty(penalty=penalty, by=cast.judge)
    assert result_of(match) == ("refereed", Score(0, 2))
    assert "withdrawn penalty" in match.calls.get().note
    results.clear_result(match=match, confirmed=True, by=cast.judge)
    assert (fresh(table).stage, see(table, None).score) == ("between", (0, 1))


def test_a_stopped_games_seed_waits_for_the_events_end_and_is_spent_if_play_goes_on(new_match, cast):
    match = new_match()
    table, people = sit(match)
    before = see(play(table, people, 6), people[0])
    win(match, match.b.name, by=cast.judge)

    def shown():
        return [see(table, each).games[0].seed for each in (cast.judge, people[0])]

    assert shown() == ["", ""]
    pulses = pulses_of(table.code)
    services.finish_event(event=match.event, by=cast.organiser)
    assert shown() == [table.games.get().seed, ""]
    assert not pulses & pulses_of(table.code)
    known = record_now(table.games.get())
    results.clear_result(match=match, confirmed=True, by=cast.judge)
    assert shown() == ["", ""]
    assert see(table, people[0]).view == before.view
    old, new = (
        [card.key for card in game_after(table.rules, record).state.players[0].deck]
        for record in (known, record_now(table.games.get()))
    )
    assert old != new
    assert lose(play(table, people, 6), people[0]).stage == "over"


def won_despite_a_game_loss(match, judge, board=0, **concession):
    penalty = game_loss(match, judge)
    table, people = sit(match, board)
    while lose(table, people[1], **concession).stage != "over":
        carry_on(table, people)
    assert see(table, None).score == (2, 1)
    return table, penalty


@pytest.mark.parametrize("whole_match", [False, True])
@pytest.mark.parametrize("board", [0, 1])
def test_a_withdrawn_game_loss_leaves_the_score_of_a_match_won_despite_it(
    new_match, cast, board, whole_match
):
    teams = {"names": ["X: A, B, C", "Y: D, E, F"], "teams": "seats", "team_size": 3} if board else {}
    match = new_match(best_of=3, **teams)
    table, penalty = won_despite_a_game_loss(match, cast.judge, board, whole_match=whole_match)
    pulses = pulses_of(table.code)
    penalties.withdraw_penalty(penalty=penalty, by=cast.judge)
    assert result_of(match.boards.get(number=board) if board else match) == ("refereed", Score(2, 0))
    assert (fresh(table).stage, see(table, None).score) == ("over", (2, 0))
    assert not pulses & pulses_of(table.code)


def test_a_result_that_comes_back_counts_no_game_loss_withdrawn_meanwhile(new_match, cast):
    match = new_match(best_of=3)
    _, first = won_despite_a_game_loss(match, cast.judge)
    second = penalties.give_penalty(
        seat=first.seat, kind="match-loss", reason="Rude", match=match, by=cast.judge
    )
    penalties.withdraw_penalty(penalty=first, by=cast.judge)
    assert result_of(match) == ("ruled", Score(0, 2))
    penalties.withdraw_penalty(penalty=second, by=cast.judge)
    assert result_of(match) == ("refereed", Score(2, 0))


def test_the_staffs_own_result_outlasts_a_withdrawn_game_loss(new_match, cast):
    match = new_match(best_of=3)
    _, penalty = won_despite_a_game_loss(match, cast.judge)
    results.report_result(match=match, wins={match.a_id: 1, match.b_id: 2}, correct=True, by=cast.judge)
    penalties.withdraw_penalty(penalty=penalty, by=cast.judge)
    assert result_of(match) == ("reported", Score(1, 2))


def test_a_game_loss_that_a_finished_score_already_covers_overturns_nothing(new_match, cast):
    match = new_match(best_of=3)
    table, people = sit(match)
    for loser in (0, 1, 1):
        carry_on(lose(table, people[loser]), people)
    penalties.give_penalty(
        seat=match.a.members[0], kind="game-loss", reason="Late", match=match, by=cast.judge
    )
    assert result_of(match) == ("refereed", Score(2, 1))
