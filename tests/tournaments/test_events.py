from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from decks.builder.edits import change_count
from foundation.audit.models import AuditEntry
from foundation.errors import Conflict, Refused
from tests.data import TD01, card_row, import_rows, make_deck
from tournaments.events import entries, rounds, services
from tournaments.events.models import Event, Match
from tournaments.events.standings import standings_of


def play_round(event, by):
    round_ = rounds.pair_next_round(event=event, by=by)
    for match in round_.matches.undecided():
        rounds.report_result(match=match, wins={match.a_id: 1}, by=by)
    return round_


def test_five_players_meet_everybody_and_each_has_one_bye(event, cast):
    entries.add_players(event=event, names="ABCDE", by=cast.organiser)
    for _ in range(5):
        play_round(event, cast.organiser)
    assert sorted(match.a.name for match in Match.objects.filter(b=None)) == list("ABCDE")
    assert len({frozenset((m.a_id, m.b_id)) for m in Match.objects.exclude(b=None)}) == 10
    assert sum(row.standing.score for row in standings_of(event)) == 5 * 3 * 3
    assert [match.is_rematch for match in play_round(event, cast.organiser).matches.all()] == [
        True,
        True,
        False,
    ]


def test_a_round_needs_players_and_the_last_rounds_results(event, cast):
    with pytest.raises(Refused, match="at least two"):
        rounds.pair_next_round(event=event, by=cast.organiser)
    entries.add_players(event=event, names="ABCD", by=cast.organiser)
    rounds.pair_next_round(event=event, by=cast.organiser)
    for step in (rounds.pair_next_round, services.finish_event):
        with pytest.raises(Refused, match="tables 1, 2"):
            step(event=event, by=cast.organiser)
    assert event.rounds.count() == 1


def test_a_dropped_player_keeps_results_and_a_late_one_is_paired(event, cast):
    first, *_ = entries.add_players(event=event, names="ABCD", by=cast.organiser)
    play_round(event, cast.organiser)
    entries.drop(entry=first, by=cast.organiser)
    entries.add_players(event=event, names=["Late"], by=cast.organiser)
    paired = {
        entry.name for match in play_round(event, cast.organiser).matches.all() for entry in match.entries
    }
    assert (paired, len(standings_of(event))) == ({"B", "C", "D", "Late"}, 5)


@pytest.mark.parametrize(
    "names", [["Ann", "ann "], ["Ann", "x" * 61], [str(n) for n in range(513)]], ids=["twice", "long", "many"]
)
def test_a_bad_list_of_names_adds_nobody(event, cast, names):
    with pytest.raises(Refused):
        entries.add_players(event=event, names=names, by=cast.organiser)
    assert not event.entries.exists()


def test_both_players_report_the_same_result_once_and_staff_correct_it(match, cast):
    for user in (cast.player, cast.opponent):
        rounds.report_result(match=match, wins={match.b_id: 1}, by=user)
    for user, correct in ((cast.player, True), (cast.organiser, False)):
        with pytest.raises(Conflict):
            rounds.report_result(match=match, wins={match.a_id: 1}, correct=correct, by=user)
    assert standings_of(match.event)[0].entry == match.b
    rounds.report_result(match=match, wins={match.a_id: 1}, correct=True, by=cast.organiser)
    assert standings_of(match.event)[0].entry == match.a
    logged = [entry.details for entry in AuditEntry.objects.filter(verb="decided")]
    assert [(each["score"], each.get("replaced")) for each in logged] == [("0–1", None), ("1–0", "0–1")]


@pytest.mark.parametrize(
    ("best_of", "score"),
    [(1, (2, 0, 0)), (1, (0, 0, 0)), (1, (1, 1, 0)), (1, (-1, 0, 0)), (3, (2, 2, 0)), (3, (3, 0, 0))],
)
def test_an_impossible_score_is_refused(match, cast, best_of, score):
    Event.objects.update(best_of=best_of)
    with pytest.raises(Refused, match="not possible"):
        rounds.report_result(
            match=match, wins={match.a_id: score[0], match.b_id: score[1]}, draws=score[2], by=cast.organiser
        )


def test_registering_freezes_the_deck(event, deck, cast):
    entry = entries.sign_up(event=event, deck=deck, by=cast.player)
    change_count(deck=deck, card="TD01/016EN", change=-1, by=cast.player)
    assert entry.revision.contents(event.format).verdict(event.date).legal
    with pytest.raises(Refused, match="15 triggers"):
        entries.register_deck(entry=entry, deck=deck, by=cast.player)


def test_an_illegal_deck_leaves_no_half_entry(event, cast, classic):
    short = make_deck(name="Short", format=classic, text="4 Wingal", by=cast.player)
    with pytest.raises(Refused, match="not legal"):
        entries.sign_up(event=event, deck=short, by=cast.player)
    assert not event.entries.exists()


def test_only_staff_accept_an_unverified_deck(event, cast, classic):
    import_rows(card_row("Mystery", "BT01/090EN", type="Trigger Unit", grade=0))
    text = TD01.replace("TD01/016EN Flogal", "Mystery")
    deck = make_deck(name="Hmm", format=classic, text=text, visibility="public", by=cast.player)
    entry = entries.sign_up(event=event, by=cast.player)
    with pytest.raises(Refused, match="Only staff"):
        entries.register_deck(entry=entry, deck=deck, by=cast.player)
    entries.register_deck(entry=entry, deck=deck, by=cast.organiser)
    assert entry.verdict["verified"] is False


def test_entry_and_decks_close_with_round_one(match, deck, cast):
    with pytest.raises(Refused, match="has begun"):
        entries.sign_up(event=match.event, by=cast.outsider)
    with pytest.raises(Refused, match="has begun"):
        entries.register_deck(entry=cast.player.entries.get(), deck=deck, by=cast.player)


def test_a_list_is_hidden_from_the_opponent_until_it_is_published(match, cast, as_user):
    def sees(user):
        return "Wingal" in as_user(user).get(cast.player.entries.get().get_absolute_url()).text

    assert [sees(user) for user in (cast.player, cast.organiser, cast.opponent, None)] == [
        True,
        True,
        False,
        False,
    ]
    services.publish_lists(event=match.event, published=True, by=cast.organiser)
    assert sees(None)


def test_a_stale_page_does_not_pair_the_round_after(match, cast):
    rounds.report_result(match=match, wins={match.a_id: 1}, by=cast.player)
    with pytest.raises(Conflict):
        rounds.pair_next_round(event=match.event, expected=1, by=cast.organiser)


def test_a_first_deck_may_come_late(event, deck, cast):
    entry = entries.sign_up(event=event, by=cast.player)
    entries.add_players(event=event, names=["Ann"], by=cast.organiser)
    rounds.pair_next_round(event=event, by=cast.organiser)
    entries.register_deck(entry=entry, deck=deck, by=cast.player)
    assert entry.revision == deck.latest()


def test_changing_what_was_just_removed_is_a_conflict(event, deck, cast):
    entry = entries.sign_up(event=event, by=cast.player)
    entries.drop(entry=event.entries.get(), by=cast.organiser)
    with pytest.raises(Conflict, match="just been removed"):
        entries.register_deck(entry=entry, deck=deck, by=cast.player)


def together(*calls):
    """How many of these went through, when made at the same moment."""
    barrier = Barrier(len(calls))

    def attempt(call):
        barrier.wait()
        try:
            call()
        except Refused:
            return 0
        finally:
            connection.close()
        return 1

    with ThreadPoolExecutor(len(calls)) as pool:
        return sum(pool.map(attempt, calls))


def test_pairing_together_makes_one_round(transactional_db, event, cast):
    entries.add_players(event=event, names="ABCDE", by=cast.organiser)
    assert together(*[lambda: rounds.pair_next_round(event=Event.objects.get(), by=cast.organiser)] * 4) == 1
    assert Match.objects.count() == 3


def test_reporting_together_stores_one_result(transactional_db, match, cast):
    def claim(user):
        return lambda: rounds.report_result(
            match=Match.objects.get(), wins={user.entries.get().pk: 1}, by=user
        )

    assert together(claim(cast.player), claim(cast.opponent)) == 1
    assert AuditEntry.objects.filter(verb="decided").count() == 1
