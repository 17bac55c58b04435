"""Downloads, from a server of the test's own."""

import hashlib
import json
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest
from django.core.management import CommandError, call_command

from decks.cards import public_lists
from decks.cards.models import Card, Printing
from decks.games.registry import GAMES
from foundation.files import downloads
from foundation.jobs import runner
from foundation.jobs.models import Job
from tests.data import ODDITY, WINGAL, card_file, shared, workbook

pytestmark = pytest.mark.usefixtures("db")
SETS, PACKS = GAMES["vanguard"].public_lists
[DATABASE] = GAMES["buddyfight"].public_lists
LISTING = f"/repos/{SETS.repository}/contents/Cardfight Vanguard/sets?ref={SETS.commit}"


def address(public_list, name=""):
    return f"/{public_list.repository}/{public_list.commit}/{public_list.path}{name}"


@pytest.fixture
def served(settings):
    """What the server has, by address: bytes, or a function of the handler."""
    files = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            content = files.get(unquote(self.path))
            if callable(content):
                content(self)
            else:
                self.send_response(404 if content is None else 200)
                self.end_headers()
                self.wfile.write(content or b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.CARD_LISTS_MIRROR = f"http://127.0.0.1:{server.server_port}"
        yield files
        server.shutdown()


@pytest.fixture
def small_lists(served, monkeypatch):
    """One set has a pinned checksum, and the other only the listing's."""
    pinned, extra = card_file(WINGAL).encode(), card_file(ODDITY).encode()
    packs = workbook(BT=[["ID", "Name"], ["BT20_001EN", "Spark"]])
    cards = b"card_no,name\nBT01/0001EN,Imp"
    git_id = hashlib.sha1(b"blob %d\0" % len(extra) + extra).hexdigest()
    served[LISTING] = json.dumps([{"name": "1.json", "sha": ""}, {"name": "2.json", "sha": git_id}]).encode()
    served |= {address(SETS, "1.json"): pinned, address(SETS, "2.json"): extra}
    served |= {address(PACKS): packs, address(DATABASE): cards}
    known = {SETS.path + "1.json": pinned, PACKS.path: packs, DATABASE.path: cards}
    checksums = {path: hashlib.sha256(content).hexdigest() for path, content in known.items()}
    monkeypatch.setattr(public_lists, "checksums_of", lambda game: checksums)
    return served


def test_the_button_imports_every_games_lists(small_lists, cast, as_user):
    client = as_user(cast.editor)
    pages = {client.post("/cards/import/public-lists/")["Location"] for _ in range(2)}
    runner.run(Job.objects.get().pk)
    assert "The import is done" in client.get(*pages).text
    assert Card.objects.filter(name__in=[ODDITY["name"], "Spark", "Imp"]).count() == 3


def assert_refused(cause):
    before = list(Printing.objects.values())
    with pytest.raises(CommandError, match=cause) as refusal:
        call_command("get_card_lists")
    assert (refusal.value.returncode, list(Printing.objects.values())) == (2, before)


def drip(handler):
    handler.send_response(200)
    handler.end_headers()
    with suppress(ConnectionError):
        for _ in range(40):
            time.sleep(0.05)
            handler.wfile.write(b" ")


def redirect(handler):
    handler.send_response(302)
    handler.send_header("Location", f"http://localhost:{handler.server.server_port}{address(PACKS)}")
    handler.end_headers()


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        (address(SETS, "1.json"), b"[]", "1.json does not have its checksum"),
        (address(SETS, "2.json"), b"[]", "2.json does not have its checksum"),
        (address(DATABASE), b"the last file of all", "does not have its checksum"),
        (address(PACKS), None, "answered 404"),
        (address(PACKS), redirect, "answered 302"),
        (LISTING, b"<html>Sign in to the Wi-Fi", "sent no list of files"),
        (LISTING, b" " * 2_000_001, "larger than the limit of 2 MB"),
    ],
    ids=range(7),
)
def test_a_bad_download_changes_nothing(small_lists, path, content, cause):
    small_lists[path] = content
    assert_refused(cause)


@pytest.mark.parametrize("server", [drip, lambda handler: time.sleep(1)], ids=["slow", "silent"])
def test_a_slow_server_is_given_up_on(small_lists, monkeypatch, server):
    monkeypatch.setattr(public_lists, "MAX_SECONDS", 0.2)
    monkeypatch.setattr(downloads, "SILENCE_SECONDS", 0.3)
    small_lists[LISTING] = server
    assert_refused("took too long")


def test_being_offline_is_said_plainly(settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.CARD_LISTS_MIRROR = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert_refused(r"cannot be reached .* Is this machine offline\?")


def test_the_checksums_that_ship_are_those_of_the_real_files(served, capsys):
    served[LISTING] = b"[]"
    served |= {address(SETS, path.name): path.read_bytes() for path in shared("vanguard/cgs/sets").iterdir()}
    served[address(PACKS)] = shared("vanguard/cardlist.xlsx").read_bytes()
    served[address(DATABASE)] = shared("buddyfight/cards.db").read_bytes()
    call_command("get_card_lists", "--dry-run", "--json")
    assert json.loads(capsys.readouterr().out)["created"] > 20_000 + 3429
