"""Reports, confirmations, corrections and calls."""

import pytest

from foundation.accounts.actors import SYSTEM
from foundation.audit.services import log_of
from foundation.errors import Conflict, Refused
from tests.tournaments.running import guest, match_of, pair, points, seat, win
from tournaments.disputes import cases, deciding
from tournaments.events import judging, organisations, results, services
from tournaments.events.models import Event
from tournaments.events.standings import standings_of


def calls(match):
    return [call.kind for call in match.calls.all()]


def test_a_report_counts_once_the_opponent_confirms_it(match, cast):
    assert [win(match, "player", by=cast.player) for _ in range(2)] == ["waiting", "waiting"]
    assert points(match.event)["player"] == 0
    assert win(match, "player", by=cast.opponent) == "decided"
    assert (points(match.event)["player"], match.source, match.reports.count()) == (3, "reported", 0)


def test_an_event_can_do_without_confirmations(match, cast):
    Event.objects.update(needs_confirming=False)
    assert win(match, "player", by=cast.player) == "decided"


@pytest.mark.parametrize("settler", ["judge", "player"])
def test_reports_that_disagree_go_to_the_judges(match, cast, settler):
    win(match, "player", by=cast.player)
    assert win(match, "opponent", by=cast.opponent) == "disputed"
    assert results.accept_reports(event=match.event, by=cast.judge) == 0
    assert (calls(match), match.score) == (["disagreement"], None)
    win(match, "opponent", by=getattr(cast, settler))
    assert (calls(match), match.winner.name) == ([], "opponent")


def test_a_player_can_contest_a_result_but_not_change_it(match, cast):
    win(match, "player", by=cast.judge)
    assert win(match, "opponent", correct=True, by=cast.opponent) == "disputed"
    win(match, "player", by=cast.player)
    assert (match.winner.name, calls(match)) == ("player", ["disagreement"])
    win(match, "player", by=cast.opponent)
    assert calls(match) == []


def test_staff_take_the_word_of_unconfirmed_reports(match, cast):
    win(match, "player", by=cast.player)
    assert results.accept_reports(event=match.event, by=cast.judge) == 1
    assert points(match.event) == {"player": 3, "opponent": 0}


def test_staff_correct_a_result_on_purpose_even_after_the_end(match, cast):
    win(match, "player", by=cast.judge)
    services.finish_event(event=match.event, by=cast.organiser)
    with pytest.raises(Conflict, match="already has a result: player wins 1–0"):
        win(match, "opponent", by=cast.judge)
    with pytest.raises(Refused, match="is over"):
        win(match, "opponent", by=cast.opponent)
    win(match, "opponent", correct=True, by=cast.judge)
    last = log_of(match.event)[0]
    assert (last.user, last.verb, points(match.event)["opponent"]) == (cast.judge, "corrected", 3)
    assert last.details["what"].endswith("opponent wins 1–0, in place of: player wins 1–0 (reported)")


@pytest.mark.parametrize(
    ("best_of", "score"),
    [(1, (2, 0, 0)), (1, (0, 0, 0)), (1, (1, 1, 0)), (1, (-1, 0, 0)), (3, (2, 2, 0)), (3, (3, 0, 0))],
)
def test_an_impossible_score_is_refused(match, cast, best_of, score):
    Event.objects.update(best_of=best_of)
    with pytest.raises(Refused, match="not possible"):
        win(match, "player", *score[:2], draws=score[2], by=cast.judge)


def test_at_time_a_level_match_is_a_draw_or_lost_by_both(new_event, cast):
    lenient, strict = (new_event("AB", best_of=3, at_time=rule) for rule in ("draw", "double-loss"))
    win(pair(lenient).matches.get(), "A", 1, 1)
    match = pair(strict).matches.get()
    with pytest.raises(Refused, match="no draws"):
        win(match, "A", 1, 1)
    results.report_result(match=match, wins={}, double_loss=True, by=cast.judge)
    assert [row.standing.card.record for row in standings_of(lenient)] == [(0, 0, 1)] * 2
    assert [row.standing.card.record for row in standings_of(strict)] == [(0, 1, 0)] * 2


def test_a_result_names_only_the_tables_players(new_event, cast):
    match, bye = pair(new_event("ABC")).matches.all()
    for wrong, cause in ((match, "not at this table"), (bye, "A bye")):
        with pytest.raises(Refused, match=cause):
            results.report_result(match=wrong, wins={bye.a_id: 1}, by=cast.judge)


def test_a_judge_is_called_once_and_answers(new_event, cast):
    event = new_event("AB")
    pair(event)
    match = match_of(event, "A")
    for name in "AB":
        judging.call_judge(match=match, note=f"From {name}", by=guest(seat(event, name)))
    assert [call.note for call in match.calls.all()] == ["From A"]
    judging.answer_calls(match=match, by=cast.judge)
    assert calls(match) == []


def test_staff_who_play_do_not_accept_their_own_report_after_a_case(match, cast):
    event, own = match.event, cast.opponent
    organisations.set_role(organisation=event.organisation, username="opponent", role="judge", by=SYSTEM)
    case = cases.open_case(match=match, topic="play", text="We disagree.", by=cast.player)
    deciding.let_stand(case=case, reason="Play on.", by=cast.judge)
    assert win(match, "opponent", by=own) == "waiting"
    assert (results.accept_reports(event=event, by=own), match_of(event, "player").score) == (0, None)
    assert results.accept_reports(event=event, by=cast.judge) == 1
