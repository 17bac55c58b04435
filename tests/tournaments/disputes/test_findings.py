"""The three findings, and who may read what of them."""

import pytest

from decks.cards.models import Card
from decks.formats.models import Format
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from foundation.jobs.models import Job
from foundation.jobs.runner import Attempt
from foundation.jobs.services import cancel
from tests.data import ODDITY, WINGAL, card_row, import_rows
from tests.tournaments.disputes.cases import (
    ATTACK,
    LAST_ATTACK,
    NO_GUARD,
    NO_HEAL_LEFT,
    again,
    answered,
    last_attack,
    open_on,
    position,
    record_at,
    record_between,
)
from tests.tournaments.online import sitting
from tests.tournaments.play.games import as_file, document_of
from tests.tournaments.running import pair
from tests.tournaments.test_simulations import simulate
from tournaments.disputes import asking, deciding, statements
from tournaments.disputes.examining import estimating
from tournaments.disputes.table import table_of
from tournaments.events import rounds
from tournaments.events.models import Match


@pytest.fixture
def few_playouts(monkeypatch):
    monkeypatch.setattr(asking, "MIN_PLAYOUTS", 1)


def verified(case, document, by):
    statements.add_statement(case=case, files=[as_file(document)], by=by)
    return answered(case.findings.last())


def resolved(case, data):
    return answered(asking.ask_to_resolve(case=case, position=position(data), by=SYSTEM))


def estimated(case, data, games=100):
    return answered(asking.ask_to_estimate(case=case, position=position(data), games=games, by=SYSTEM))


@pytest.mark.parametrize("order", [1, -1])
def test_a_record_gives_its_true_winner_whatever_it_claims(case, cast, order):
    record = record_at(case, order)
    document, winner = document_of(record), ["player", "opponent"][::order][record.outcome.winner]
    document["outcome"]["winner"] = 1 - record.outcome.winner
    report = verified(case, document, cast.player).report
    assert (report.verdict, case.match.entries[report.side].name) == ("valid", winner)
    assert f"Victory for {winner}" in report.headline
    assert "claims otherwise" in report.caveats[0]


@pytest.mark.parametrize("is_turned_round", [False, True])
def test_a_simulated_game_keeps_its_winner_when_its_players_meet_afresh(match, is_turned_round):
    simulate(match, SYSTEM)
    event, a, b, winner = match.event, match.a, match.b, match.winner
    rounds.undo_round(event=event, confirmed=True, by=SYSTEM)
    pair(event).matches.update(a=b if is_turned_round else a, b=a if is_turned_round else b)
    simulate(match := Match.objects.get(), SYSTEM)
    report = answered(open_on(match).findings.get()).report
    assert f"Victory for {winner}" in report.headline
    assert match.entries[report.side] == winner


def test_the_first_illegal_action_comes_with_its_rule_and_what_was_legal(case, cast, as_user):
    document = document_of(record_at(case))
    at, ride = next((n, each) for n, each in enumerate(document["actions"]) if each["do"] == "ride")
    honest, ride["card"] = ride["card"], ("Knight of Conviction, Bors", "Dragon Monk, Goku")[ride["seat"]]
    finding = verified(case, document, cast.player)  # a grade 3 on a grade 0
    report, judge = finding.report, as_user(cast.judge)
    assert (report.verdict, report.at) == ("illegal", at)
    assert any(honest in option for option in report.workings.legal)
    page, moment = judge.get(finding.get_absolute_url()).text, f"records/{finding.subject}/?at={at}"
    assert f'href="/rules/vanguard/#{report.rule}"' in page
    assert moment in page
    assert f"Action {at + 1} cannot be played" in judge.get(case.get_absolute_url() + moment).text


def test_a_record_of_other_decks_or_of_altered_cards_gets_no_verdict(case, cast):
    deck = table_of(case).decks[0]
    mirror = verified(case, document_of(record_between("vanguard", (deck, deck))), cast.player).report
    assert (mirror.verdict, mirror.headline) == (
        "no verdict",
        "The record's decks are not the registered ones.",
    )
    document = document_of(record_at(case))
    next(card for card in document["cards"] if card["key"] == "Wingal")["power"] = 60_000
    altered = verified(case, document, cast.player).report
    assert altered.verdict == "no verdict"
    assert "Wingal" in altered.workings.notes[0]
    document = document_of(record_at(case))
    document["decks"][0]["order"] = list(document["decks"][0]["cards"])
    assert "sets the order" in verified(case, document, cast.player).report.workings.notes[0]


def test_an_illegal_play_is_shown_step_by_step_with_its_rule_and_rulings(case, cast, as_user):
    finding = resolved(case, LAST_ATTACK)
    assert finding.report.headline == "Play 2, by opponent, is illegal under V16."
    response = as_user(cast.judge).get(finding.get_absolute_url())
    assert "Refused by" in response.text
    assert "Differs" not in response.text
    assert "V16" in response.context["rulings"][0].content.rules


def test_the_other_side_learns_the_verdict_but_not_the_hand(case, cast, as_user):
    finding = resolved(case, LAST_ATTACK)
    for address in (finding.get_absolute_url(), case.get_absolute_url(), f"/api/v1/cases/{case.code}/"):
        page = as_user(cast.player).get(address).text
        assert "is illegal under" in page
        assert "Overlord" not in page
    assert "Overlord" in as_user(cast.judge).get(f"/api/v1/cases/{case.code}/").text


def test_what_follows_is_told_only_where_no_unknown_card_can_change_it(case, cast, as_user):
    known = last_attack(
        ATTACK, NO_GUARD, attacker={"deck": ["Wingal", 48]}, defender={"deck": ["Berserk Dragon", 42]}
    )
    report = resolved(case, known).report
    assert (report.verdict, report.side) == ("legal", 0)
    assert report.headline.endswith("It ends in victory for player, by V5.")
    assert "victory" not in as_user(cast.player).get(case.get_absolute_url()).text  # it tells the top cards
    unknown = resolved(case, last_attack(ATTACK, NO_GUARD)).report  # the sixth damage may be a heal
    assert unknown.side is None
    assert "hangs on a card that is left unknown" in unknown.headline


def test_a_position_that_the_registered_list_rules_out_is_impossible(case):
    report = resolved(case, last_attack(attacker={"hand": ["Blaster Blade"] * 2})).report  # TD01 has one
    assert report.verdict == "impossible"
    assert "Blaster Blade" in report.workings.notes[0]


@pytest.mark.parametrize("ask", [resolved, estimated])
def test_a_card_that_is_not_automated_means_no_verdict_until_it_is_corrected(new_event, ask):
    import_rows(card_row("Clockwork Oddity", "X/001", effect="[AUTO]: When the moon is full, dance."))
    assert not Card.objects.get(name="Clockwork Oddity").is_automated
    case = open_on(pair(new_event("AB")).matches.get())
    table = last_attack(attacker={"hand": ["Clockwork Oddity"]})
    report = ask(case, table).report
    assert (report.verdict, report.side, report.chances) == ("no verdict", None, ())
    assert "not automated" in report.headline
    assert report.workings.not_automated == ("Clockwork Oddity",)
    import_rows(card_row("Clockwork Oddity", "X/001"))
    assert ask(case, table).report.verdict != "no verdict"


@pytest.mark.parametrize("misprint", [ODDITY["effect"], "-"], ids=["not automated", "another card"])
@pytest.mark.parametrize("question", ["upload", "upload's estimate", "position", "position's estimate"])
def test_a_files_cards_are_compared_afresh_after_a_correction(case, cast, few_playouts, question, misprint):
    record = document_of(record_at(case))
    table = last_attack(attacker={"hand": ["Wingal"]}) | {"cards": record["cards"]}
    import_rows(WINGAL | {"effect": misprint})
    key = verified(case, record, cast.player).subject
    ask = {
        "upload": lambda: answered(asking.ask_to_verify(case=case, record=key, by=SYSTEM)),
        "upload's estimate": lambda: answered(
            asking.ask_to_estimate_record(case=case, record=key, after=9, games=2, by=SYSTEM)
        ),
        "position": lambda: resolved(case, table),
        "position's estimate": lambda: estimated(case, table, 2),
    }[question]
    before = ask()
    assert "Wingal" in str(before.report.workings.not_automated or before.report.workings.notes)
    assert ask() == before
    import_rows(WINGAL)
    after = ask()
    assert after.report.verdict != "no verdict"
    assert not after.report.workings.notes
    import_rows(ODDITY)  # which is not in the file
    assert ask() == after


def test_a_forced_win_is_certain_and_the_players_learn_it_only_afterwards(case, cast, as_user):
    finding = estimated(case, last_attack(defender=NO_HEAL_LEFT))
    chance = finding.report.chances[0]
    assert (finding.report.verdict, chance.name, chance.wins) == ("favourite", "player", 100)
    page = as_user(cast.judge).get(finding.get_absolute_url()).text
    assert "95% interval" in page
    assert "bots" in page
    assert again(case).is_open
    assert "favourite" not in as_user(cast.opponent).get(case.get_absolute_url()).text
    deciding.give_result(case=case, wins={case.match.a_id: 1}, reason="Forced.", by=cast.judge)
    assert "The favourite is player" in as_user(cast.opponent).get(case.get_absolute_url()).text


def test_an_estimate_says_where_the_written_order_of_a_deck_has_counted(case, few_playouts):
    deck = {"deck": ["Wingal", *["?"] * 48]}
    drawn = last_attack({"seat": 0, "do": "pass"}, attacker=deck)
    drawn["board"]["phase"] = "draw"
    assert "1 card left the decks in the order written" in estimated(case, drawn, 2).report.caveats[-1]
    assert estimated(case, last_attack(attacker=deck), 2).report.caveats == (estimating.NOTE,)


def test_an_even_game_is_too_close_to_call(case, monkeypatch):
    monkeypatch.setattr(estimating.Playouts, "extended", lambda *_: estimating.Estimate(100, (55, 45)))
    report = estimated(case, last_attack()).report  # Wilson's interval for 55 of 100 is 45.2% to 64.4%
    assert report.headline == (
        "Neither side is a clear favourite: player won 55.0% of 100 playouts (95% interval 45.2% to 64.4%)."
    )
    assert (report.verdict, report.side) == ("too close to call", None)


def test_an_estimate_cannot_be_rolled_again_by_asking_in_parts_or_in_a_new_case(
    case, monkeypatch, few_playouts
):
    first = estimated(case, last_attack(), 20)
    assert estimated(case, last_attack(), 20) == first
    assert Job.objects.count() == 1
    deciding.let_stand(case=case, reason="Play on.", by=SYSTEM)
    monkeypatch.setattr(estimating, "PLAYOUTS_A_PART", 3)
    assert estimated(open_on(case.match), last_attack(), 20).report == first.report


def test_an_estimate_that_was_cut_short_counts_no_playout_twice(case, monkeypatch, few_playouts):
    monkeypatch.setattr(estimating, "PLAYOUTS_A_PART", 3)
    finding = asking.ask_to_estimate(case=case, position=position(last_attack()), games=8, by=SYSTEM)
    Attempt.claim(finding.job_id).run()
    cancel(job=finding.job, by=SYSTEM)
    again = answered(asking.ask_again(finding=finding, by=SYSTEM))
    assert again.tally["games"] == sum(each.wins for each in again.report.chances) == 8


def test_a_cancelled_finding_can_be_asked_again(case, cast, as_user):
    finding = asking.ask_to_resolve(case=case, position=position(LAST_ATTACK), by=cast.judge)
    cancel(job=finding.job, by=cast.judge)
    judge = as_user(cast.judge)
    assert "Ask again" in judge.get(case.get_absolute_url()).text
    judge.post(f"{finding.get_absolute_url()}again/")
    assert (answered(finding).report.verdict, case.findings.count()) == ("illegal", 1)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"position": LAST_ATTACK, "games": 10**9}, "playouts"),
        ({"position": LAST_ATTACK | {"rules": "vanguard-tag"}}, "vanguard"),
        ({"position": [1]}, "position"),
        ({"record": "online-1"}, "no such record"),
        ({}, "either a position or a record"),
    ],
)
def test_a_bad_question_is_refused_at_once(case, cast, as_user, asked, message):
    response = as_user(cast.judge).post(f"/api/v1/cases/{case.code}/estimate/", asked, format="json")
    assert (response.status_code, Job.objects.count()) == (400, 0)
    assert message in response.text


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_game_in_play_is_verified_estimated_and_shown(new_event, cast, as_user, few_playouts, rule_set):
    is_tag, format_ = "tag" in rule_set, sitting.format_of(rule_set)
    teams = {"preset": "tag", "hands": "closed" if "closed" in rule_set else "open"} if is_tag else {}
    names = ["North: A, B", "South: C, D"] if is_tag else "AB"
    match = sitting.online_round(new_event, names, format=format_, **teams).matches.get()
    sitting.play(*sitting.sit(match), count=12)
    case, judge = open_on(match), as_user(cast.judge)
    record = f"{case.get_absolute_url()}records/online-1/"
    assert "Rewind to here" in judge.get(f"{record}?at=5").text
    judge.post(f"{record}verify/")
    assert answered(case.findings.get()).report.verdict == "unfinished"
    finding = answered(asking.ask_to_estimate_record(case=case, record="online-1", games=2, by=cast.judge))
    assert [each.name for each in finding.report.chances] == [
        " and ".join(map(str, entry.members)) for entry in match.entries
    ]
    assert " of 2 playouts" in finding.report.headline


def test_a_case_works_in_a_format_that_the_engine_does_not_play(new_event, cast, as_user):
    match = pair(new_event("AB", format=Format.objects.filter(rule_set="").first())).matches.get()
    case = open_on(match)
    assert "The engine does not play" in as_user(cast.judge).get(case.get_absolute_url()).text
    with pytest.raises(Refused, match="does not play"):
        resolved(case, LAST_ATTACK)
    deciding.give_result(case=case, wins={match.b_id: 1}, reason="By the rulebook.", by=cast.judge)
    assert Match.objects.get().winner == match.b
