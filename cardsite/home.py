"""The folder that holds the embedded database, the broker and the secret key."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path


class UnusableHome(Exception):
    pass


def home_folder() -> Path:
    home = Path(os.environ.get("CARDSITE_HOME") or user_data_path("cardsite")).expanduser().absolute()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UnusableHome(
            f"{home} cannot be Cardsite's folder: {error.strerror}. Set CARDSITE_HOME."
        ) from None
    if not os.access(home, os.W_OK):
        raise UnusableHome(f"{home} cannot be Cardsite's folder: it is not writable. Set CARDSITE_HOME.")
    return home


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """A lock between processes, which a killed holder lets go. Without `wait`, raises BlockingIOError."""
    try:
        file = path.open("a")
    except OSError as error:  # such as one that a command run as root has left
        raise UnusableHome(f"{path} cannot be opened for writing: {error.strerror}.") from None
    with file:
        fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    with locked(path):
        if not path.read_text().strip():
            path.chmod(0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
