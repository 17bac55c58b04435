"""Comparing names and numbers as people type them."""

import re
import unicodedata

_LOOK_ALIKES = str.maketrans({"я": "r", "♥": "", "&": " and ", "'": "", "’": "", "‘": "", "`": "", "´": ""})


def fold(text: str) -> str:
    """Lower-case words, without accents or punctuation: `PR♥ISM-Duo, Aria` is `prism duo aria`."""
    plain = unicodedata.normalize("NFKD", text.casefold().translate(_LOOK_ALIKES)).casefold()
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in plain if not unicodedata.combining(c))))


def name_key(name: str) -> str:
    return fold(name).replace(" ", "")


def normal_number(number: str) -> str:
    number = " ".join(unicodedata.normalize("NFKC", number).upper().split())
    return number if "/" in number else number.replace("_", "/", 1)
