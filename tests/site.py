"""A real site, in real processes, with a folder and a database of its own."""

import json
import os
import re
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack
from functools import cached_property
from http.cookiejar import CookieJar
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
import psycopg

from tests.ports import reserve_port

POSTGRESQL = os.environ.get("CARDSITE_TEST_DATABASE_URL")
REDIS = os.environ.get("CARDSITE_TEST_BROKER_URL")
if REDIS:  # each test process has a Redis database of its own, or its workers would take another's messages
    REDIS = urlsplit(REDIS)._replace(path=os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]).geturl()


def eventually(probe, seconds=240):
    """The limit only ends a hang, so it has room for a slow and busy machine."""
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} s: {probe}"
        time.sleep(0.02)
    return found


class Site:
    def __init__(self, home):
        self.home = home
        self.command = [sys.executable, "-P", "-m", "cardsite"]
        self.environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        self.environment |= {"CARDSITE_HOME": str(home), "DATABASE_URL": "", "CELERY_BROKER_URL": REDIS or ""}
        self.server = None
        self._cleanup = ExitStack()

    def __enter__(self):
        self.home.mkdir(exist_ok=True)
        if POSTGRESQL:
            self.create_database()
            assert self.run("migrate").returncode == 0
        return self

    def create_database(self):
        name = f"cardsite_{uuid.uuid4().hex}"
        admin = self._cleanup.enter_context(psycopg.connect(POSTGRESQL, autocommit=True))
        admin.execute(f"CREATE DATABASE {name}")
        self._cleanup.callback(admin.execute, f"DROP DATABASE {name} WITH (FORCE)")
        self.environment["DATABASE_URL"] = urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl()

    def __exit__(self, *_):
        with self._cleanup:
            if self.server:
                self.stop()
                print(self.log)

    def run(self, *arguments, **environment):
        command = [*self.command, *map(str, arguments)]
        options = {"env": self.environment | environment, "cwd": self.home, "timeout": 200}
        return subprocess.run(command, capture_output=True, text=True, **options)

    @cached_property
    def port(self):
        return reserve_port()

    def serve(self, *arguments):
        with (self.home / "serve.log").open("w") as log:
            command = [*self.command, "serve", "--port", str(self.port), *arguments]
            # Linux shares the processor among sessions, so other tests cannot starve this site's bulk worker.
            self.server = subprocess.Popen(
                command, env=self.environment, cwd=self.home, stdout=log, stderr=log, start_new_session=True
            )
        eventually(lambda: "Ctrl-C" in self.log or self.server.poll() is not None)
        assert self.server.poll() is None, self.log
        self.url = re.search(r"running at (\S+)/", self.log)[1]
        self.owner_link = next(iter(re.findall(r"\S+/welcome/\S+", self.log)), None)
        return self

    @property
    def log(self):
        return (self.home / "serve.log").read_text()

    def processes(self):
        return psutil.Process(self.server.pid).children(recursive=True)

    def worker(self, queue):
        return next(process for process in self.processes() if f"{queue}@%h" in process.cmdline())

    def stop(self):
        self.server.terminate()
        return self.server.wait(30)

    def as_owner(self):
        return Visitor(self).visit(self.owner_link)


class Visitor:
    """Calls the API with a browser's session."""

    def __init__(self, site):
        self.site = site
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def visit(self, url):
        with self.opener.open(url, timeout=30) as response:
            self.landed_on = response.url
        return self

    def call(self, path, body=None, *, content_type="application/json", method=None):
        token = next((cookie.value for cookie in self.cookies if cookie.name == "csrftoken"), "")
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"Content-Type": content_type, "X-CSRFToken": token}
        with self.opener.open(
            Request(f"{self.site.url}/api/v1/{path}", data, headers, method=method), timeout=60
        ) as response:
            return json.load(response)

    def upload(self, path, content):
        head = b'--edge\r\nContent-Disposition: form-data; name="files"; filename="cards.json"\r\n\r\n'
        return self.call(
            path, head + content + b"\r\n--edge--\r\n", content_type="multipart/form-data; boundary=edge"
        )
