"""Every route, as each kind of user. A route that is missing from `routes` fails the test."""

import pkgutil
import re
from graphlib import TopologicalSorter
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from foundation.accounts.models import User
from foundation.audit.models import AuditEntry
from foundation.jobs.models import Job
from tests.cardsite import routes
from tests.cardsite.routes import EVERYONE
from tests.cardsite.routes.site import DECK
from tournaments.events.organisations import own_organisation

PARTS = {
    each.name: import_module(f"{routes.__name__}.{each.name}")
    for each in pkgutil.iter_modules(routes.__path__)
}
each_part = pytest.mark.parametrize("part", PARTS.values(), ids=PARTS)


@pytest.fixture
def world(cast, deck, match):
    """A name that ends in `file` holds the bytes of an upload."""
    cast.rival = User.objects.create_user("rival")
    own_organisation("Rivals", cast.rival)
    known = {"deck_object": deck, "match_object": match}
    needs = {name: getattr(part, "NEEDS", ()) for name, part in PARTS.items()}
    for name in TopologicalSorter(needs).static_order():
        known |= PARTS[name].world(cast, known)
    return known


@pytest.fixture
def ask(world, cast, as_user):
    clients = {role: as_user(getattr(cast, role, None)) for role in EVERYONE}
    clients["guest"].get(f"/g/{world['guest_link']}/")

    def fill(value):
        whole = world.get(value[1:-1]) if isinstance(value, str) and value.startswith("{") else None
        if isinstance(whole, bytes):
            return SimpleUploadedFile("upload", whole)
        if isinstance(whole, dict | list):
            return whole
        return value.format(**world) if isinstance(value, str) else value

    def request(role, line, data):
        """Each request finds the world as it was, and says whether it changed it."""
        method, path = line.format(**world).split()
        is_json = path.startswith("/api/") and not any(str(v).endswith("file}") for v in data.values())
        options = {
            "data": {fill(k): fill(v) for k, v in data.items()},
            "format": "json" if is_json else "multipart",
        }
        with transaction.atomic():
            before = traces()
            response = getattr(clients[role], method.lower())(path, **({} if method == "GET" else options))
            changed = traces() != before
            transaction.set_rollback(True)
        clients[role].cookies.pop("messages", None)
        if role == "visitor":
            clients[role].cookies.clear()
        return SimpleNamespace(response=response, changed=changed)

    return request


def traces():
    return AuditEntry.objects.count(), Job.objects.count()


@each_part
def test_who_may_read(ask, part):
    for line, allowed, data in part.READS:
        answers = {role: ask(role, line, data) for role in EVERYONE}
        assert {role for role, answer in answers.items() if answer.response.status_code == 200} == allowed, (
            line
        )
        for answer in answers.values():
            assert not answer.changed, line
            assert_safe(answer.response)


@each_part
def test_who_may_change(ask, part):
    for line, allowed, data in part.CHANGES:
        answers = {role: ask(role, line, data) for role in EVERYONE}
        assert {role for role, answer in answers.items() if answer.changed} == allowed, line
        assert all(answers[role].response.status_code < 400 for role in allowed), line


@each_part
def test_nonsense_is_never_a_server_error(ask, part):
    for line, allowed, data in (*part.CHANGES, *part.READS):
        for nonsense in (None, "", "\0", "9" * 30, ["x"], -1) if data else ():
            for field in data:
                given = {k: v for k, v in (data | {field: nonsense}).items() if v is not None}
                assert ask(min(allowed), line, given).response.status_code < 500
        for nonsense in ("9" * 30, "%00", "x") if "{" in line else ():
            assert ask("owner", re.sub(r"\{\w+\}", nonsense, line), data).response.status_code in (
                400,
                404,
            ), line


def assert_safe(response):
    assert response.status_code in (200, 302, 401, 403, 404)
    assert "default-src 'none'; script-src 'self'; style-src 'self'" in response["Content-Security-Policy"]
    if response["Content-Type"].startswith("text/html"):
        assert not re.search(
            r"<b>(Cup|Deck|Eve|Token|Card|Format)|<script(?![^>]* src=)|<style| style=| on\w+=", response.text
        )


def operations(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from operations(pattern.url_patterns)
        elif api_view := getattr(pattern.callback, "cls", None):
            methods = getattr(pattern.callback, "actions", None) or [
                m for m in api_view.http_method_names if hasattr(api_view, m)
            ]
            yield from (
                (pattern.callback, pattern.name, m.upper()) for m in methods if m not in ("head", "options")
            )
        else:
            yield pattern.callback, pattern.name, "page"


def test_no_route_is_missing(world):
    known = set()
    for line, _, _ in (route for part in PARTS.values() for route in (*part.READS, *part.CHANGES)):
        method, path = line.format(**world).split()
        known.add((resolve(path.partition("?")[0]).func, method if path.startswith("/api/") else "page"))
    assert [
        (name, method)
        for view, name, method in operations(get_resolver().url_patterns)
        if (view, method) not in known
    ] == []


def test_a_session_cannot_be_ridden_from_another_site(cast):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.player)
    assert [client.post(path, DECK).status_code for path in ("/decks/new/", "/api/v1/decks/")] == [403, 403]


def test_the_openapi_document_is_valid_and_needs_no_guesses(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/matches/{id}/simulation/" in (tmp_path / "schema.yml").read_text()


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out
