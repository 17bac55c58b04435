"""The command lines of a site's processes, each a module and its arguments."""


def web(host: str, port: int, processes: int) -> list[str]:
    # Few threads, because more only queue for SQLite's one writer; connections wait in the server instead.
    tuning = ["--workers", str(processes), "--blocking-threads", "4", "--backpressure", "4096"]
    return [
        *("granian", "cardsite.wsgi:application", "--interface", "wsgi", "--host", host, "--port", str(port)),
        *(*tuning, "--respawn-failed-workers", "--workers-kill-timeout", "3", "--log-level", "error"),
    ]


def worker(queue: str) -> list[str]:
    return [
        *("celery", "--quiet", "--app", "cardsite.celery", "worker", "--queues", queue),
        *("--hostname", f"{queue}@%h", "--pool", "solo", "--without-gossip", "--without-mingle"),
        "--without-heartbeat",
    ]
