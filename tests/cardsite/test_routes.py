"""Every route, as each kind of user. A route that is missing here fails the test."""

import re
from datetime import date
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from decks.builder import edits
from decks.cards.editing import add_card
from decks.cards.models import Card
from decks.cards.tasks import request_import
from decks.formats import services as formats
from decks.games.registry import GAMES
from foundation.accounts.services import create_token
from foundation.audit.models import AuditEntry
from foundation.jobs import runner
from foundation.jobs.models import Job
from tests.data import ODDITY, TD01, card_file, import_csv, make_deck
from tournaments.events import entries, rounds, services
from tournaments.simulations.services import simulate_match

EVERYONE = {"visitor", "outsider", "player", "opponent", "organiser", "editor", "owner"}
USERS = EVERYONE - {"visitor"}
OWNER = {"owner"}
EDITORS = {"editor", "owner"}
STAFF = {"organiser", "owner"}
PLAYER = {"player"}

DECK = {"name": "Deck", "format": "vanguard-classic", "visibility": "private", "text": TD01, "revision": 4}
EVENT = {"name": "Cup", "format": "vanguard-classic", "date": "2026-01-01", "best_of": 1, "tiebreaks": "omw"}
LINE = {"card": "TD01/016EN", "zone": "main", "revision": 4}
EDITS = {
    "change": LINE | {"change": 1},
    "count": LINE | {"count": 1},
    "move": LINE | {"to": "first-vanguard"},
    "resolve": LINE | {"to": "Wingal"},
    "provisional": {"name": "<b>Card", "zone": "main", "count": 1},
    "undo": {"revision": 4},
    "redo": {"revision": 4},
    "restore": {"revision": 4, "number": 1},
    "share": {"visibility": "unlisted"},
}
CARD = {"name": "New", "number": "BT90/001EN", "type": "Normal Unit", "text": "-"}
FORMAT = {"name": "Mine", "copies": 2, "zone-main-least": 30, "sets": "TD01", "eras": "classic"}
LIST = {"starts": "2026-02-01", "text": "Banned: Wingal"}


def gets(allowed, paths):
    return [(f"GET {path}", allowed, {}) for path in paths.split()]


# The request, who may make it, and its data. In `open`, `player` has entered. In `running`, they have an
# undecided match with `opponent`, which `job` is to simulate. In `played`, the engine has decided theirs.
CHANGES = [
    ("POST /samples/remove/", OWNER, {}),
    ("POST /account/", USERS, {"name": "script"}),
    ("POST /account/tokens/{token}/revoke/", PLAYER, {}),
    ("POST /people/{user}/editor/", OWNER, {"is_editor": ""}),
    ("POST /jobs/{job}/cancel/", STAFF, {}),
    ("POST /cards/import/", EDITORS, {"game": "vanguard", "uploads": "{file}"}),
    ("POST /cards/import/public-lists/", EDITORS, {}),
    ("POST /cards/import/{preview}/confirm/", EDITORS, {}),
    ("POST /cards/import/{preview}/columns/", EDITORS, {"0-0": "name"}),
    ("POST /cards/add/vanguard/", EDITORS, CARD),
    ("POST /cards/add/farmilliar/", USERS, {"name": "Imp", "type": "Spell"}),
    ("POST /cards/vanguard/wingal/edit/", EDITORS, {"power": 7000, "note": "Erratum"}),
    ("POST /cards/farmilliar/{own_card}/edit/", EDITORS | PLAYER, {"text": "Draw."}),
    ("POST /cards/farmilliar/{own_card}/remove/", EDITORS | PLAYER, {}),
    ("POST /cards/gaps/vanguard/?fact=trigger", EDITORS, {"card-{partial}": "heal"}),
    ("POST /cards/clans/vanguard/", EDITORS, {"nations": "Kagero: Dragon Empire"}),
    ("POST /cards/sets/vanguard/TD01/", EDITORS, {"name": "Knights", "era": "g"}),
    ("POST /formats/vanguard-classic/copy/", USERS, FORMAT),
    ("POST /formats/{own_format}/edit/", STAFF, FORMAT),
    ("POST /formats/{own_format}/delete/", STAFF, {}),
    ("POST /formats/{own_format}/lists/new/", STAFF, LIST),
    ("POST /formats/{own_format}/lists/{list}/", STAFF, LIST),
    ("POST /formats/{own_format}/lists/{list}/delete/", STAFF, {}),
    ("POST /formats/vanguard-standard/lists/new/", EDITORS, LIST),
    ("POST /decks/new/", EVERYONE, DECK),
    ("POST /decks/{public_deck}/edit/", PLAYER, DECK),
    *((f"POST /decks/{{public_deck}}/do/{verb}/", PLAYER, data) for verb, data in EDITS.items()),
    ("POST /decks/{public_deck}/do/best-match/", PLAYER, {"text": "wingal", "change": 1, "revision": 4}),
    ("POST /decks/{public_deck}/copy/", EVERYONE, {}),
    ("POST /decks/{private_deck}/copy/", PLAYER, {}),
    ("POST /decks/{public_deck}/delete/", PLAYER, {}),
    ("POST /events/new/", USERS, EVENT),
    ("POST /events/{played}/pair/", STAFF, {"expected": 2}),
    ("POST /events/{played}/finish/", STAFF, {}),
    ("POST /events/{open}/lists/", STAFF, {"published": ""}),
    ("POST /events/{open}/delete/", STAFF, {}),
    ("POST /events/{open}/sign-up/", USERS - PLAYER, {}),
    ("POST /events/{open}/players/add/", STAFF, {"names": "Ann"}),
    ("POST /events/{open}/players/{entry}/deck/", STAFF | PLAYER, {"deck": "{public_deck}"}),
    ("POST /events/{open}/players/{entry}/deck/", PLAYER, {"deck": "{private_deck}"}),
    ("POST /events/{open}/players/{entry}/drop/", STAFF | PLAYER, {}),
    ("POST /events/{open}/players/{entry}/reinstate/", STAFF, {}),
    ("POST /matches/{match}/result/", STAFF | {"player", "opponent"}, {"score": "1-0-0"}),
    ("POST /matches/{fresh_match}/simulate/", STAFF, {}),
    ("DELETE /api/v1/samples/", OWNER, {}),
    ("POST /api/v1/tokens/", USERS, {"name": "script"}),
    ("DELETE /api/v1/tokens/{token}/", PLAYER, {}),
    ("PUT /api/v1/people/{user}/editor/", OWNER, {"is_editor": True}),
    ("POST /api/v1/jobs/{job}/cancel/", STAFF, {}),
    ("POST /api/v1/cards/vanguard/import/", EDITORS, {"files": "{file}"}),
    ("POST /api/v1/public-card-lists/", EDITORS, {}),
    ("POST /api/v1/cards/vanguard/", EDITORS, {"cells": CARD}),
    ("PATCH /api/v1/cards/vanguard/wingal/", EDITORS, {"cells": {"power": 7000}, "note": "Erratum"}),
    ("DELETE /api/v1/cards/farmilliar/{own_card}/", EDITORS | PLAYER, {}),
    ("PUT /api/v1/sets/vanguard/TD01/", EDITORS, {"name": "Knights", "era": "g"}),
    ("PUT /api/v1/clans/vanguard/", EDITORS, {"nations": {"Kagero": ["Dragon Empire"]}}),
    ("POST /api/v1/formats/", USERS, {"like": "vanguard-classic", "name": "Mine", "definition": "{rules}"}),
    ("PUT /api/v1/formats/{own_format}/", STAFF, {"name": "Mine", "definition": "{rules}"}),
    ("DELETE /api/v1/formats/{own_format}/", STAFF, {}),
    ("PUT /api/v1/formats/{own_format}/lists/2026-02-01/", STAFF, {"text": "Banned: Wingal"}),
    ("DELETE /api/v1/formats/{own_format}/lists/2026-01-01/", STAFF, {}),
    ("POST /api/v1/decks/", USERS, DECK),
    ("PUT /api/v1/decks/{public_deck}/", PLAYER, DECK),
    *((f"POST /api/v1/decks/{{public_deck}}/{verb}/", PLAYER, data) for verb, data in EDITS.items()),
    ("POST /api/v1/decks/{public_deck}/copy/", USERS, {}),
    ("POST /api/v1/decks/{private_deck}/copy/", PLAYER, {}),
    ("DELETE /api/v1/decks/{public_deck}/", PLAYER, {}),
    ("POST /api/v1/events/", USERS, EVENT),
    ("POST /api/v1/events/{played}/rounds/", STAFF, {}),
    ("POST /api/v1/events/{played}/finish/", STAFF, {}),
    ("PUT /api/v1/events/{open}/lists/", STAFF, {"published": True}),
    ("DELETE /api/v1/events/{open}/", STAFF, {}),
    ("POST /api/v1/events/{open}/sign-up/", USERS - PLAYER, {}),
    ("POST /api/v1/events/{open}/players/", STAFF, {"names": ["Ann"]}),
    ("PUT /api/v1/entries/{entry}/deck/", STAFF | PLAYER, {"deck": "{public_deck}"}),
    ("PUT /api/v1/entries/{entry}/deck/", PLAYER, {"deck": "{private_deck}"}),
    ("POST /api/v1/entries/{entry}/drop/", STAFF | PLAYER, {}),
    ("POST /api/v1/entries/{entry}/reinstate/", STAFF, {}),
    ("PUT /api/v1/matches/{match}/result/", STAFF | {"player", "opponent"}, {"wins": {}, "draws": 1}),
    ("POST /api/v1/matches/{fresh_match}/simulation/", STAFF, {}),
]
READS = [
    *gets(
        EVERYONE,
        """
        / /healthz /account/inactive/ /cards/ /cards/vanguard/wingal/ /cards/vanguard/wingal/preview/
        /formats/vanguard-classic/ /decks/ /decks/{public_deck}/ /decks/{public_deck}/list.txt /events/
        /events/{open}/ /events/{running}/ /events/{played}/ /events/{open}/players/{entry}/
        /matches/{match}/ /matches/{played_match}/ /games/{game}/ /api/v1/schema/ /api/v1/cards/vanguard/
        /api/v1/cards/vanguard/wingal/ /api/v1/formats/ /api/v1/formats/vanguard-classic/ /api/v1/decks/
        /api/v1/decks/{public_deck}/ /api/v1/events/ /api/v1/events/{open}/
        /api/v1/events/{played}/rounds/ /api/v1/events/{played}/standings/ /api/v1/entries/{entry}/
        /api/v1/matches/{match}/ /api/v1/matches/{played_match}/simulation/ /api/v1/games/{game}/
        /api/v1/games/{game}/turns/ /cards/?view=table /cards/farmilliar/{own_card}/ /cards/sets/vanguard/
        /cards/sets/vanguard/TD01/ /formats/ /formats/{own_format}/ /decks/new/ /decks/{public_deck}/list.csv
        /decks/{public_deck}/list.json /decks/{public_deck}/sheet/ /decks/{public_deck}/proxies/
        /decks/{public_deck}/playtest/ /api/v1/cards/vanguard/wingal/history/ /api/v1/sets/vanguard/
        /api/v1/clans/vanguard/ /api/v1/decks/{public_deck}/export/csv/ /api/v1/decks/{public_deck}/odds/
        """,
    ),
    *gets(
        USERS,
        """
        /sign-out/ /account/ /account/password/set/ /events/new/ /api/v1/people/me/
        /api/v1/tokens/ /api/v1/jobs/ /cards/add/farmilliar/ /cards/export/farmilliar.csv
        /formats/buddyfight/copy/ /formats/farmilliar/copy/ /formats/vanguard-standard/copy/
        """,
    ),
    *gets(
        STAFF,
        """
        /jobs/{job}/ /jobs/{done_job}/ /api/v1/jobs/{job}/ /games/{game}/record.json
        /api/v1/games/{game}/record/ /formats/{own_format}/edit/ /formats/{own_format}/lists/{list}/
        """,
    ),
    *gets(
        PLAYER,
        """
        /decks/{private_deck}/ /decks/{private_deck}/list.txt /api/v1/decks/{private_deck}/
        /decks/{public_deck}/edit/ /decks/{public_deck}/find/?q=wing /decks/{public_deck}/history/?from=1&to=2
        /api/v1/decks/{public_deck}/revisions/ /decks/{private_deck}/sheet/ /decks/{private_deck}/proxies/
        /decks/{private_deck}/playtest/ /api/v1/decks/{private_deck}/export/txt/
        /api/v1/decks/{private_deck}/odds/
        """,
    ),
    ("GET /sign-in/", {"visitor"}, {}),
    ("GET /sign-up/", {"visitor"}, {}),
    ("GET /welcome/guessed/", set(), {}),
    ("GET /account/password/", set(), {}),  # the cast have no passwords, so they are sent to set one
    ("GET /people/", OWNER, {}),
    ("GET /api/v1/people/", OWNER, {}),
    *gets(
        EDITORS,
        """
        /cards/import/ /cards/import/{preview}/columns/ /jobs/{preview}/ /cards/add/buddyfight/
        /cards/vanguard/wingal/edit/ /cards/gaps/vanguard/ /cards/clans/vanguard/ /cards/export/vanguard.json
        /api/v1/cards/vanguard/export/csv/
        """,
    ),
    ("GET /d/{private_deck}", set(), {}),  # it only leads on
    ("GET /api/v1/entries/{entry}/deck/", STAFF | PLAYER, {}),
    ("POST /decks/check/", EVERYONE, DECK),
    ("POST /api/v1/decks/check/", EVERYONE, DECK),
]


@pytest.fixture
def world(cast, classic, deck, match):
    def new_event():
        return services.create_event(name="<b>Cup", format=classic, date=match.event.date, by=cast.organiser)

    def new_match():
        event = new_event()
        for user in (cast.player, cast.opponent):
            entries.sign_up(event=event, deck=public, by=user)
        return rounds.pair_next_round(event=event, by=cast.organiser).matches.get()

    public = make_deck(name="<b>Deck", format=classic, text=TD01, visibility="public", by=cast.player)
    open_event, played = new_event(), new_match()
    entries.add_players(event=open_event, names=["<b>Eve"], by=cast.organiser)
    done_job = simulate_match(match=played, by=cast.organiser).job_id
    runner.run(done_job)
    for to in ("Flogal", "Wingal"):  # and back, so that there is something to undo and to redo
        seen = {"revision": public.latest().number, "by": cast.player}
        edits.resolve_line(deck=public, card="TD01/016EN", zone="main", to=to, **seen)
    edits.undo(deck=public, revision=3, by=cast.player)
    own = formats.create_format(
        like=classic,
        name="<b>Format",
        about="<b>Format",
        rules=classic.rules,
        keeps_lists=True,
        by=cast.organiser,
    )
    listed = formats.save_list(
        format=own, starts=date(2026, 1, 1), text="Banned: <b>Card", keeps_unknown=True, by=cast.organiser
    )
    cells = {"name": "<b>Card", "type": "Spell", "text": "<b>Card"}
    import_csv("Number,Name,Type\nBT90/009EN,<b>Card,Trigger Unit")
    upload = SimpleUploadedFile("cards.json", card_file(ODDITY).encode())
    preview = request_import(game="vanguard", uploads=[upload], dry_run=True, by=cast.editor)
    runner.run(preview.pk)
    return {
        "rules": classic.definition,
        "own_format": own.slug,
        "list": listed.pk,
        "own_card": add_card(game=GAMES["farmilliar"], cells=cells, by=cast.player).slug,
        "partial": Card.objects.get(printings__number="BT90/009EN").pk,
        "preview": preview.pk,
        "user": cast.outsider.pk,
        "token": create_token(name="<b>Token", by=cast.player)[0].pk,
        "private_deck": deck.code,
        "public_deck": public.code,
        "open": open_event.code,
        "entry": entries.sign_up(event=open_event, deck=deck, by=cast.player).pk,
        "running": match.event.code,
        "match": match.pk,
        "job": simulate_match(match=match, by=cast.organiser).job_id,
        "fresh_match": new_match().pk,
        "played": played.event.code,
        "played_match": played.pk,
        "done_job": done_job,
        "game": played.games.get().code,
    }


@pytest.fixture
def ask(world, cast, as_user):
    clients = {role: as_user(getattr(cast, role, None)) for role in EVERYONE}

    def fill(value):
        if value == "{file}":
            return SimpleUploadedFile("cards.json", card_file(ODDITY).encode())
        if value == "{rules}":
            return world["rules"]
        return value.format(**world) if isinstance(value, str) else value

    def request(role, line, data):
        """Each request finds the world as it was, and says whether it changed it."""
        method, path = line.format(**world).split()
        is_json = path.startswith("/api/") and "{file}" not in data.values()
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


def test_who_may_read(ask):
    for line, allowed, data in READS:
        answers = {role: ask(role, line, data) for role in EVERYONE}
        assert {role for role, answer in answers.items() if answer.response.status_code == 200} == allowed, (
            line
        )
        for answer in answers.values():
            assert not answer.changed, line
            assert_safe(answer.response)


def test_who_may_change(ask):
    for line, allowed, data in CHANGES:
        answers = {role: ask(role, line, data) for role in EVERYONE}
        assert {role for role, answer in answers.items() if answer.changed} == allowed, line
        assert all(answers[role].response.status_code < 400 for role in allowed), line


def test_nonsense_is_never_a_server_error(ask):
    for line, allowed, data in (*CHANGES, *READS):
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


def test_no_route_is_missing_from_this_file(world):
    known = set()
    for line, _, _ in (*READS, *CHANGES):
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
