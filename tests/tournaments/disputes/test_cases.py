"""Opening a case, being heard in it, and the round that waits for it."""

import pytest
from django.core.exceptions import PermissionDenied

from decks.formats.models import Format
from foundation.accounts.actors import SYSTEM
from foundation.audit.services import log_of
from foundation.errors import Conflict, Refused
from tests.tournaments.disputes.cases import again, open_on
from tests.tournaments.running import guest, match_of, pair, seat, together, win
from tournaments.disputes import cases, deciding, limits, statements
from tournaments.disputes.access import Reader
from tournaments.disputes.models import Case
from tournaments.events import judging, organisations, penalties, results, rounds, services
from tournaments.events.holds import Held
from tournaments.events.models import Penalty


def test_a_player_opens_a_case_from_the_phone_page_and_the_judges_find_it(duel, cast, as_user):
    player, opponent, judge = map(as_user, (cast.player, cast.opponent, cast.judge))
    phone, form = f"/events/{duel.event.code}/me/", f"/matches/{duel.pk}/case/"
    assert form in player.get(phone).text
    assert form in judge.get(duel.get_absolute_url()).text
    address = player.post(form, {"topic": "play", "text": "<i>She</i> guarded against V16."}).url

    for queue in ("/cases/", f"/events/{duel.event.code}/judges/", f"/cases/?event={duel.event.code}"):
        assert address in judge.get(queue).text
    assert address in opponent.get(phone).text
    page = opponent.get(address).text
    assert "&lt;i&gt;She&lt;/i&gt; guarded" in page
    assert 'href="/rules/vanguard/#V16"' in page
    for elsewhere in ("/cases/", duel.get_absolute_url(), duel.event.get_absolute_url()):
        assert address not in as_user(cast.outsider).get(elsewhere).text


def test_a_guest_with_a_private_link_is_a_party_at_their_own_table_only(new_event):
    event = new_event("ABCD")
    pair(event)
    match = match_of(event, "A")
    stranger = next(name for name in "BCD" if match_of(event, name) != match)
    case = open_on(match, guest(seat(event, "A")))
    assert case.statements.get().author == "A"
    assert not Case.objects.visible_to(guest(seat(event, stranger))).exists()
    with pytest.raises(PermissionDenied):
        open_on(match, guest(seat(event, stranger)))


def test_both_players_at_once_and_a_double_click_make_one_case(transactional_db, duel, cast):
    def by(user):
        return lambda: open_on(type(duel).objects.get(pk=duel.pk), user)

    assert together(by(cast.player), by(cast.opponent)) == 2
    case = Case.objects.get()
    for _ in range(2):
        statements.add_statement(case=case, text="One more thing.", by=cast.player)
    assert sorted(case.statements.values_list("author", flat=True)) == ["opponent", "player", "player"]


def test_a_private_statement_is_for_its_author_and_the_judges(case, cast, as_user):
    statements.add_statement(case=case, text="I hold two Wingal.", is_private=True, by=cast.player)
    for address in (case.get_absolute_url(), f"/api/v1/cases/{case.code}/"):
        readers = (cast.player, cast.opponent, cast.judge)
        assert ["two Wingal" in as_user(each).get(address).text for each in readers] == [True, False, True]


def test_staff_who_play_in_the_match_are_only_parties(case, cast, as_user):
    organisations.set_role(
        organisation=case.event.organisation, username="opponent", role="judge", by=cast.organiser
    )
    statements.add_statement(case=case, text="I hold two Wingal.", is_private=True, by=cast.player)
    assert "two Wingal" not in as_user(cast.opponent).get(case.get_absolute_url()).text
    with pytest.raises(PermissionDenied, match="another judge"):
        deciding.let_stand(case=case, reason="I am right.", by=cast.opponent)


@pytest.mark.parametrize("is_decided", [False, True])
def test_staff_who_play_cannot_go_round_the_case_or_its_decision(case, cast, is_decided):
    organisations.set_role(
        organisation=case.event.organisation, username="opponent", role="judge", by=cast.organiser
    )
    match, by = case.match, cast.opponent
    win(match, "player")
    if is_decided:
        deciding.let_stand(case=case, reason="As reported.", by=cast.judge)
    assert results.report_result(match=match, wins={match.b_id: 1}, correct=True, by=by) == "disputed"
    loss = {"seat": match.a.members[0], "kind": Penalty.Kind.MATCH_LOSS, "reason": "I say so."}
    for service, given in (
        (results.clear_result, {}),
        (judging.answer_calls, {}),
        (penalties.give_penalty, loss),
    ):
        with pytest.raises(Refused, match="another judge"):
            service(match=match, **given, by=by)
    assert again(case).match.winner.name == "player"


def test_a_private_statement_is_kept_from_a_partner(new_event):
    tag = Format.objects.get(rule_set="vanguard-tag")
    match = pair(
        new_event(["North: A, B", "South: C, D"], format=tag, preset="tag", hands="closed")
    ).matches.get()
    author, partner = map(guest, match.a.members)
    case = open_on(match, author, text="I hold two Wingal.", is_private=True)
    assert [Reader(case, each).statements().count() for each in (author, partner)] == [1, 0]


def test_a_player_who_is_taken_off_the_list_does_not_become_a_judge(case, cast, as_user):
    author = case.match.a
    case.match.round.delete()
    author.delete()
    assert '"badge">Judge' not in as_user(cast.judge).get(case.get_absolute_url()).text


def test_what_was_typed_survives_a_refusal_even_once_the_case_is_closed(case, cast, as_user):
    deciding.let_stand(case=case, reason="Nothing happened.", by=cast.judge)
    page = as_user(cast.player).post(case.get_absolute_url(), {"text": "My long account"}).text
    assert "The case has been decided" in page
    assert "My long account</textarea>" in page


@pytest.mark.parametrize(
    ("given", "message"),
    [({"text": " "}, "Say what happened"), ({"text": "x" * 4001}, "4,000"), ({"board": 2}, "seat 2")],
)
def test_a_refused_case_leaves_nothing_behind(duel, cast, given, message):
    with pytest.raises(Refused, match=message):
        open_on(duel, cast.player, **given)
    assert not Case.objects.exists()


def test_one_side_can_neither_hold_the_round_for_ever_nor_drown_the_other(duel, cast, monkeypatch):
    for _ in range(limits.MAX_CASES_A_SIDE):
        cases.withdraw_case(case=open_on(duel, cast.player), by=cast.player)
    with pytest.raises(Refused, match="Call a judge instead"):
        open_on(duel, cast.player)
    monkeypatch.setattr(limits, "MAX_STATEMENTS_A_SIDE", 1)
    case = open_on(duel, cast.opponent)
    with pytest.raises(Refused, match="A side can make"):
        statements.add_statement(case=case, text="More.", by=cast.opponent)
    assert statements.add_statement(case=case, text="My turn.", by=cast.player).author == "player"


def test_a_case_cannot_be_withdrawn_once_the_other_side_has_spoken(case, cast):
    statements.add_statement(case=case, text="And I want a ruling too.", by=cast.opponent)
    for party in (cast.player, cast.opponent):
        with pytest.raises(PermissionDenied):
            cases.withdraw_case(case=case, by=party)


@pytest.fixture
def held(new_event):
    """Round one has all its results, and a case."""
    event = new_event("ABCD")
    for match in pair(event).matches.all():
        win(match, match.a.name)
    return open_on(match_of(event, "A"))


@pytest.mark.parametrize("step", [rounds.pair_next_round, services.finish_event])
def test_a_round_closes_over_an_open_case_only_by_a_logged_override(held, cast, step):
    with pytest.raises(Held, match="1 open case"):
        step(event=held.event, by=cast.organiser)
    step(event=held.event, override="The hall closes at ten.", by=cast.organiser)
    assert "The hall closes at ten." in str(log_of(held.event).get(verb="overrode").details)
    assert again(held).is_open


def test_a_decision_lets_the_round_close(held, cast):
    deciding.let_stand(case=held, reason="As reported.", by=cast.judge)
    assert pair(held.event).number == 2


def test_a_case_lapses_with_its_pairing_and_can_still_be_read(case, cast, as_user):
    case.match.round.delete()
    case = again(case)
    assert case.stage == "lapsed"
    for reader in (cast.player, cast.judge):
        assert "The pairing has been undone" in as_user(reader).get(case.get_absolute_url()).text
    with pytest.raises(Conflict, match="undone"):
        deciding.let_stand(case=case, reason="Too late.", by=SYSTEM)
