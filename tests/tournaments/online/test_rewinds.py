import hashlib

import pytest
from django.core.exceptions import PermissionDenied

from engine.core.replay import game_after, replay
from foundation.audit.services import log_of
from foundation.errors import Conflict, Refused, Unconfirmed
from tests.tournaments.online.sitting import (
    carry_on,
    challenge,
    fresh,
    lose,
    next_move,
    online_round,
    play,
    see,
    sit,
    work,
)
from tests.tournaments.running import win
from tournaments.events import services
from tournaments.events.models import Event, Player, Score
from tournaments.online import moves, rebuilding
from tournaments.online.judging import record_now, resume, rewind


@pytest.fixture
def take_back(cast):
    def call(table, to, number=1, by=cast.judge, **more):
        rewind(game=table.games.get(number=number), to=to, by=by, **{"reason": "A misclick"} | more)
        return fresh(table)

    return call


@pytest.fixture
def seated(new_event):
    return lambda **settings: sit(online_round(new_event, **settings).matches.get())


def score_of(table):
    return fresh(table).match.score


def test_the_table_goes_back_and_the_record_keeps_what_was_abandoned(seated, take_back):
    table, people = seated()
    then = [see(play(table, people, 12 * (n == 0)), each) for n, each in enumerate(people)]
    stale = next_move(table, people)
    stale()
    before = record_now(play(table, people, 9).current)
    take_back(table, 12)
    now = [see(table, each) for each in people]
    assert [(s.view, s.events, s.decision) for s in now] == [(s.view, s.events, s.decision) for s in then]
    with pytest.raises(Conflict):
        stale()
    after = record_now(table.games.get())
    [rewound] = after.rewinds
    assert after.actions + rewound.abandoned == before.actions
    assert now[0].games[0].reshuffles == [hashlib.sha256(rewound.seed.encode()).hexdigest()]
    assert rewound.seed not in str(list(log_of(table.match.event).values()))
    old, new = (
        [card.key for card in game_after(table.rules, r, 12).state.players[0].deck] for r in (before, after)
    )
    assert old != new
    assert sorted(old) == sorted(new)


@pytest.mark.parametrize("rule_set", ["vanguard", "buddyfight", "farmilliar"])
def test_a_game_rewound_again_and_again_replays_as_it_was_seen(two, cast, take_back, rule_set):
    table = challenge(*two, rule_set=rule_set)
    for to in (10, 15, 4, 4):
        take_back(play(table, two, 15), to, by=cast.owner)
    seen = see(play(table, two, 15), two[0])
    rebuilding.forget()
    assert see(table, two[0]).view == seen.view
    record = lose(table, two[1]).games.get().stored.record
    assert (len(record.rewinds), replay(table.rules, record).outcome.winner) == (4, 0)


def test_a_finished_match_is_reopened_sealed_and_reported_again(seated, take_back, time, cast):
    table, people = seated(online_minutes=1)
    Event.objects.update(lists_published=True)
    address = lose(play(table, people, 8), people[0]).games.get().stored.code
    take_back(table, 8)
    assert (score_of(table), see(table, people[0]).games[0].seed) == (None, "")
    assert not table.games.get().stored.shows_its_record_to(people[0])
    time.run(3600)  # the players have gone home
    assert fresh(table).stage == "playing"
    resume(table=table, by=cast.judge)
    assert fresh(table).due is not None
    lose(table, people[1])
    assert (score_of(table), table.games.get().stored.code) == (Score(1, 0), address)


def test_clocks_that_wait_can_still_be_started_after_another_rewind(seated, take_back, time, cast):
    table, people = seated(online_minutes=1)
    lose(play(table, people, 8), people[0])
    take_back(table, 8)
    assert take_back(table, 6).note == "The clocks start once each player has moved."
    resume(table=table, by=cast.judge)
    time.run(60)
    assert fresh(table).stage == "over"


def test_a_loss_on_time_is_taken_back_with_time_to_move(seated, take_back, time):
    table, people = seated(online_minutes=5)
    time.run(300)
    assert see(take_back(table, 0), people[0]).players[table.asked].seconds == 60


def test_a_later_game_waits_and_is_taken_up_again(seated, take_back):
    table, people = seated(best_of=3)
    play(carry_on(lose(table, people[0]), people), people, 5)
    second = see(table, people[0]).view
    take_back(table, 0)
    assert (see(table, None).game, see(table, None).score) == (1, (0, 0))
    with pytest.raises(Refused, match="Game 1 is being played again"):
        take_back(table, 0, number=2)
    carry_on(lose(table, people[1]), people)
    assert (see(table, people[0]).view, see(table, None).score) == (second, (1, 0))


def test_a_third_game_that_is_no_longer_needed_does_not_count(seated, take_back):
    table, people = seated(best_of=3)
    for loser in (0, 1, 0):
        carry_on(lose(table, people[loser]), people)
    assert score_of(table) == Score(1, 2)
    lose(take_back(table, 0), people[1])
    assert score_of(table) == Score(2, 0)
    assert (see(table, None).game, see(table, None).outcome.winner) == (1, 0)
    with pytest.raises(Refused, match="settled without game 3"):
        take_back(table, 0, number=3)
    assert score_of(table) == Score(2, 0)


def test_a_rewind_overtakes_the_check_and_a_judges_result(seated, take_back, cast):
    table, people = seated()
    moves.concede(table=table, game=1, by=people[0])
    take_back(table, 0)
    work()
    assert (fresh(table).stage, score_of(table)) == ("playing", None)
    win(table.match, "A", by=cast.judge)
    assert (take_back(table, 0).stage, score_of(table)) == ("playing", None)


def test_reopening_a_finished_event_asks_first(seated, take_back, cast):
    table, people = seated()
    lose(table, people[0])
    services.finish_event(event=table.match.event, by=cast.organiser)
    with pytest.raises(Unconfirmed):
        take_back(table, 0)
    assert (fresh(table).stage, table.games.get().rewinds) == ("over", [])
    lose(take_back(table, 0, confirmed=True), people[1])
    assert (Event.objects.get().state, score_of(table)) == ("finished", Score(1, 0))


def test_who_may_rewind_and_to_where(seated, take_back, cast):
    table, people = seated()
    lose(play(table, people, 3), people[0])
    for to, more, said in ((4, {}, "from 0 to 3"), (-1, {}, "from 0 to 3"), (1, {"reason": " "}, "reason")):
        with pytest.raises(Refused, match=said):
            take_back(table, to, **more)
    Player.objects.filter(name="A").update(user=cast.judge)
    for by in (people[1], cast.outsider, cast.judge):
        with pytest.raises(PermissionDenied):
            take_back(table, 1, by=by)
