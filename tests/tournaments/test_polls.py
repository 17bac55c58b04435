"""A player's page hears of all that changes it, at the cost of one query, and of nothing at other tables."""

import re
from datetime import timedelta

import psycopg
import pytest
from django.db import connection
from django.utils import timezone

from foundation.accounts.actors import SYSTEM
from tests.data import count_queries
from tests.site import POSTGRESQL
from tests.tournaments.running import entry, guest, match_of, pair, play, seat, win
from tests.tournaments.scorepads.phones import Phone as PadPhone
from tournaments.disputes import cases
from tournaments.events import attendance, deck_lists, entries, judging, penalties, results, roster, rounds
from tournaments.events.forms.floor import button_value
from tournaments.events.models import Score
from tournaments.events.views import versions
from tournaments.scorepads.services import open_pad


class Phone:
    def __init__(self, client, seat):
        self.client, self.address = client, f"{seat.event.get_absolute_url()}me/"
        client.get(f"/g/{seat.link}/")
        self.look()

    def poll(self, version=None):
        return self.client.get(self.address, headers={"X-Seen": version or self.version})

    def look(self):
        part = self.poll("nothing").text
        self.version = re.search(r'data-version="(\w+)"', part)[1]
        self.shows = re.sub(r'(csrfmiddlewaretoken" value|data-version|data-now)=".*?"', "", part)


@pytest.fixture
def phones_at(as_user):
    return lambda event: {
        each.name: Phone(as_user(None), seat(event, each.name)) for each in event.entries.all()
    }


@pytest.fixture
def who_hears(django_capture_on_commit_callbacks):
    def who_hears(phones, change):
        """And it fails if any other page should have."""
        with django_capture_on_commit_callbacks(execute=True):
            change()
        heard, changed = set(), set()
        for name, phone in phones.items():
            before = phone.shows
            heard |= {name} if phone.poll().status_code == 200 else set()
            phone.look()
            changed |= {name} if phone.shows != before else set()
        assert set() < changed <= heard
        return heard

    return who_hears


def test_what_happens_at_a_table_is_news_there_alone(cast, new_event, phones_at, who_hears):
    event = new_event("ABCD")
    pair(event)
    phones, match = phones_at(event), match_of(event, "A")
    table, mine = {each.name for each in match.entries}, seat(event, "A")
    [other] = table - {"A"}
    a, b = guest(mine), guest(seat(event, other))
    for change in (
        lambda: judging.call_judge(match=match, by=a),
        lambda: judging.answer_calls(match=match, by=SYSTEM),
        lambda: judging.extend_time(match=match, minutes=3, by=SYSTEM),
        lambda: penalties.give_penalty(seat=mine, kind="warning", reason="Slow", by=SYSTEM),
        lambda: open_pad(match=match, by=a),
        lambda: PadPhone(match.pads.get(), a).play("a"),
        lambda: win(match, "A", by=a),
        lambda: win(match, other, by=b),
        lambda: win(match, "A", by=b),
        lambda: win(match, other, by=b),
        lambda: win(match, "A", by=b),  # which takes the objection back, and is not logged
        lambda: results.clear_result(match=match, by=SYSTEM),
        lambda: cases.open_case(match=match, topic="result", text="We miscounted.", by=a),
    ):
        assert who_hears(phones, change) == table
    assert who_hears(phones, lambda: deck_lists.register_deck_log(seat=mine, code="ABC12", by=a)) == {"A"}
    assert who_hears(phones, lambda: attendance.drop(entry=entry(event, "A"), by=a)) == {"A"}


def test_what_may_concern_anybody_is_news_to_all(new_event, phones_at, who_hears):
    event = new_event("ABCD", preset="top-4", planned_rounds=1)
    phones = phones_at(event)
    for change in (
        lambda: play(event),
        lambda: roster.edit_player(player=seat(event, "D").player, name="Dee", by=SYSTEM),
        lambda: pair(event, begin_cut=True),
        lambda: rounds.set_clock(event=event, running=True, by=SYSTEM),
        lambda: win(match_of(event, "A"), "A"),
    ):
        assert who_hears(phones, change) == set("ABCD")


def test_an_idle_poll_is_one_query_and_a_page_costs_the_same_in_any_field(new_event, as_user):
    costs = []
    for names in ("ABCD", "EFGHIJKLMNOP"):
        event = new_event(names)
        play(event, len(names) // 4)
        pair(event)
        phone, match = Phone(as_user(None), seat(event, names[0])), match_of(event, names[0])
        assert phone.poll().status_code == 204
        report = {"score": button_value(match, Score(1, 0))}
        costs.append(
            [
                count_queries(phone.poll),
                count_queries(phone.look),
                count_queries(lambda: phone.client.post(f"/matches/{match.pk}/result/", report)),  # noqa: B023
            ]
        )
    assert costs[0][:2] == costs[1][:2]
    assert costs[1][0] == 1
    assert costs[1][1] <= 12
    assert costs[1][2] <= min(20, costs[0][2])


@pytest.mark.skipif(not POSTGRESQL, reason="Only a server can drop a connection.")
def test_a_poll_outlasts_a_restart_of_the_database(transactional_db, new_event, phones_at):
    phone = phones_at(new_event("AB"))["A"]
    with psycopg.connect(POSTGRESQL) as admin:
        admin.execute("SELECT pg_terminate_backend(%s, 10000)", [connection.connection.info.backend_pid])
    assert phone.poll().status_code == 200


def test_a_version_serves_only_its_own_session_and_only_while_its_link_does(new_event, phones_at):
    event = new_event("AB")
    a, b = phones_at(event).values()
    assert b.poll(a.version).status_code == 200
    entries.renew_link(seat=seat(event, "A"), by=SYSTEM)
    assert a.poll().status_code == 302


def test_a_version_lapses_in_minutes_or_when_decks_close(new_event, phones_at, monkeypatch):
    now = timezone.now()
    steady = phones_at(new_event("AB"))["A"]
    closing = phones_at(new_event("CD", deck_deadline=now + timedelta(seconds=60)))["C"]
    for seconds, statuses in [(59, (204, 204)), (61, (204, 200)), (600, (200, 200))]:
        monkeypatch.setattr(versions, "time", lambda: now.timestamp() + seconds)  # noqa: B023
        assert (steady.poll().status_code, closing.poll().status_code) == statuses


def test_a_script_is_told_whether_its_report_was_taken(new_event, phones_at):
    event = new_event("AB")
    match, phone = pair(event).matches.get(), phones_at(event)["A"]
    for score, status, reports in [(Score(3, 0), 302, 0), (Score(1, 0), 204, 1), (Score(1, 0), 204, 1)]:
        form = {"score": button_value(match, score)}
        answer = phone.client.post(f"/matches/{match.pk}/result/", form, headers={"X-Seen": "nothing"})
        assert (answer.status_code, match.reports.count()) == (status, reports)
