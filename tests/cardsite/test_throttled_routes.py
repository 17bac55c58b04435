"""No route gets round the throttles. `test_routes` sees to it that `routes` names them all."""

import pkgutil
import re
from importlib import import_module
from itertools import product
from pathlib import Path
from uuid import UUID

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import Resolver404, resolve

from foundation.throttles import counting, limits
from tests.cardsite import routes

ROOT = Path(__file__).parents[2]


def every_route():
    """A throttle comes before anything is looked up, so any address of the right shape will do."""
    found = {}
    for each in pkgutil.iter_modules(routes.__path__):
        part = import_module(f"{routes.__name__}.{each.name}")
        for (line, *_), filler in product((*part.CHANGES, *part.READS), (1, UUID(int=1))):
            path = re.sub(r"\{\w+\}", str(filler), line.split()[1]).partition("?")[0]
            try:
                match = resolve(path)
            except Resolver404:
                continue
            found[match.route] = (match.view_name, path)
    return found.values()


@pytest.fixture
def unthrottled(cast, as_user, monkeypatch):
    monkeypatch.setattr(counting, "time", lambda: 1_800_000_000.0)

    def names(limit, data):
        client = as_user(cast.player)
        counting.spend(limit, cast.player.pk, limit.most)
        return {
            name
            for name, path in sorted(every_route(), key=lambda route: route[0] == "account_logout")
            if client.post(path, data(), headers={"HX-Request": "true"}).status_code != 429
        }

    return names


def test_every_route_counts_an_upload(unthrottled):
    assert unthrottled(limits.UPLOADS, lambda: {"file": SimpleUploadedFile("a.txt", b"a")}) == {"health"}


def test_every_route_counts_a_change_unless_the_limits_say_otherwise(unthrottled):
    assert unthrottled(limits.CHANGES, dict) == limits.UNCOUNTED | {"health"}


def test_the_routes_that_the_limits_name_exist():
    assert {name for name, _ in every_route()} >= limits.ENTRANCES | limits.PRIVATE_LINKS


def test_jobs_are_made_only_where_they_are_counted():
    """A split job's helpers are a part of it."""
    makers = {
        str(file.relative_to(ROOT))
        for package in ("foundation", "decks", "tournaments", "cardsite")
        for file in (ROOT / package).rglob("*.py")
        if re.search(r"(?<!class )\bJob\(|\b(Job\.objects|jobs|helpers)\.\w*create\(", file.read_text())
    }
    assert makers == {"foundation/jobs/services.py", "foundation/jobs/splitting.py"}
