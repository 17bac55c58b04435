"""What a decision does to results, online games and the rulings."""

import pytest

from decks.rulings import services as rulings
from decks.rulings.checking import Entry
from decks.rulings.models import Question, Ruling
from engine.core.randomness import commitment
from foundation.accounts.actors import SYSTEM
from foundation.audit.services import log_of
from foundation.errors import Conflict, Refused
from tests.tournaments.disputes.cases import LAST_ATTACK, again, answered, open_on, position
from tests.tournaments.online import sitting
from tests.tournaments.running import guest, match_of, pair, play, points, together, win
from tournaments.disputes import asking, cases, deciding, publishing, statements
from tournaments.disputes.models import Decision
from tournaments.events.forms.floor import button_value
from tournaments.events.models import Match, Score
from tournaments.online import judging
from tournaments.online.matches import sit_down


def decide(client, case, **given):
    return client.post(f"{case.get_absolute_url()}decide/", {"reason": "As the finding shows."} | given)


def test_standings_follow_a_correction_and_the_log_keeps_both_results(case, cast, as_user):
    win(case.match, "opponent")
    assert points(case.event)["player"] == 0
    decide(as_user(cast.judge), case, outcome=button_value(case.match, Score(1, 0)))
    after = points(case.event)
    assert (after["player"] > 0, after["opponent"], Match.objects.get().source) == (True, 0, "judged")
    logged = str(log_of(case.event).get(verb="corrected").details)
    assert "player wins 1–0, in place of: opponent wins 1–0 (reported)" in logged
    assert "As the finding shows." in as_user(cast.opponent).get(case.get_absolute_url()).text


def test_a_decision_needs_a_reason_and_a_possible_score(case, cast):
    with pytest.raises(Refused, match="The reason"):
        deciding.let_stand(case=case, reason=" ", by=cast.judge)
    with pytest.raises(Refused, match="not possible"):
        deciding.give_result(case=case, wins={case.match.a_id: 5}, reason="Why not?", by=cast.judge)
    assert again(case).is_open


def test_a_judge_can_give_a_score_that_has_no_button(new_event, cast, as_user):
    case, judge = open_on(pair(new_event("AB", best_of=3)).matches.get()), as_user(cast.judge)
    for outcome, score, fault in (
        ("other", "", "write it in"),
        ("stand", "0-1-2", "write it in"),
        ("other", "one all", "like 1-0-1"),
        ("other", "3-0", "not possible in a best of 3"),
    ):
        assert fault in decide(judge, case, outcome=outcome, score=score).text
    decide(judge, case, outcome="other", score=" 0–1–2 ")
    assert Match.objects.get().score == Score(0, 1, 2)


def test_a_judge_is_told_that_later_pairings_stay(new_event, cast, as_user):
    event, judge = new_event("ABCD"), as_user(cast.judge)
    for match in pair(event).matches.all():
        win(match, match.a.name)
    pairings = list(pair(event).matches.values_list("a", "b"))
    case = open_on(match)
    assert "Round 2 is paired already" in judge.get(f"{case.get_absolute_url()}decide/").text
    decide(judge, case, outcome=button_value(match, Score(0, 1)))
    assert (points(event)[match.a.name], points(event)[match.b.name] > 0) == (0, True)
    assert list(Match.objects.filter(round__number=2).values_list("a", "b")) == pairings


def test_a_judge_must_read_what_was_said_meanwhile(case, cast, as_user):
    judge, seen = as_user(cast.judge), deciding.as_it_stands(case)
    statements.add_statement(case=case, text="Wait, I have a photo.", by=cast.opponent)
    response = decide(judge, case, outcome="stand", seen=seen)
    assert again(case).is_open
    for words in ("more has been said", "Wait, I have a photo.", "As the finding shows.</textarea>"):
        assert words in response.text
    decide(judge, case, outcome="stand", seen=response.context["form"]["seen"].value())
    assert again(case).stage == "decided"


def test_two_judges_at_once_give_one_decision(transactional_db, case, cast):
    def giving(entry, by):
        return lambda: deciding.give_result(case=again(case), wins={entry: 1}, reason="Mine.", by=by)

    assert together(giving(case.match.a_id, cast.judge), giving(case.match.b_id, cast.organiser)) == 1
    assert str(Match.objects.get().winner) + " wins" in Decision.objects.get().summary


def test_an_appeal_keeps_the_first_decision_in_force_and_on_file(case, cast):
    a, b = case.match.entries
    deciding.give_result(case=case, wins={a.pk: 1}, reason="First.", by=cast.judge)
    cases.reopen_case(case=case, by=cast.organiser)
    assert Match.objects.get().winner == a
    deciding.give_result(case=case, wins={b.pk: 1}, reason="On appeal.", by=cast.organiser)
    assert Match.objects.get().winner == b
    assert [each.decider for each in case.decisions.all()] == ["judge", "organiser"]


def test_a_correction_that_resets_a_bracket_asks_first(new_event, cast, as_user):
    event = new_event("ABCD", preset="knockout")
    play(event)
    if event.rounds.count() == 1:
        pair(event)
    semifinal, judge = match_of(event, "A", 1), as_user(cast.judge)
    case, reversal = open_on(semifinal), button_value(semifinal, Score(*semifinal.score[1::-1]))
    page = decide(judge, case, outcome=reversal).text
    assert "these matches are reset" in page
    assert 'type="checkbox" name="confirmed"' in page
    assert (again(case).is_open, match_of(event, "A", 1).winner.name) == (True, "A")
    decide(judge, case, outcome=reversal, confirmed="on")
    assert match_of(event, "A").round.number == 1


def test_a_seat_of_a_team_match_has_a_case_of_its_own(new_event, cast, as_user):
    match = pair(new_event(["North: A, B, C", "South: D, E, F"], preset="trios")).matches.get()
    board, browser = match.boards.get(number=2), as_user(None)
    browser.get(f"/g/{board.a.link}/")
    assert browser.get(f"/matches/{match.pk}/case/").context["form"]["board"].value() == 2
    case = open_on(match, guest(board.a), board=2)
    assert open_on(match, board=3) != case
    decide(as_user(cast.judge), case, outcome=button_value(match, Score(0, 1)))
    assert [each.score for each in match.boards.all()] == [None, Score(0, 1), None]


def test_a_rewind_undoes_the_result_and_keeps_the_abandoned_actions(new_event, cast, as_user):
    match = sitting.online_round(new_event).matches.get()
    table, people = sitting.sit(match)
    table = sitting.lose(sitting.play(table, people, count=12), people[0])
    before = judging.record_now(table.games.get())
    case = open_on(Match.objects.get(), people[0])
    assert case.match.winner == match.b

    decide(as_user(cast.judge), case, outcome="rewind-1", to=4)
    [rewind] = judging.record_now(table.games.get()).rewinds
    assert (rewind.to, rewind.abandoned) == (4, before.actions[4:])
    summary = case.decisions.get().summary
    assert commitment(rewind.seed) in summary
    assert rewind.seed not in summary
    assert Match.objects.get().score is None
    sitting.lose(sitting.carry_on(table, people), people[1])
    assert Match.objects.get().winner == match.a


def test_a_paused_game_goes_on_once_its_case_is_decided(new_event, cast):
    match = sitting.online_round(new_event).matches.get()
    table, people = sitting.sit(match)
    judging.pause(table=table, by=cast.judge)
    deciding.let_stand(case=open_on(match, people[0]), reason="All is well.", by=cast.judge)
    assert not sitting.fresh(table).is_paused


def test_a_game_stays_paused_until_no_case_is_about_it(new_event, cast):
    teams = ["North: A, B, C", "South: D, E, F"]
    match = sitting.online_round(new_event, teams, preset="trios").matches.get()
    board = match.boards.get(number=2)
    for seat in (board.a, board.b):
        table = sit_down(match=match, by=guest(seat))
    judging.pause(table=table, by=cast.judge)
    of_the_seat, of_the_teams = open_on(match, board=2), open_on(match)
    deciding.let_stand(case=of_the_seat, reason="The play was legal.", by=cast.judge)
    assert sitting.fresh(table).is_paused
    deciding.let_stand(case=of_the_teams, reason="Nobody was coached.", by=cast.judge)
    assert not sitting.fresh(table).is_paused


def test_a_withdrawn_case_does_not_leave_its_paused_game_forgotten(new_event, cast):
    match = sitting.online_round(new_event).matches.get()
    table, people = sitting.sit(match)
    case = open_on(match, people[0])
    judging.pause(table=table, by=cast.judge)
    cases.withdraw_case(case=case, by=people[0])
    assert "still paused" in match.calls.get().note


def test_no_hand_is_published_while_its_game_goes_on(case, cast, as_user):
    finding = answered(asking.ask_to_resolve(case=case, position=position(LAST_ATTACK), by=SYSTEM))
    deciding.let_stand(case=case, reason="Take the guardian back.", by=cast.judge)
    assert (
        "finding" not in as_user(cast.owner).get(f"{case.get_absolute_url()}publish/").context["form"].fields
    )
    with pytest.raises(Refused, match="once the match has its result"):
        publishing.publish_decision(
            case=case, question="May it?", answer="No.", finding=finding.pk, by=cast.owner
        )


@pytest.fixture
def decided(case):
    answered(asking.ask_to_resolve(case=case, position=position(LAST_ATTACK), by=SYSTEM))
    win(case.match, "player")
    deciding.let_stand(case=case, reason="A guardian needs a shield (V16).", by=SYSTEM)
    return case


def test_a_published_decision_plays_its_position_without_names_or_lists(decided, cast, as_user):
    owner, address = as_user(cast.owner), f"{decided.get_absolute_url()}publish/"
    offered = owner.get(address).context["form"].initial
    assert (offered["rules"], offered["cards"].split(" (")[0]) == ("V16", "Dragonic Overlord")
    owner.post(address, offered | {"question": "May it guard?", "finding": decided.findings.get().pk})
    ruling = decided.decisions.get().ruling
    assert "It agrees" in as_user(None).get(ruling.get_absolute_url()).text
    for private in ("opponent", "Flogal", "Genjo"):
        assert private not in ruling.position
    with pytest.raises(Conflict, match="published already"):
        publishing.publish_decision(case=decided, question="Again?", answer="No.", by=cast.owner)


def test_an_events_judge_only_proposes_a_ruling(decided, cast):
    before = Ruling.objects.count()
    publishing.publish_decision(case=decided, question="May it guard?", answer="No.", by=cast.judge)
    assert "May it guard?" in Question.objects.waiting().get().text
    assert Ruling.objects.count() == before


def test_a_proposal_that_the_rules_judges_publish_is_the_cases_ruling(decided, cast, as_user):
    publishing.publish_decision(case=decided, question="May it guard?", answer="No.", by=cast.judge)
    entry = Entry(
        question="May it guard?", answer="No.", source="A case", date=decided.event.date, rules=["V16"]
    )
    proposal = Question.objects.get()
    ruling = rulings.publish(game=decided.event.format.of_game, entry=entry, answers=proposal, by=cast.owner)
    assert ruling.get_absolute_url() in as_user(cast.player).get(decided.get_absolute_url()).text
    with pytest.raises(Conflict, match="published already"):
        publishing.publish_decision(case=decided, question="Again?", answer="No.", by=cast.owner)
