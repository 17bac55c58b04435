import sqlite3
from datetime import date
from types import SimpleNamespace

import pytest
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from rest_framework.test import APIClient

from cardsite.management.commands.migrate import load_shipped_data
from decks.formats.models import Format
from engine.core.build import BUILD
from foundation.accounts.models import User
from tests.data import TD01, TD02, make_deck
from tests.site import Site
from tournaments.events import entries, organisations, rounds, services
from tournaments.events.entrants import pasted

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("seeded")


@receiver(connection_created)
def keep_to_the_limits_of_a_plain_sqlite(connection, **_):
    """Debian's build takes 250,000 values in a statement, which would hide a query that fails elsewhere."""
    if connection.vendor == "sqlite":
        connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 32_766)


def pytest_report_header():
    return f"The engine runs {BUILD}."


def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db", "site", "module_site"} & set(item.fixturenames):
            item.add_marker("database")


@pytest.fixture(autouse=True)
def shipped_data(request):
    """A committing test ends by emptying the database, starter cards and all."""
    if {"db", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue("db")
        if not Format.objects.exists():
            load_shipped_data()


@pytest.fixture
def classic(db):
    return Format.objects.named("vanguard-classic")


@pytest.fixture
def cast(db):
    """One fixed cast. `organiser` runs the event in which `player` meets `opponent`, with a `judge`."""
    names = ("organiser", "judge", "player", "opponent", "outsider")
    return SimpleNamespace(
        owner=User.objects.create_superuser("owner"),
        editor=User.objects.create_user("editor", is_editor=True),
        **{name: User.objects.create_user(name) for name in names},
    )


@pytest.fixture
def deck(cast, classic):
    return make_deck(name="Knights", format=classic, text=TD01, by=cast.player)


@pytest.fixture
def event(new_event):
    return new_event(name="Friday")


@pytest.fixture
def new_event(cast, classic):
    """Makes events of the organiser's organisation, with players or teams from a pasted list."""

    def create(names="", *, name="Cup", format=classic, date=date(2026, 1, 2), **chosen):
        event = services.create_event(name=name, format=format, date=date, by=cast.organiser, **chosen)
        organisations.set_role(
            organisation=event.organisation, username="judge", role="judge", by=cast.organiser
        )
        if entrants := pasted("\n".join(names), teams=event.is_for_teams):
            entries.add_entrants(event=event, entrants=entrants, by=cast.organiser)
        return event

    return create


@pytest.fixture
def match(cast, classic, event, deck):
    entries.sign_up(event=event, deck=deck, by=cast.player)
    dragons = make_deck(name="Dragons", format=classic, text=TD02, by=cast.opponent)
    entries.sign_up(event=event, deck=dragons, by=cast.opponent)
    return rounds.pair_next_round(event=event, by=cast.organiser).matches.get()


@pytest.fixture
def as_user(db):
    def client_of(user):
        client = APIClient()
        if user:
            client.force_login(user)
        return client

    return client_of


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "home") as site:
        yield site


@pytest.fixture(scope="module")
def module_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("home")) as site:
        yield site
