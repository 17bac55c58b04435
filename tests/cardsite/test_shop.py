"""A laptop that serves a room: every address that it shows must be one that phones can reach."""

import socket
from ipaddress import ip_address
from types import SimpleNamespace

import psutil
import pytest
import segno

from cardsite.serving.address import Address
from cardsite.serving.welcome import welcome
from foundation import addresses
from tests.data import ROOT

LAPTOP = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlp3s0": "192.168.1.20"}


@pytest.fixture
def plug_in(monkeypatch, settings):
    def interfaces(ips, down=()):
        found = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in ips.items()}
        states = {name: SimpleNamespace(isup=name not in down) for name in ips}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        addresses._in_the_room_during.cache_clear()

    settings.LISTENS_EVERYWHERE, settings.ALLOWED_HOSTS = True, ["*"]
    yield interfaces
    addresses._in_the_room_during.cache_clear()


@pytest.mark.parametrize(
    ("ips", "down", "likeliest"),
    [
        (LAPTOP, (), ["192.168.1.20", "10.8.0.2"]),
        ({"eth0": "10.0.0.5", "wlan0": "10.42.0.1"}, (), ["10.42.0.1", "10.0.0.5"]),
        ({"eth0": "10.0.0.5", "wlan0": "10.42.0.1"}, ("wlan0",), ["10.0.0.5"]),
        ({"en0": "169.254.3.4", "bridge100": "192.168.2.1"}, (), ["192.168.2.1", "169.254.3.4"]),
        ({"lo": "127.0.0.1", "virbr0": "192.168.122.1"}, (), []),
    ],
)
def test_the_rooms_address_is_told_from_the_machines_others(plug_in, ips, down, likeliest):
    plug_in(ips, down)
    assert list(map(str, addresses.in_the_room())) == likeliest


@pytest.mark.parametrize(
    ("browsed_at", "shown"),
    [
        *((f"{host}:8000", "192.168.1.20:8000") for host in ("127.0.0.1", "localhost", "0.0.0.0", "[::1]")),
        ("10.8.0.2:8000", "10.8.0.2:8000"),
        ("cards.lan", "cards.lan"),
    ],
)
def test_the_page_to_project(db, client, plug_in, browsed_at, shown):
    plug_in(LAPTOP)
    page = client.get("/join/", headers={"Host": browsed_at}).text
    assert (f">http://{shown}/<" in page, "cannot reach" in page) == (True, False)


def test_a_site_that_phones_cannot_reach_says_so(db, client, plug_in, settings):
    plug_in({"lo": "127.0.0.1"})
    assert "Phones cannot reach" in client.get("/join/", headers={"Host": "localhost"}).text
    plug_in(LAPTOP)
    settings.LISTENS_EVERYWHERE = False
    assert "Phones cannot reach" in client.get("/join/", headers={"Host": "localhost"}).text


@pytest.mark.parametrize("public", ["", "https://cards.example.org"])
def test_shared_links_lead_to_the_room_or_the_public_address(
    plug_in, settings, as_user, cast, deck, event, public
):
    plug_in(LAPTOP)
    settings.SITE_URL = public
    for user, path in [
        (cast.player, deck.get_absolute_url()),
        (cast.organiser, f"/events/{event.code}/share/"),
    ]:
        page = as_user(user).get(path, headers={"Host": "127.0.0.1:8000"}).text
        assert (f"{public or 'http://192.168.1.20:8000'}/" in page, "127.0.0.1" in page) == (True, False)


def test_no_page_makes_a_link_from_how_it_was_reached():
    found = {
        path.relative_to(ROOT).as_posix()
        for package in ("foundation", "decks", "tournaments", "cardsite")
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".html", ".js")
        for words in ("build_absolute_uri", "request.get_host }}", "location.origin")
        if words in path.read_text()
    }
    assert found == {"foundation/addresses.py"}


def test_the_terminal_shows_a_code_for_the_room(plug_in):
    plug_in(LAPTOP)
    lines = list(welcome(Address(ip_address("0.0.0.0"), 8000), is_terminal=False))
    assert "Phones on this network join at http://192.168.1.20:8000/" in lines
    drawn = [line for line in lines if not line.strip(" ▀▄█")]
    dark = [[sign not in light for sign in line] for line in drawn for light in ("█▀", "█▄")]
    modules = segno.make("http://192.168.1.20:8000/", micro=False).matrix
    assert [row[2:-2] for row in dark[2 : 2 + len(modules)]] == [list(map(bool, row)) for row in modules]


def test_the_terminal_shows_no_code_that_leads_nowhere(plug_in):
    plug_in({"lo": "127.0.0.1"})
    assert "on no network" in list(welcome(Address(ip_address("0.0.0.0"), 8000), is_terminal=False))[1]
    plug_in(LAPTOP)
    assert len(list(welcome(Address(ip_address("127.0.0.1"), 8000), is_terminal=False))) == 1
