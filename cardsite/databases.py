"""How to connect to each database, where the defaults of Django or the driver would not do."""

from pathlib import Path
from typing import Any

# One connection a thread, kept, and tried before each request or task so that a restart loses none.
_KEPT = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}

# By default it takes TCP two hours to miss a machine that has dropped off the network, and for so long
# a worker there would keep its lock on an event. Both ends now give up after a minute.
_KEEPALIVES = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}


def sqlite(path: Path) -> dict[str, Any]:
    options = {
        # A deferred transaction that begins to write fails at once if another does; an immediate one waits.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Some builds do not flush a commit in WAL mode, and a flat battery would take the last results.
        "init_command": "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL",
    }
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options, **_KEPT}


def postgresql(given: dict[str, Any]) -> dict[str, Any]:
    """What the host has put in the address comes first."""
    on_the_server = " ".join(f"-c tcp_{name}={value}" for name, value in _KEEPALIVES.items())
    options = {"connect_timeout": 5, "options": on_the_server, **_KEEPALIVES}
    options["prepare_threshold"] = 2  # only for `foundation.compiled`: Django's own cursors never prepare
    return _KEPT | given | {"OPTIONS": options | given.get("OPTIONS", {})}
