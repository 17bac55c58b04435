"""A site with one of everything that a route needs, and the means to call on it as each kind of user."""

import pkgutil
import re
from contextlib import contextmanager
from datetime import date
from graphlib import TopologicalSorter
from http.cookies import SimpleCookie
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import patch

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.db.models import Sum
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from rest_framework.test import APIClient

from cardsite.management.commands.migrate import load_shipped_data
from decks.formats.models import Format
from foundation.accounts.models import User
from foundation.accounts.services import create_token
from foundation.audit.models import AuditEntry
from foundation.jobs.models import Job
from tests.cardsite import routes
from tests.cardsite.routes import EVERYONE, USERS
from tests.data import TD01, TD02, make_deck
from tournaments.events import entries, organisations, rounds, services
from tournaments.online.models import Table

PARTS = {
    each.name: import_module(f"{routes.__name__}.{each.name}")
    for each in pkgutil.iter_modules(routes.__path__)
}
_WRITE = re.compile(r'(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "?(\w+)')
_BOOKKEEPING = {"django_session", "throttles_allowance"}


def routes_of(part):
    return [*part.READS, *part.CHANGES, *getattr(part, "QUIET_CHANGES", ())]


ROUTES = [route for part in PARTS.values() for route in routes_of(part)]


@contextmanager
def filled_world():
    """It takes seconds to make, so it is made once, in a transaction that is never committed."""
    with undone():
        if not Format.objects.exists():
            load_shipped_data()
        yield World()


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class World:
    """`known` names its things. A name that ends in `file` holds the bytes of an upload."""

    def __init__(self):
        self.cast = cast = SimpleNamespace(
            owner=User.objects.create_superuser("owner"),
            editor=User.objects.create_user("editor", is_editor=True),
            **{name: User.objects.create_user(name) for name in sorted(USERS - {"owner", "editor"})},
        )
        organisations.own_organisation("Rivals", cast.rival)
        self.known = _first_match(cast)
        needs = {name: getattr(part, "NEEDS", ()) for name, part in PARTS.items()}
        for name in TopologicalSorter(needs).static_order():
            self.known |= PARTS[name].world(cast, self.known)
        self.tokens = {role: create_token(name="Script", by=getattr(cast, role))[1] for role in USERS}
        self._cookies = {role: self._signed_in(role) for role in EVERYONE}
        self._client = APIClient()

    def _signed_in(self, role):
        browser = APIClient()
        if role in USERS:
            browser.force_login(getattr(self.cast, role))
        elif role == "guest":
            browser.get(f"/g/{self.known['guest_link']}/")
        return {name: cookie.value for name, cookie in browser.cookies.items()}

    def client(self, role, *, by_token=False, enforce_csrf_checks=False):
        """With nothing that an earlier answer left in it."""
        client = self._client  # a new one would load the middleware again
        client.handler.enforce_csrf_checks = enforce_csrf_checks
        client.credentials(**({"HTTP_AUTHORIZATION": f"Bearer {self.tokens[role]}"} if by_token else {}))
        client.cookies = SimpleCookie({} if by_token else self._cookies[role])
        return client

    def fill(self, value):
        whole = self.known.get(value[1:-1]) if isinstance(value, str) and value.startswith("{") else None
        if isinstance(whole, bytes):
            return SimpleUploadedFile("upload", whole)
        if isinstance(whole, dict | list):
            return whole
        return value.format(**self.known) if isinstance(value, str) else value

    def filled(self, line, data):
        """A route's method, path and data."""
        return *line.format(**self.known).split(), {self.fill(k): self.fill(v) for k, v in data.items()}

    def ask(self, role, line, data, *, headers=None, follow=False, **options):
        """Each request finds the world as it was. `changed` is on record; `written` is any table."""
        method, path, data = self.filled(line, data)
        body = {} if method == "GET" else {"data": data, "format": "json" if is_json(path, data) else None}
        client, writes = self.client(role, **options), _Writes()
        with undone():
            with connection.execute_wrapper(writes):
                response = getattr(client, method.lower())(path, headers=headers, follow=follow, **body)
            after = _traces() if writes.tables else None
        changed = after is not None and after != _traces()
        return SimpleNamespace(response=response, changed=changed, written=set(writes.tables))


def is_json(path, data):
    return path.startswith("/api/") and not any(isinstance(v, SimpleUploadedFile) for v in data.values())


@contextmanager
def fields_read():
    """The names that are looked for in a query or a form, whether or not they were sent."""
    names = set()

    def watching(method):
        def watched(fields, name, *args, **kwargs):
            names.add(name)
            return getattr(MultiValueDict, method)(fields, name, *args, **kwargs)

        return watched

    with patch.multiple(QueryDict, **{m: watching(m) for m in ("__getitem__", "__contains__", "getlist")}):
        yield names
    names.discard("csrfmiddlewaretoken")


def _first_match(cast):
    classic, by = Format.objects.named("vanguard-classic"), cast.organiser
    deck = make_deck(name="Knights", format=classic, text=TD01, by=cast.player)
    dragons = make_deck(name="Dragons", format=classic, text=TD02, by=cast.opponent)
    event = services.create_event(name="Friday", format=classic, date=date(2026, 1, 2), by=by)
    organisations.set_role(organisation=event.organisation, username="judge", role="judge", by=by)
    for each in (deck, dragons):
        entries.sign_up(event=event, deck=each, by=each.owner)
    return {"deck_object": deck, "match_object": rounds.pair_next_round(event=event, by=by).matches.get()}


def _traces():
    """A move or a line of chat leaves no audit entry, but a pulse grows."""
    pulses = Table.objects.aggregate(Sum("pulse"), Sum("chairs__pulse"))
    return AuditEntry.objects.count(), Job.objects.count(), pulses


class _Writes:
    """Watches the statements for the tables that are written, and not rolled back."""

    def __init__(self):
        self.tables, self._savepoints = [], {}

    def __call__(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith("SAVEPOINT"):
            self._savepoints[sql.split()[-1]] = len(self.tables)
        elif sql.startswith("ROLLBACK TO"):
            del self.tables[self._savepoints[sql.split()[-1]] :]
        elif (write := _WRITE.match(sql)) and write[1] not in _BOOKKEEPING:
            self.tables += [write[1]] if sql.startswith("INSERT") or context["cursor"].rowcount else []
        return result
