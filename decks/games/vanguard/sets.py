"""The set and era that a card number suggests. They seed the table of sets, which has the last word."""

import re

from decks.games.base import SetOf

_ERAS = ("classic", "g", "v", "d", "unknown")
_ERA_OF_CODE = (
    (r"(TD|BT|EB|MT|FC)\d+", "classic"),
    (r"G-.+|PR|DZ?-PS\d+", "g"),
    (r"V-.+|D-(VS|PV)\d+", "v"),
    (r"DZ?-.+", "d"),
)
_LAST_CLASSIC_PROMO = 144


def set_of(number: str) -> SetOf:
    code, _, place = number.partition("/")
    if code == "PR" and 0 < _digits(place) <= _LAST_CLASSIC_PROMO:
        return SetOf("PR (2011-2014)", "classic", 99)
    era = next((era for pattern, era in _ERA_OF_CODE if re.fullmatch(pattern, code)), "unknown")
    return SetOf(code, era, 100 * _ERAS.index(era) + min(_digits(code), 98))


def _digits(text: str) -> int:
    found = re.search(r"\d+", text)
    return int(found[0]) if found else 0
