"""Comparing names and numbers as people type them."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz import fuzz

_LOOK_ALIKES = str.maketrans({"я": "r", "♥": "", "&": " and ", "'": "", "’": "", "‘": "", "`": "", "´": ""})
_ACCENTS = re.compile("[\u0300-\u036f\u3099\u309a]")
_WORD = re.compile(r"[^\W_]+")
_ASIDE = re.compile(r"\s*\(.*\)$| Token$")


def fold(text: str) -> str:
    """Lower-case words, without accents or punctuation: `PR♥ISM-Duo, Aria` is `prism duo aria`."""
    plain = text.casefold().translate(_LOOK_ALIKES)
    if not plain.isascii():
        plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", plain).casefold())
    return " ".join(_WORD.findall(plain))


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    return fold(name).replace(" ", "")


def is_same_name(one: str, other: str) -> bool:
    """Of two names for one card number: a slip of the pen, or another card?"""
    return one == other or fuzz.ratio(*(name_key(_ASIDE.sub("", name)) for name in (one, other))) >= 90


def normal_number(number: str) -> str:
    number = " ".join(unicodedata.normalize("NFKC", number).upper().split())
    return number if "/" in number else number.replace("_", "/", 1)
