"""The recipes in deploy/, by running what they name. Neither Docker nor systemd itself is run."""

import json
import re
import shlex
import shutil
import sqlite3
import ssl
import subprocess
import sys
import tomllib
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import psutil
import psycopg
import pytest

from tests.cardsite.recipes import (
    INSTALLED,
    UNITS,
    Deployment,
    commands_for_systemd,
    services_for_compose,
)
from tests.data import ROOT, card_file, card_row
from tests.site import POSTGRESQL, eventually

PASSWORD = "a long enough password"
PARTS = ("web", "scheduler", "live", "bulk")


class Browser:
    """Signs in by the form, and keeps its cookies."""

    def __init__(self, deployment, connect, **headers):
        self.connect, self.cookies = connect, SimpleCookie()
        self.headers = {"Origin": deployment.public_url} | headers
        self.send("/sign-in/")
        assert self.submit("/sign-in/", login="ada", password=PASSWORD).status == 302

    def send(self, path, body=None, **headers):
        headers |= self.headers | {"Cookie": "; ".join(f"{c.key}={c.value}" for c in self.cookies.values())}
        if body is not None:
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
        with closing(self.connect()) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return response

    def submit(self, path, **fields):
        return self.send(path, urlencode(fields), **{"Content-Type": "application/x-www-form-urlencoded"})

    def call(self, path):
        return json.loads(self.send(f"/api/v1/{path}").text)

    def import_card(self, name, number):
        head = '--edge\r\nContent-Disposition: form-data; name="files"; filename="cards.json"\r\n\r\n'
        body = f"{head}{card_file(card_row(name, number))}\r\n--edge--\r\n".encode()
        kind = {"Content-Type": "multipart/form-data; boundary=edge"}
        path = f"jobs/{json.loads(self.send('/api/v1/cards/vanguard/import/', body, **kind).text)['id']}/"
        return eventually(lambda: self.call(path)["result"])


@pytest.fixture(scope="module")
def deployment(module_site):
    with Deployment(module_site) as deployment:
        assert module_site.run(*commands_for_systemd()["migrate"][1:]).returncode == 0
        deployment.start("web", "web", "--port", str(deployment.port))
        for name in PARTS[1:]:
            deployment.start(name)
        deployment.start("second-scheduler", "scheduler")
        for name in deployment.processes:
            deployment.wait_for(name)
        arguments = ("createsuperuser", "--noinput", "--username", "ada", "--email", "ada@example.org")
        assert module_site.run(*arguments, DJANGO_SUPERUSER_PASSWORD=PASSWORD).returncode == 0
        yield deployment


@pytest.fixture
def owner(deployment):
    """As if through a proxy."""
    forwarded = {"X-Forwarded-Proto": "https"}
    return Browser(deployment, lambda: HTTPConnection("127.0.0.1", deployment.port, timeout=60), **forwarded)


def test_compose_runs_what_systemd_runs():
    compose = {name: each["command"] for name, each in services_for_compose().items() if "build" in each}
    assert compose["web"][-2:] == ["--host", "0.0.0.0"]  # in its container, for the proxy
    del compose["web"][-2:]
    units = commands_for_systemd()
    assert compose == {name: ["cardsite", *units[name][1:]] for name in ("migrate", *PARTS)}


def test_an_image_is_built_from_all_that_a_wheel_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {
        *wheel["packages"],
        wheel["hooks"]["custom"]["path"].split("/")[0],
        project["project"]["readme"],
    }
    needed |= {*project["project"]["license-files"], "pyproject.toml", "constraints.txt"}
    assert set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)) == needed


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="There is no systemd-analyze on the path.")
def test_systemd_finds_no_fault_in_the_units(tmp_path):
    units = shutil.copytree(UNITS, tmp_path / "units")
    for unit in units.glob("*.service"):
        unit.write_text(unit.read_text().replace(INSTALLED, sys.executable))  # it wants the program to exist
    names = [str(path) for kind in ("service", "timer", "target") for path in units.glob(f"*.{kind}")]
    done = subprocess.run(["systemd-analyze", "verify", *names], capture_output=True, text=True)
    assert (done.returncode, [line for line in done.stderr.splitlines() if "cardsite" in line]) == (0, [])


def test_the_parts_make_a_working_site_even_with_two_schedulers(deployment, owner):
    assert owner.import_card("Extra", "BT50/001EN")["created"] == 1
    status = eventually(lambda: (status := owner.call("status/"))["swept_at"] and status)
    running = sorted(each["role"] for each in status["processes"] if each["state"] == "running")
    assert running == ["bulk", "live", "scheduler", "scheduler", "web"]
    states = {part["key"]: part["state"] for part in status["parts"]}
    assert {states[key] for key in ("broker", "scheduler", "bulk", "jobs", "settings")} == {"ok"}
    assert not any("Traceback" in deployment.log(name) for name in deployment.processes)


def test_the_log_tells_how_the_owner_gets_in_and_holds_no_link(deployment):
    assert ("createsuperuser" in deployment.log("web"), "/welcome/" in deployment.log("web")) == (True, False)


def test_long_jobs_give_way_to_pages(deployment):
    web, bulk = (psutil.Process(deployment.processes[name].pid).children()[0] for name in ("web", "bulk"))
    assert bulk.nice() == min(web.nice() + 5, 19)


def test_the_images_health_check(deployment):
    check = json.loads(re.search(r"HEALTHCHECK[^[]+(\[.*\])", (ROOT / "Dockerfile").read_text())[1])
    script = check[-1].replace("8000", str(deployment.port))
    assert subprocess.run([sys.executable, *check[1:-1], script]).returncode == 0


def test_the_nightly_backup(deployment):
    site = deployment.site
    (nightly := site.home / "nightly").mkdir()  # as the unit's StateDirectory does
    command = [each.replace(INSTALLED, shlex.join(site.command)) for each in commands_for_systemd()["backup"]]
    assert subprocess.run(command, env=site.environment).returncode == 0
    assert [path.suffix for path in nightly.iterdir()] == [".backup"]


@pytest.mark.skipif(not shutil.which("caddy"), reason="There is no caddy on the path.")
def test_behind_caddy(deployment):
    home, public = deployment.site.home, urlsplit(deployment.public_url)
    # For localhost Caddy makes its own certificate. It must keep to loopback, and to this test's folder.
    apart = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n"
    (home / "Caddyfile").write_text((ROOT / "deploy" / "Caddyfile").read_text().replace("{\n", apart, 1))
    variables = {"HOME": str(home), "SITE": deployment.public_url, "UPSTREAM": f"127.0.0.1:{deployment.port}"}
    deployment.launch("caddy", [shutil.which("caddy"), "run"], variables)
    deployment.wait_for("caddy", "certificate obtained successfully")
    trust = ssl.create_default_context(cafile=next(home.rglob("root.crt")))

    def connect():
        return HTTPSConnection("localhost", public.port, context=trust, source_address=("127.0.0.7", 0))

    def shakes_hands():
        with closing(connect()) as connection:
            try:
                connection.connect()
            except OSError:
                return False
        return True

    eventually(shakes_hands)
    owner = Browser(deployment, connect, **{"X-Forwarded-For": "127.0.0.99"})
    assert owner.cookies["sessionid"]["secure"]
    assert "Authorization: Bearer" in owner.submit("/account/", name="script").text
    assert owner.import_card("Proxied", "BT50/002EN")["created"] == 1
    assert "seen to come from 127.0.0.7." in owner.send("/status/").text
    assert f">{deployment.public_url}/<" in owner.send("/join/").text
    owner.send("/welcome/s3cret/")
    assert "127.0.0.7 GET /welcome/<secret>/" in deployment.log("web")
    assert "s3cret" not in deployment.log("web") + deployment.log("caddy")


def test_a_worker_stops_when_the_site_moves_to_another_version(deployment, owner):
    """The last of these tests, since it ends the workers."""
    site = deployment.site
    with closing(
        psycopg.connect(site.environment["DATABASE_URL"], autocommit=True)
        if POSTGRESQL
        else sqlite3.connect(site.home / "cardsite.sqlite3", timeout=30, isolation_level=None)
    ) as database:
        database.execute("UPDATE cardsite_release SET version = '9.0.0+00000000'")
    deployment.start("late", "bulk")
    for name in ("live", "bulk", "late"):
        assert deployment.processes[name].wait(120) == 2
        assert "the database is set up for 9.0.0+00000000" in deployment.log(name)
    assert "Working" not in deployment.log("late")
    workers = [each for each in owner.call("status/")["processes"] if each["role"] in ("live", "bulk")]
    assert [each["state"] for each in workers] == ["other-version"] * 2
