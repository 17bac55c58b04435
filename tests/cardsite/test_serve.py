"""`cardsite serve`, with its real web server, workers and broker."""

import socket
import subprocess
import sys
from urllib.error import HTTPError

import psutil
import pytest

from cardsite.serving.address import Address
from foundation.errors import Refused
from tests.data import card_file, card_row
from tests.site import Visitor, eventually

MANY = 8000
HANGING_UP = """
import signal, sys
from cardsite.serving.supervisor import stop_on_signals
signal.signal(signal.SIGHUP, getattr(signal, sys.argv[1]))
stopping = stop_on_signals()
signal.raise_signal(signal.SIGHUP)
print(stopping.is_set(), end="")
"""


def alive(processes):
    def is_alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_alive, processes))


def test_a_taken_port_is_said_plainly(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = site.run("serve", "--port", port)
    assert (done.returncode, done.stderr.strip()) == (
        2,
        f"CommandError: Port {port} is already in use. Choose another with --port.",
    )


def test_a_host_that_is_no_name():
    with pytest.raises(Refused, match=r"Cannot listen on 127\.0\.\.1: it is neither"):
        Address.free("127.0..1", 0)


@pytest.mark.parametrize(("inherited", "stops"), [("SIG_DFL", True), ("SIG_IGN", False)])
def test_a_closed_terminal_stops_it_unless_it_is_under_nohup(inherited, stops):
    assert subprocess.check_output([sys.executable, "-c", HANGING_UP, inherited], text=True) == str(stops)


def test_it_starts_safely_and_leaves_nothing_behind(site):
    processes = site.serve("--port", "0").processes()
    listening = {c.laddr.ip for p in processes for c in p.net_connections() if c.status == psutil.CONN_LISTEN}
    assert listening == {"127.0.0.1"}
    assert (site.home / "secret-key").stat().st_mode & 0o077 == 0
    with pytest.raises(HTTPError) as missing:
        Visitor(site).visit(f"{site.url}/no-such-page/")
    assert "Nothing here" in missing.value.read().decode()  # and not Django's debug page
    assert "Another `cardsite serve`" in site.run("serve", "--port", 0).stderr
    assert (site.stop(), alive(processes)) == (0, [])


def test_a_job_whose_worker_and_then_whose_whole_site_are_killed_is_stored_once(site):
    owner = site.serve().as_owner()
    cards = card_file(*(card_row(f"Extra {n}", f"BT50/{n:05}EN") for n in range(MANY)))
    path = f"jobs/{owner.upload('cards/vanguard/import/', cards.encode())['id']}/"

    def freeze_in_attempt(number):
        eventually(lambda: owner.call(path)["attempt"] == number)
        (worker := site.worker("bulk")).suspend()
        assert owner.call(path)["state"] == "running"
        return worker

    freeze_in_attempt(1).kill()
    worker, processes = freeze_in_attempt(2), site.processes()
    site.server.kill()
    worker.kill()
    eventually(lambda: not alive(processes), seconds=30)

    owner = site.serve().as_owner()
    eventually(lambda: owner.call(path)["state"] == "done")
    job = owner.call(path)
    assert (job["attempt"], job["result"]["created"]) == (3, MANY)
    assert owner.call("cards/vanguard/?q=extra")["count"] == MANY
