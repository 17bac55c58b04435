"""The processes of a site."""

import signal

from cardsite.serving.address import Address
from cardsite.serving.supervisor import Program


def web(address: Address, processes: int) -> Program:
    arguments = ["granian", "cardsite.wsgi:application", "--interface", "wsgi", "--log-level", "error"]
    arguments += ["--host", str(address.ip), "--port", str(address.port), "--workers", str(processes)]
    # Few threads, because more only queue for SQLite's one writer; connections wait in the server instead.
    arguments += ["--blocking-threads", "4", "--backpressure", "4096"]
    return Program("web server", [*arguments, "--respawn-failed-workers", "--workers-kill-timeout", "3"])


def worker(queue: str) -> Program:
    arguments = ["celery", "--quiet", "--app", "cardsite.celery", "worker", "--pool", "solo"]
    arguments += ["--queues", queue, "--hostname", f"{queue}@%h"]
    arguments += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    # A gentle stop takes seconds and gains little: an interrupted job has written nothing, and runs again.
    return Program(f"{queue} worker", arguments, signal.SIGKILL)
