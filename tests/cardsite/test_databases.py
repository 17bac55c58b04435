"""What the code assumes of SQLite and PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from foundation.accounts.actors import SYSTEM
from foundation.accounts.models import User
from foundation.jobs import runner, sweeping
from foundation.jobs.models import Job
from foundation.jobs.services import enqueue
from foundation.locks import lock_row
from tests.cardsite.crew import Nothing
from tests.site import POSTGRESQL
from tournaments.events import organisations
from tournaments.events.models import Membership

on_postgresql = pytest.mark.skipif(not POSTGRESQL, reason="It needs CARDSITE_TEST_DATABASE_URL.")


def answer_to(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchone()[0]


@pytest.mark.parametrize(
    ("words", "found"),
    [("émile", ["Émile Z."]), ("ЮРИЙ", ["Юрий"]), ("É.ILE", []), ("é%", []), ("(é", []), ("ann", ["ANN"])],
)
def test_a_name_is_found_in_either_case_in_any_alphabet(new_event, cast, as_user, words, found):
    names = ["Émile Z.", "Юрий", "ANN"]
    address = new_event(names).get_absolute_url()
    page = as_user(cast.organiser).get(f"{address}players/", {"q": words}).context["page"]
    assert [entry.name for entry in page] == found
    log = as_user(cast.organiser).get(f"{address}log/", {"q": words}).context["page"]
    assert len(log) == len(found)


def test_a_username_is_whole_but_in_either_case(db):
    emile = User.objects.create_user("Émile")
    User.objects.create_user("Émilee")
    assert organisations.user_named("éMILE") == emile
    assert not User.objects.filter(username__iexact="émil").exists()


def test_a_lease_holds_though_its_workers_clock_is_wrong(db, monkeypatch):
    job, an_hour_ago = enqueue(Nothing, title="Nothing", by=SYSTEM), timezone.now() - timedelta(hours=1)
    with monkeypatch.context() as slow_machine:
        slow_machine.setattr(timezone, "now", lambda: an_hour_ago)
        runner.Attempt.claim(job.pk)
    sweeping.sweep()
    assert Job.objects.get().state == "running"


@pytest.mark.skipif(bool(POSTGRESQL), reason="It is about SQLite.")
def test_sqlite_flushes_each_commit_to_its_log(db):
    assert (answer_to("PRAGMA journal_mode"), answer_to("PRAGMA synchronous")) == ("wal", 2)


@on_postgresql
def test_postgresql_misses_a_vanished_machine_within_a_minute(db):
    idle, interval, count = (
        int(answer_to(f"SHOW tcp_keepalives_{x}")) for x in ("idle", "interval", "count")
    )
    assert 0 < idle + interval * count <= 60


@on_postgresql
def test_a_locked_row_can_still_be_pointed_at(transactional_db, cast):
    shop = organisations.own_organisation("Shop", cast.organiser)

    def point_at_it():
        try:
            answer_to("SELECT set_config('lock_timeout', '2s', false)")
            Membership.objects.create(organisation=shop, user=cast.judge, role="judge")
        finally:
            connection.close()

    with ThreadPoolExecutor() as other, transaction.atomic():
        lock_row(shop)
        other.submit(point_at_it).result()
    assert shop.memberships.count() == 2
