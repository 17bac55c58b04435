"""Deck lists as people write them. This step knows no cards, so a line may have several readings."""

import re
import unicodedata
from typing import NamedTuple

from decks.cards.names import fold, normal_number
from decks.formats.rules import MAIN
from foundation.errors import Unreadable

MAX_BYTES = 100_000
MAX_LINES = 500
MAX_LINE_LENGTH = 300
MAX_COPIES = 99

_ZONES = {
    r"first vanguard|starting vanguard|starter|fv|fvg": "first-vanguard",
    r"ride (deck|line)": "ride-deck",
    r"g (zone|deck|units?)": "g-zone",
    r"side ?(board|deck)": "sideboard",
    r"main( ?(deck|board))?|deck( ?list)?": MAIN,
}
_ONE_CARD_ZONES = ("first-vanguard",)
_HEADING = (
    r"(grades?|g) ?\d+ ?s?( units?)?|((critical|crit|draw|stand|heal|front|over) )?triggers?( units?)?"
    r"|(crit|critical|draw|stand|heal|sentinel)s?|(normal )?units|normal unit|orders|total( cards)?|cards"
)
_TALLY = r"( x?\d+x?( \d+)?)?( (cards?|total))?"  # as in "Grade 2 (11 cards)"
# Some names begin with a #, so one that touches a letter may or may not begin a comment.
_COMMENT = re.compile(r"(^|\s)(#(?![^\W\d])|//).*")
_LEADING_MARKS = re.compile(r"^([\s,;:|/-]|#(?![^\W\d]))+")
_BULLET = re.compile(r"^(?:[-*•·▪‣–—>+]+\s*|\d+[.)]\s+(?=\d+\s*[x×]?\s))")
_NUMBER = re.compile(r"(?<![\w-])[A-Z][A-Z\d-]{1,12}[/_](?:RE:)?[A-Z]{0,4}\d[\w-]{0,12}", re.I)
_COUNT_FIRST = re.compile(
    r'"?(?:[xX×]\s*)?(\d{1,9})(?:\s*[xX×*](?=[\s:,])|\s*[x×*](?=[A-Z#"])|"?[\s,;:|])(.*)'
)
_COUNT_LAST = re.compile(
    r"(.*?\S)(?:[\s,;:|]+[x×*]\s*(\d{1,9})|\s+(\d{1,9})\s*[x×]|\s*[(\[][x×]?(\d{1,9})[x×]?[)\]])$", re.I
)
_BARE_COUNT_LAST = re.compile(r"""(.*?\S)[\s,;:|]+"?(\d{1,2})"?$""")
_NOTE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$|(?<=\S)\s+#.*")


class Mention(NamedTuple):
    """A card as a line refers to it."""

    number: str
    names: tuple[str, ...]  # as written, then without a trailing note

    @classmethod
    def of(cls, written: str) -> "Mention":
        found = _NUMBER.search(written)
        rest = _NUMBER.sub(" ", written, count=1)
        names = (name.strip(" \t:;,|-") for name in (re.sub(r"[(\[]\s*[)\]]", "", rest), _NOTE.sub("", rest)))
        return cls(normal_number(found[0]) if found else "", tuple(dict.fromkeys(filter(fold, names))))


class Reading(NamedTuple):
    copies: int | None  # None where the line gives none
    written: str


class ListLine(NamedTuple):
    line: int
    zone: str
    readings: tuple[Reading, ...]  # the likeliest first
    labelled: bool = False  # as in "First vanguard: Flogal"
    may_be_comment: bool = False


def read_list(text: str, source: str) -> list[ListLine]:
    found: list[ListLine] = []
    zone = MAIN
    for number, raw in enumerate(text.split("\n"), 1):
        if len(raw) > MAX_LINE_LENGTH:
            raise Unreadable(source, f"a line can be {MAX_LINE_LENGTH} characters long.", line=number)
        line = _tidy(raw)
        if heading := _zone_named(line):
            zone = heading
            continue
        line = _BULLET.sub("", _COMMENT.sub("", line).strip())
        label, colon, rest = line.partition(":")
        if not fold(line):
            continue
        if _is_heading(line) or (colon and not fold(rest) and not line[0].isdigit()):
            zone = MAIN if zone in _ONE_CARD_ZONES else zone
        elif colon and (labelled := _zone_named(label)) and labelled != MAIN:
            found.append(ListLine(number, labelled, _readings(rest.strip()), labelled=True))
        else:
            found.append(ListLine(number, zone, _readings(line), zone in _ONE_CARD_ZONES, line[0] == "#"))
            zone = MAIN if zone in _ONE_CARD_ZONES else zone
        if len(found) > MAX_LINES:
            raise Unreadable(source, f"a list can have {MAX_LINES} lines of cards.", line=number)
    return found


def _tidy(line: str) -> str:
    visible = "".join(c for c in unicodedata.normalize("NFKC", line) if unicodedata.category(c) != "Cf")
    return visible.strip().strip(",;|\t ")


def _is_heading(line: str) -> bool:
    return bool(re.fullmatch(f"({_HEADING}){_TALLY}", fold(line)))


def _zone_named(line: str) -> str | None:
    words = fold(line)
    return next((zone for name, zone in _ZONES.items() if re.fullmatch(f"({name}){_TALLY}", words)), None)


def _readings(line: str) -> tuple[Reading, ...]:
    line = _LEADING_MARKS.sub("", line)
    readings = []
    if (first := _COUNT_FIRST.match(line)) and fold(first[2]):
        readings.append(Reading(int(first[1]), _LEADING_MARKS.sub("", first[2])))
    if last := _COUNT_LAST.match(line):
        readings.append(Reading(int(last[2] or last[3] or last[4]), last[1]))
    readings.append(Reading(None, line))
    if bare := _BARE_COUNT_LAST.match(line):
        readings.append(Reading(int(bare[2]), bare[1]))
    return tuple(readings)
