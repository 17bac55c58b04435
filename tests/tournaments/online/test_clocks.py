import pytest
from django.core.exceptions import PermissionDenied

from foundation.errors import Refused
from tests.tournaments.online.sitting import challenge, fresh, lose, next_move, play, see, starter, work
from tournaments.online import scheduling
from tournaments.online.challenges import join_table
from tournaments.online.judging import add_time, pause, resume
from tournaments.online.models import Heartbeat

DAY = 24 * 3600


def clocks(table):
    return [player.seconds for player in see(table, None).players]


def test_only_the_asked_clock_runs_and_an_answer_adds_three_seconds(time, two):
    table = challenge(*two, minutes=2)
    asked = table.asked
    time.run(50)
    assert (clocks(table)[asked], clocks(table)[1 - asked]) == (70, 120)
    next_move(table, two)()
    assert (clocks(table)[asked], clocks(table)[1 - asked]) == (73, 120)
    play(table, two, 40)
    assert clocks(table) == [120, 120]


def test_the_scheduler_ends_a_game_whose_clock_has_run_out(time, two):
    table = challenge(*two, minutes=1)
    time.run(59)
    assert fresh(table).stage == "playing"
    time.run(1)
    assert fresh(table).winning_side == 1 - table.asked
    assert [action.do for action in table.games.get().stored.record.actions] == ["time-out"]


def test_a_move_after_the_flag_does_not_beat_the_scheduler(time, two):
    table = challenge(*two, minutes=1)
    send = next_move(table, two)
    time.run(59)
    time.jump(2)
    send()
    work()
    assert fresh(table).winning_side == 1 - table.asked


@pytest.mark.parametrize("moves_before_the_first_beat", [False, True])
def test_an_outage_costs_eight_seconds_at_most(time, two, moves_before_the_first_beat):
    table = challenge(*two, minutes=1)
    time.run(10)
    time.jump(3 * DAY)
    if moves_before_the_first_beat:
        next_move(table, two)()
    scheduling.keep_time()
    assert fresh(table).stage == "playing"
    assert clocks(table)[table.asked] == 60 - 10 - 8 + 3 * moves_before_the_first_beat
    time.run(60)
    assert fresh(table).stage == "over"


def test_an_outage_before_the_very_first_beat_costs_nothing(time, two):
    table = challenge(*two, minutes=1)
    time.jump(DAY)
    scheduling.keep_time()
    assert clocks(table)[table.asked] == 60
    time.run(60)
    assert fresh(table).stage == "over"


def test_by_days_each_move_has_the_whole_time(time, two):
    table = challenge(*two, days=2)
    for _ in range(4):
        time.run(2 * DAY - 1)
        next_move(table, two)()
    late = fresh(table).asked
    time.run(2 * DAY)
    assert fresh(table).winning_side == 1 - late


def test_without_a_clock_nothing_is_due_and_the_scheduler_writes_nothing(time, table):
    before = list(Heartbeat.objects.values())
    time.run(20 * DAY)
    assert (fresh(table).stage, clocks(table)) == ("playing", [None, None])
    assert list(Heartbeat.objects.values()) == before


def test_a_bot_has_no_clock_and_its_thinking_costs_nobody(time, cast):
    table = challenge(cast.player, bots=1, minutes=1)
    while fresh(table).asked == 0:
        next_move(table, [cast.player])()
    time.run(600)
    assert (fresh(table).asked, clocks(table)) == (0, [60, None])


def test_a_judge_pauses_and_adds_time(time, two, cast):
    table = challenge(*two, minutes=1)
    send = next_move(table, two)
    time.run(20)
    for by in (*two, cast.judge):
        with pytest.raises(PermissionDenied):
            pause(table=table, by=by)
    pause(table=table, by=cast.owner)
    time.run(3600)
    assert see(table, two[table.asked]).decision is None
    with pytest.raises(Refused, match="paused"):
        send()
    resume(table=table, by=cast.owner)
    time.run(10)
    asked = table.asked
    add_time(table=table, number=asked, minutes=2, by=cast.owner)
    send()
    assert clocks(table)[asked] == 60 - 20 - 10 + 120


def test_the_next_game_begins_after_a_minute_with_full_clocks(time, two):
    table = challenge(*two, minutes=5, best_of=3)
    time.run(100)
    lose(table, two[0])
    time.run(59)
    assert see(table, two[0]).starts_in == pytest.approx(1)
    time.run(1)
    assert (fresh(table).stage, fresh(table).playing, clocks(table)) == ("playing", 2, [300, 300])


def test_an_old_challenge_starts_its_clocks_once_both_have_moved(time, two, classic):
    table = challenge(two[0], minutes=1)
    time.run(DAY)
    join_table(table=table, deck=starter(classic), by=two[1])
    time.run(3600)
    assert (fresh(table).stage, fresh(table).note) == (
        "playing",
        "The clocks start once each player has moved.",
    )
    assert play(table, two, 8).note == ""
    time.run(60)
    assert fresh(table).stage == "over"


def test_an_old_tag_fight_starts_no_clock_though_its_seats_fill_together(time, four):
    table = challenge(four[0], rule_set="vanguard-tag", minutes=1)
    time.run(DAY)
    for each in four[1:]:
        join_table(table=table, deck=starter(table.format), by=each)
    time.run(3600)
    assert fresh(table).stage == "playing"
