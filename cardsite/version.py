"""Which code this is."""

import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

_PACKAGES = ("engine", "foundation", "decks", "tournaments", "cardsite")


@cache
def stamp_of_the_code() -> int:
    """The same for a clone and a wheel, compiled or not. Two commits of one version differ."""
    digest = hashlib.sha256()
    for package in _PACKAGES:
        for path in sorted(Path(str(files(package))).rglob("*")):
            if path.suffix in (".py", ".toml", ".json"):
                digest.update(path.read_bytes())
    return int.from_bytes(digest.digest()[:4]) >> 1 or 1


@cache
def this_version() -> str:
    return f"{version('cardsite')}+{stamp_of_the_code():08x}"
