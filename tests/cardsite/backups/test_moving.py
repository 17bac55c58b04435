"""From the embedded database to the one that the tests run on, and back, as a host would do it."""

import datetime
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, models
from django.test import Client

from cardsite.backups.emptiness import has_data
from cardsite.backups.tables import Table
from foundation.accounts.models import User
from foundation.accounts.services import issue_owner_link
from foundation.audit.models import AuditEntry
from foundation.jobs.models import Job, JobFile
from tests.cardsite.backups.tools import every_table, sql
from tests.cardsite.world import undone
from tests.compatibility import story
from tests.compatibility.releases import RELEASES
from tests.data import import_csv, without_tokens
from tests.places import Place
from tests.site import POSTGRESQL
from tournaments.online.models import Heartbeat
from tournaments.online.tasks import keep_time

pytestmark = pytest.mark.database
ODD = 'tab\t line\n\r \\N \\. \\u0000 "%s" \u2028 🂡'
MOMENT = datetime.datetime(2026, 10, 25, 1, 30, 0, 1, datetime.UTC)
PAGES = (
    "/events/{cup}/standings/",
    "/leagues/{season}/",
    "/cards/?game=vanguard&q=marshlight",
    "/rulings/{ruling}/",
)


def add_oddities():
    job = Job.objects.order_by("pk").first()
    JobFile.objects.create(job=job, name=ODD, content=bytes(range(256)))
    JobFile.objects.create(job=job, name="", content=b"")
    Job.objects.filter(pk=job.pk).update(
        result=models.Value(None, models.JSONField()), due_at=MOMENT, helps=job
    )
    Heartbeat.objects.update(at=0.1 + 0.2, lost=float("inf"))
    AuditEntry.objects.create(pk=9000, verb="null", details={ODD: [2**70, 0.1, None, ODD]})
    AuditEntry.objects.create(pk=9001, verb="a\0b", subject_id="x" * 61, details=["\0", "\ud800"])
    AuditEntry.objects.create(pk=9500).delete()


def pages():
    shown = [Client().get(page.format(**RELEASES[-1].known), follow=True) for page in PAGES]
    assert {page.status_code for page in shown} == {200}
    return [without_tokens(page) for page in shown]


def look(place):
    with place.inside():
        tables, shown = every_table(), pages()
    del tables["sessions.Session"]  # they are signed again
    tables.pop("throttles.Allowance", None)
    return {"tables": tables, "pages": shown}


def cardsite(place, *arguments):
    done = place.run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def journey(original, tmp_path_factory, django_db_blocker):
    """It ends on an embedded database that is damaged."""
    with (
        django_db_blocker.unblock(),
        Place(tmp_path_factory.mktemp("first"), embedded=True) as first,
        Place(tmp_path_factory.mktemp("second")) as second,
        Place(tmp_path_factory.mktemp("third"), embedded=True) as third,
    ):
        with first.copy_from(original).inside():
            add_oddities()
            signed_in = Client()
            signed_in.force_login(User.objects.get(username="keeper"))
        damaged = original.file.read_bytes()[:200_000]
        third.file.write_bytes(damaged)
        cardsite(first, "backup", "there")
        there = cardsite(second, "restore", first.home / "there")
        cardsite(second, "backup", "back")
        back = cardsite(third, "restore", second.home / "back", "--replace")
        places = (first, second, third)
        yield SimpleNamespace(**locals(), sights=list(map(look, places)))


def test_every_table_and_page_is_the_same_there_and_back(journey):
    before, there, back = (sight["tables"] for sight in journey.sights)
    assert len(before) > 55
    assert before.keys() == there.keys()
    for name, rows in before.items():
        changed = {key for key in {*rows, *there[name]} if rows.get(key) != there[name].get(key)}
        assert changed == ({9001} if POSTGRESQL and name == "audit.AuditEntry" else set()), name
    assert back == there
    before, there, back = (sight["pages"] for sight in journey.sights)
    assert before == there == back
    assert ("Björn" in before[0], "Kim" in before[1], "Lantern Heron" in before[2]) == (True, True, True)


def test_only_what_postgresql_refuses_is_changed_and_it_is_told(journey):
    with journey.third.inside():
        kept = AuditEntry.objects.values_list("verb", "subject_id", "details").get(pk=9001)
    told = [line.partition(":")[0] for line in journey.there["repaired"]]
    if POSTGRESQL:
        assert kept == ("a\ufffdb", "x" * 60, ["\ufffd", "\ufffd"])
        assert told == [
            f"audit_auditentry.{column} of row 9001" for column in ("details", "subject_id", "verb")
        ]
    else:
        assert (kept, told) == (("a\0b", "x" * 61, ["\0", "\ud800"]), [])


def test_the_id_of_a_deleted_row_is_not_given_again(journey):
    for place in (journey.second, journey.third):
        with place.inside():
            assert AuditEntry.objects.create().pk == 9501


def test_under_another_key_guests_keep_their_links_and_accounts_sign_in_again(journey):
    known, guest = RELEASES[-1].known, Client()
    guest.cookies["sessionid"] = known["guest_session"]
    with journey.first.inside():
        assert journey.signed_in.get("/api/v1/people/me/").status_code == 200
    with journey.third.inside():
        assert "Zoë" in guest.get(f"/seats/{known['guest_seat']}/").text
        assert journey.signed_in.get("/api/v1/people/me/").status_code == 401


def test_a_damaged_database_is_set_aside_as_it_is(journey):
    assert journey.there["safety_copy"] is None
    assert Path(journey.back["safety_copy"]).read_bytes() == journey.damaged


def test_a_table_that_is_no_models_is_derived(here):
    """Any other would not be backed up."""
    others = set(connection.introspection.table_names()) - set(connection.introspection.django_table_names())
    assert {name for name in others if not name.startswith("cards_index")} == {"django_migrations"}


def test_a_site_that_has_only_been_started_is_empty(db):
    tables = [Table(model) for model in apps.get_models(include_auto_created=True)]
    Client().get(f"/welcome/{issue_owner_link()}/")
    assert User.objects.get().last_login
    keep_time()
    assert not has_data(tables)
    with undone():
        sql("UPDATE accounts_user SET password = 'chosen'")
        assert has_data(tables)
    import_csv(story.CARDS)
    assert has_data(tables)
