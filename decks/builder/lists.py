"""Deck lists as people write them. This step knows no cards, so a line may have several readings."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from decks.formats.rules import MAIN
from decks.games.names import fold, normal_number
from foundation.errors import Unreadable

MAX_BYTES = 100_000
MAX_LINES = 500
MAX_LINE_LENGTH = 300
MAX_COPIES = 99
PROVISIONAL = " (provisional)"

_ZONES = {
    r"first vanguard|starting vanguard|starter|fv|fvg": "first-vanguard",
    r"flag( card)?": "flag",
    r"buddy( monster| card)?": "buddy",
    r"ride ?(deck|line)": "ride-deck",
    r"g ?(zone|deck|units?)": "g-zone",
    r"side( ?(board|deck))?": "sideboard",
    r"main( ?(deck|board))?|deck( ?list)?": MAIN,
}
ONE_CARD_ZONES = ("first-vanguard", "flag", "buddy")
_RIDE_LINES = 4
_HEADING = (
    r"(grades?|g|size) ?\d+ ?s?( units?| monsters?)?"
    r"|((critical|crit|draw|stand|heal|front|over) ?)?triggers?( units?)?"
    r"|(crit|critical|draw|stand|heal|front|sentinel|crest)s?|(normal )?units|normal unit"
    r"|((normal|blitz|set) )?orders|total( cards)?|cards"
    r"|((impact )?monster|spell|item|impact|fa(r)?mill?iar|charm|curse)s?"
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
_PROVISIONAL = re.compile(re.escape(PROVISIONAL) + "$", re.I)
_NOTE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$|(?<=\S)\s+#.*")


class Mention(NamedTuple):
    """A card as a line refers to it."""

    number: str
    names: tuple[str, ...]  # as written, then without a trailing note

    @classmethod
    def all_in(cls, written: str) -> "list[Mention]":
        """Some numbers hold spaces or signs, so the first words may be one. The usual reading is last."""
        words = written.split()
        odd = range(min(len(words), 5), 0, -1) if words and re.search(r"/|\d", words[0]) else ()
        found = _NUMBER.search(written)
        return [
            *(cls._of(" ".join(words[:length]), " ".join(words[length:])) for length in odd),
            cls._of(found[0] if found else "", _NUMBER.sub(" ", written, count=1)),
        ]

    @classmethod
    def _of(cls, number: str, rest: str) -> "Mention":
        names = (name.strip(" \t:;,|-") for name in (re.sub(r"[(\[]\s*[)\]]", "", rest), _NOTE.sub("", rest)))
        return cls(normal_number(number), tuple(dict.fromkeys(filter(fold, names))))


class Reading(NamedTuple):
    copies: int | None  # None where the line gives none
    written: str


class ListLine(NamedTuple):
    line: int
    zone: str
    readings: tuple[Reading, ...]  # the likeliest first
    labelled: bool = False  # as in "First vanguard: Flogal"
    may_be_comment: bool = False
    is_provisional: bool = False


def read_list(lines: Iterable[tuple[int, str]], source: str) -> list[ListLine]:
    found: list[ListLine] = []
    zone, zone_began = MAIN, 0
    for number, raw in lines:
        if len(raw) > MAX_LINE_LENGTH:
            raise Unreadable(source, f"a line can be {MAX_LINE_LENGTH} characters long.", line=number)
        tidy = _tidy(raw)
        line = _BULLET.sub("", _COMMENT.sub("", tidy).strip())
        label, colon, rest = line.partition(":")
        is_heading = _is_heading(line) or bool(colon and not fold(rest) and not line[0].isdigit())
        if named := zone_named(tidy):
            zone, zone_began = named, len(found)
        elif not fold(line) or is_heading:
            has_ridden = zone == "ride-deck" and len(found) - zone_began >= _RIDE_LINES
            is_over = is_heading and (
                zone in ONE_CARD_ZONES or (zone == "g-zone" and len(found) > zone_began)
            )
            zone = MAIN if has_ridden or is_over else zone
        elif colon and (labelled := zone_named(label)) and labelled != MAIN:
            found.append(_line(number, labelled, rest.strip(), labelled=True))
        else:
            found.append(_line(number, zone, line, labelled=zone in ONE_CARD_ZONES))
            zone = MAIN if zone in ONE_CARD_ZONES and line[0] != "#" else zone
        if len(found) > MAX_LINES:
            raise Unreadable(source, f"a list can have {MAX_LINES} lines of cards.", line=number)
    return found


def _line(number: int, zone: str, text: str, *, labelled: bool) -> ListLine:
    card = _PROVISIONAL.sub("", text)
    is_provisional = card != text and any(map(str.isalpha, card))
    return ListLine(
        number, zone, _readings(card if is_provisional else text), labelled, text[:1] == "#", is_provisional
    )


def _tidy(line: str) -> str:
    visible = "".join(c for c in unicodedata.normalize("NFKC", line) if unicodedata.category(c) != "Cf")
    return visible.strip().strip(",;|\t ")


def _is_heading(line: str) -> bool:
    return bool(re.fullmatch(f"({_HEADING}){_TALLY}", fold(line)))


def zone_named(line: str) -> str | None:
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
