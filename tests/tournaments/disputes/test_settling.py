"""The engine changes a result by itself only where the event chose that before it began."""

import pytest

from engine.core.trees import as_data
from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from tests.tournaments.disputes.cases import (
    NO_HEAL_LEFT,
    again,
    answered,
    last_attack,
    open_on,
    position,
    record_at,
)
from tests.tournaments.online import sitting
from tests.tournaments.play.games import as_file, document_of
from tests.tournaments.running import guest, win
from tests.tournaments.simulations.bots import work
from tournaments.disputes import asking, deciding, settling
from tournaments.disputes.table import table_of
from tournaments.events import results, services
from tournaments.events.judging import call_judge
from tournaments.events.models import Event, Match, Score
from tournaments.online.matches import sit_down


def misreported(new_event, choice):
    """The first side conceded online, and the staff then entered it as the winner."""
    match = sitting.online_round(new_event, engine_decides=choice).matches.get()
    table, people = sitting.sit(match)
    sitting.lose(table, people[0])
    win(Match.objects.get(), match.a.name, correct=True)
    return Match.objects.get(), people[1]


@pytest.mark.parametrize(
    ("choice", "topic", "is_corrected"),
    [("records", "result", True), ("never", "result", False), ("records", "other", False)],
)
def test_the_sites_own_record_corrects_a_result(new_event, choice, topic, is_corrected):
    match, wronged = misreported(new_event, choice)
    case = open_on(match, wronged, topic)
    work()
    assert case.findings.get().report.side == 1
    assert Match.objects.get().winner == (match.b if is_corrected else match.a)
    assert [each.decider for each in case.decisions.all()] == ["the engine"] * is_corrected


def test_it_never_overrules_a_judge(new_event, cast):
    match, wronged = misreported(new_event, "records")
    deciding.let_stand(case=open_on(match, topic="other"), reason="A penalty.", by=cast.judge)
    case = open_on(match, wronged, "result")
    work()
    assert (again(case).is_open, Match.objects.get().winner) == (True, match.a)


@pytest.mark.parametrize(
    ("choice", "games", "source"),
    [("estimates", 200, "simulated"), ("estimates", 199, ""), ("records", 200, "")],
)
def test_a_clear_favourite_gets_an_unfinished_game(duel, monkeypatch, choice, games, source):
    monkeypatch.setattr(settling, "DEFAULT_PLAYOUTS", 200)
    Event.objects.update(engine_decides=choice)
    case, forced = (
        open_on(Match.objects.get(), topic="unfinished"),
        position(last_attack(defender=NO_HEAL_LEFT)),
    )
    assert (
        answered(asking.ask_to_estimate(case=case, position=forced, games=games, by=SYSTEM)).report.side == 0
    )
    match = Match.objects.get()
    assert (match.source, match.winner) == (source, duel.a if source else None)


def test_an_estimate_from_other_lists_than_the_registered_ones_settles_nothing(duel, monkeypatch):
    monkeypatch.setattr(settling, "DEFAULT_PLAYOUTS", 100)
    Event.objects.update(engine_decides="estimates")
    case = open_on(Match.objects.get(), topic="unfinished")
    lists = as_data(table_of(case).lists)
    lists[0]["cards"]["Blaster Blade"] += 1
    lists[0]["cards"]["Wingal"] -= 1
    forced = position(last_attack(defender=NO_HEAL_LEFT) | {"decks": lists})
    report = answered(asking.ask_to_estimate(case=case, position=forced, games=100, by=SYSTEM)).report
    assert (report.verdict, again(case).is_open) == ("favourite", True)
    assert "The position's lists are not the registered ones." in report.caveats


def test_an_uploaded_record_settles_nothing_however_legal(duel, cast):
    Event.objects.update(engine_decides="estimates")
    record = record_at(open_on(Match.objects.get(), topic="result"))
    win(duel, duel.entries[1 - record.outcome.winner].name)
    case = open_on(Match.objects.get(), cast.player, files=[as_file(document_of(record))])
    assert answered(case.findings.get()).report.side == record.outcome.winner
    assert (again(case).is_open, Match.objects.get().winner) == (
        True,
        duel.entries[1 - record.outcome.winner],
    )


def test_it_leaves_a_seat_alone_once_a_judge_has_scored_the_teams(new_event, cast):
    teams = ["North: A, B, C", "South: D, E, F"]
    match = sitting.online_round(new_event, teams, preset="trios", engine_decides="records").matches.get()
    board = match.boards.get(number=1)
    people = [guest(board.a), guest(board.b)]
    sitting.lose([sit_down(match=match, by=each) for each in people][-1], people[0])
    results.report_result(match=match, board=1, wins={match.a_id: 1}, correct=True, by=cast.judge)
    deciding.give_result(case=open_on(match), wins={match.a_id: 3}, reason="Coaching.", by=cast.judge)
    case = open_on(Match.objects.get(), people[1], "result", board=1)
    assert answered(case.findings.get()).report.side == 1
    assert (again(case).is_open, Match.objects.get().score) == (True, Score(3, 0))


def test_it_does_not_answer_a_call_for_a_judge(new_event):
    match, wronged = misreported(new_event, "records")
    call_judge(match=match, note="He is abusive.", by=wronged)
    case = open_on(match, wronged, "result")
    work()
    assert (again(case).stage, match.calls.get().note) == ("decided", "He is abusive.")


def test_the_choice_is_fixed_once_a_round_is_paired(duel, cast):
    with pytest.raises(Refused, match="a round is paired"):
        services.change_event(event=duel.event, engine_decides="records", by=cast.organiser)
