"""The names of players and teams."""

import unicodedata
from typing import Final

from foundation.errors import Refused
from foundation.wording import printable

MAX_NAME_LENGTH: Final = 60
KEY_LENGTH: Final = 200
_TYPEWRITER: Final = str.maketrans("‘’“”–—", "''\"\"--")


def tidy(name: str) -> str:
    tidied = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(tidied) > MAX_NAME_LENGTH:
        raise Refused(f"“{printable(tidied[:20])}…” is longer than {MAX_NAME_LENGTH} characters.")
    if not key_of(tidied) or any(unicodedata.category(char) in ("Cc", "Cs") for char in tidied):
        raise Refused(f"“{printable(tidied)}” is not a name.")
    return tidied


def key_of(name: str) -> str:
    """Names that differ only in case, width, spacing, typography or unseen marks are one name."""
    seen = "".join(char for char in name if unicodedata.category(char) != "Cf").translate(_TYPEWRITER)
    return " ".join(unicodedata.normalize("NFKC", seen).casefold().split())[:KEY_LENGTH]
