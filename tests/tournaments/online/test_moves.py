import hashlib

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction

from engine.core.messages import CONCEDE, PASS, Action
from engine.core.replay import moments, replay
from foundation.errors import Conflict, Refused
from foundation.jobs import runner
from foundation.jobs.models import Job
from tests.tournaments.online.sitting import (
    carry_on,
    challenge,
    fresh,
    idle,
    lose,
    next_move,
    play,
    see,
    starter,
    work,
)
from tournaments.online import moves, rebuilding
from tournaments.online.challenges import join_table
from tournaments.online.judging import pause, record_now, resume
from tournaments.online.models import Move
from tournaments.online.pulses import pulses_of
from tournaments.online.sights import sight_of


def test_a_move_that_is_sent_again_counts_once(table, two):
    first = next_move(table, two)
    first()
    after = pulses_of(table.code)
    first()
    assert (Move.objects.count(), pulses_of(table.code)) == (1, after)
    play(table, two, 3)
    first()
    assert Move.objects.count() == 4


def test_another_answer_from_a_stale_tab_is_refused(table, two):
    while len(see(table, two[fresh(table).asked]).decision.options) == 1:
        next_move(table, two)()
    one, other = (next_move(table, two, lambda sight, n=n: sight.decision.options[n]) for n in (0, 1))
    one()
    with pytest.raises(Conflict, match="moved on"):
        other()


def test_only_the_asked_seat_moves_and_only_by_an_option(table, two, cast):
    asked, other = table.asked, 1 - table.asked
    tries = [
        (cast.outsider, Action(asked, PASS), PermissionDenied),
        (two[other], Action(asked, CONCEDE), PermissionDenied),
        (two[other], Action(other, PASS), Refused),
        (two[asked], Action(asked, CONCEDE), Refused),
        (two[asked], Action(asked, "ride", "Blaster Blade"), Refused),
    ]
    for by, action, refusal in tries:
        with pytest.raises(refusal):
            moves.make_move(table=fresh(table), version=table.version, action=action, by=by)
    assert (Move.objects.count(), fresh(table).pulse) == (0, table.pulse)


def test_neither_a_restart_nor_a_rollback_changes_what_is_seen(table, two):
    play(table, two, 20)
    before = see(table, two[0])
    with transaction.atomic():
        play(table, two, 5)
        see(table, two[0])
        transaction.set_rollback(True)
    after_rollback = see(table, two[0])
    rebuilding.forget()
    for sight in (after_rollback, see(table, two[0])):
        assert (sight.view, sight.events, sight.version) == (before.view, before.events, before.version)


def test_a_start_that_was_rolled_back_does_not_lend_its_decks_to_the_next(cast, classic):
    table = challenge(cast.player)
    with transaction.atomic():
        join_table(table=table, deck=starter(classic, 1), by=cast.outsider)
        transaction.set_rollback(True)
    join_table(table=table, deck=starter(classic, 2), by=cast.opponent)
    remembered = see(table, cast.opponent).view
    rebuilding.forget()
    assert remembered == see(table, cast.opponent).view


def test_a_reader_who_is_overtaken_by_a_move_gets_the_decision_of_their_version(table, two):
    by = two[table.asked]
    before = see(table, by)
    next_move(table, two)()
    late = sight_of(table, by)
    assert (late.version, late.decision, late.pulse) == (before.version, before.decision, before.pulse)


def test_a_poll_is_one_query(table, two, django_assert_num_queries):
    with django_assert_num_queries(1):
        before = pulses_of(table.code)
    assert before == {see(table, each).pulse for each in (*two, None)}
    next_move(table, two)()
    assert not pulses_of(table.code) & before
    assert not pulses_of("nowhere")


@pytest.mark.parametrize(("rule_set", "public"), [("buddyfight", "attack"), ("farmilliar", "combat")])
def test_a_lone_option_passes_by_itself_only_where_no_hand_bears_on_it(two, rule_set, public):
    table, lone = challenge(*two, rule_set=rule_set), []

    def choose(sight):
        lone.extend([sight.decision.prompt] * sight.is_lone)
        return idle(sight)

    play(table, two, 25, choose)
    decisions = [game.decision for game in moments(table.rules, record_now(table.games.get()))][:-1]
    forced = [each.prompt for each in decisions if len(each.options) == 1]
    assert public in forced
    assert lone == [prompt for prompt in forced if prompt != public]


def test_only_a_pass_in_another_players_turn_can_stand(table, two):
    with pytest.raises(Refused, match="another player's turn"):
        next_move(table, two, idle)(keep_passing=True)


def test_a_game_counts_only_once_a_worker_has_replayed_it(table, two):
    play(table, two, 6)
    moves.concede(table=table, game=1, by=two[0])
    checking = see(table, two[0])
    assert (checking.stage, checking.score, checking.games[0].seed) == ("checking", (0, 0), "")
    work()
    over = see(table, two[0])
    assert (over.stage, over.score, over.winning_side) == ("over", (0, 1), 1)
    [game] = over.games
    assert hashlib.sha256(game.seed.encode()).hexdigest() == checking.games[0].commitment
    assert len(bytes.fromhex(game.seed)) == 32
    assert replay(table.rules, game.replay.record).outcome.winner == 1


def test_a_challenges_seed_is_for_its_players_alone(table, two, cast):
    assert see(lose(table, two[0]), cast.outsider).games[0].seed == ""


def test_best_of_three_is_sealed_until_it_ends_and_the_loser_starts(two):
    table = lose(challenge(*two, best_of=3), two[1])
    between = see(table, two[1])
    assert (between.stage, between.score, between.game, between.outcome.winner) == ("between", (1, 0), 1, 0)
    assert [(game.number, game.seed) for game in between.games] == [(1, ""), (2, "")]
    assert not between.games[0].replay.shows_its_record_to(two[1])
    assert carry_on(table, two[:1]).stage == "between"
    assert record_now(carry_on(table, two[1:]).current).first == 1
    moves.concede(table=table, game=1, by=two[1])  # the second half of a double click
    assert fresh(table).stage == "playing"
    assert record_now(carry_on(lose(table, two[0]), two).current).first == 0
    over = see(lose(table, two[0]), two[0])
    assert (over.score, over.winning_side) == ((1, 2), 1)
    assert len({game.seed for game in over.games} - {""}) == 3


@pytest.mark.parametrize("between_games", [False, True])
def test_the_whole_match_can_be_conceded(two, between_games):
    table = lose(challenge(*two, best_of=3), two[1])
    carry_on(table, [] if between_games else two)
    for _ in range(2):
        over = see(lose(table, two[0], whole_match=True), two[0])
        assert (over.stage, over.score) == ("over", (1, 2))


def test_a_match_that_is_won_cannot_be_conceded_while_it_is_checked(table, two):
    moves.concede(table=table, game=1, by=two[1])
    assert lose(table, two[0], whole_match=True).winning_side == 0


def test_conceding_again_and_again_neither_queues_jobs_nor_puts_off_the_check(two):
    table = challenge(*two, best_of=3)
    moves.concede(table=table, game=1, by=two[0])
    awaited = fresh(table).job
    for by in two * 3:
        moves.concede(table=table, game=1, whole_match=True, by=by)
    assert list(Job.objects.all()) == [awaited]
    work()
    assert (fresh(table).stage, see(table, None).score) == ("over", (0, 2))


@pytest.mark.parametrize("rule_set", ["vanguard", "vanguard-tag", "buddyfight", "farmilliar"])
def test_bots_play_a_person_to_the_end(cast, rule_set):
    table = challenge(cast.player, rule_set=rule_set, bots=3 if "tag" in rule_set else 1)
    assert play(table, [cast.player], choose=idle).winning_side is not None
    assert set(Job.objects.values_list("queue", "state")) == {("live", "done")}


def bots_move(cast):
    table = challenge(cast.player, bots=1)
    while fresh(table).asked == 0:
        next_move(table, [cast.player])()
    return fresh(table)


def test_a_bots_move_is_dropped_if_the_game_changed_while_it_thought(cast, monkeypatch):
    table = bots_move(cast)
    kind = runner.KINDS[table.job.kind]
    think = kind.compute

    def slowly(self, progress):
        thought = think(self, progress)
        pause(table=table, by=cast.owner)
        return thought

    with monkeypatch.context() as patch:
        patch.setattr(kind, "compute", slowly)
        work()
    assert (fresh(table).version, fresh(table).asked) == (table.version, 1)
    resume(table=table, by=cast.owner)
    work()
    assert fresh(table).asked == 0


def test_a_job_that_fails_is_asked_for_again_but_not_for_ever(cast, time):
    table = bots_move(cast)
    Job.objects.update(state="failed")
    time.run(11)
    assert fresh(table).asked == 0
    table = bots_move(cast)
    table.games.update(setup="{}")
    for _ in range(3):
        work()
        time.run(11)
    assert (fresh(table).stage, fresh(table).due) == ("closed", None)


def test_a_game_that_no_longer_replays_says_so_and_names_no_card(table, two):
    play(table, two, 5)
    send = next_move(table, two)
    Move.objects.filter(version=3).update(action='{"seat":0,"do":"ride","card":"Blaster Blade"}')
    sight = see(table, two[1])
    assert (sight.view, sight.note) == (None, "This game no longer replays under the site's present rules.")
    with pytest.raises(Refused, match="no longer replays"):
        send()
    assert lose(table, two[0]).stage == "closed"
