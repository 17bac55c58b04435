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
    r"side( ?(board|deck))?|sb": "sideboard",
    r"maybe( ?board)?|considering": "maybeboard",
    r"main( ?(deck|board))?|deck( ?list)?": MAIN,
}
ONE_CARD_ZONES = ("first-vanguard", "flag", "buddy")
_RIDE_LINES = 4
_KIND = (
    r"(grades?|g|size) ?\d+ ?s?( unit)?"
    r"|((critical|crit|draw|stand|heal|front|over) ?)?triggers?( unit)?"
    r"|(crit|critical|draw|stand|heal|front|sentinel|crest)s?"
    r"|perfect guards?|pgs?|(normal )?units|normal unit"
    r"|((normal|blitz|set) )?orders|total|cards"
    r"|((impact )?monster|spell|item|impact|far?mill?iar|charm|curse)s?"
)
_HEADING = rf"({_KIND})( (and )?({_KIND})){{0,3}}"  # as in "Grade 0 (Triggers)"
_TALLY = r"( x?\d+x?( \d+)?)?( (cards?|total))?"  # as in "Grade 2 (11 cards)"
# Some names begin with a #, so one that touches a letter may or may not begin a comment.
_COMMENT = re.compile(r"(^|\s)(#(?![^\W\d])|//|https?://).*")
_LEADING_MARKS = re.compile(r"^([\s,;:|/-]|#(?![^\W\d]))+")
_BULLET = re.compile(r"^(?:[-*•·▪‣–—>+]+\s*|\d+[.)]\s+(?=\d+\s*[x×]?\s)|\d+\.\s+)")
_NUMBER = re.compile(r"(?<![\w-])[A-Z][A-Z\d-]{1,12}[/_](?:RE:)?[A-Z]{0,4}\d[\w-]{0,12}", re.I)
_COUNT_FIRST = re.compile(
    r'["(]?(?:[xX×]\s*)?(\d{1,9})(?:\s*[xX×*](?=[\s:,])|\s*[x×*](?=[A-Z#"])|(?:"|x?\))?[\s,;:|]|-(?=[A-Z]))(.*)'
)
_COUNT_LAST = re.compile(
    r"(.*?\S)(?:[\s,;:|]+[x×*]\s*(\d{1,9})|\s+(\d{1,9})\s*[x×]|\s*[(\[][x×]?(\d{1,9})[x×]?[)\]])$", re.I
)
_BARE_COUNT_LAST = re.compile(r"""(.*?\S)[\s,;:|]+"?(\d{1,2})"?$""")
_PROVISIONAL = re.compile(re.escape(PROVISIONAL) + "$", re.I)
_NOTE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$|(?<=\S)\s+(#|[-–—]\s).*")
_NOTES = re.compile(r"(\s*[(\[][^()\[\]]*[)\]]){1,3}$")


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
        names = (
            name.strip(" \t:;,|-")
            for name in (re.sub(r"[(\[]\s*[)\]]", "", rest), _NOTE.sub("", rest), _NOTES.sub("", rest))
        )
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
    noted_zone: str | None = None  # as in "4 Flogal (FV)"
    may_be_heading: bool = False

    @property
    def whole(self) -> str:
        return next(reading.written for reading in self.readings if reading.copies is None)


def read_list(lines: Iterable[tuple[int, str]], source: str) -> list[ListLine]:
    reader = _Reader()
    for number, raw in lines:
        if len(raw) > MAX_LINE_LENGTH:
            raise Unreadable(source, f"a line can be {MAX_LINE_LENGTH} characters long.", line=number)
        reader.read(number, _tidy(raw))
        if len(reader.found) > MAX_LINES:
            raise Unreadable(source, f"a list can have {MAX_LINES} lines of cards.", line=number)
    return reader.found


class _Reader:
    def __init__(self) -> None:
        self.found: list[ListLine] = []
        self.zone = MAIN
        self.lines_in_zone = 0
        self.next_card_is: str | None = None  # after a heading such as "Buddy"

    def read(self, number: int, tidy: str) -> None:
        line = _BULLET.sub("", _COMMENT.sub("", tidy).strip())
        label, colon, rest = line.partition(":")
        if named := zone_named(tidy):
            self._open(named)
        elif not fold(line):
            self._end_the_ride_deck()
        elif _is_heading(line) or (colon and not fold(rest) and not line[0].isdigit()):
            self._read_heading(number, line)
        elif colon and (labelled := zone_named(label)) and labelled != MAIN:
            self.found.append(_line(number, labelled, rest.strip(), labelled=True))
            self.lines_in_zone += 1
        else:
            card = rest.strip() if colon and re.fullmatch(_HEADING, fold(label)) else line  # as in "G3: Name"
            self._read_card(number, card)

    def _open(self, zone: str) -> None:
        self.next_card_is = zone if zone in ONE_CARD_ZONES else None
        if not self.next_card_is:
            self.zone, self.lines_in_zone = zone, 0

    def _end_the_ride_deck(self) -> None:
        if self.zone == "ride-deck" and self.lines_in_zone >= _RIDE_LINES:
            self.zone = MAIN

    def _read_heading(self, number: int, line: str) -> None:
        self._end_the_ride_deck()
        self.next_card_is = None
        if self.zone == "g-zone" and self.lines_in_zone:
            self.zone = MAIN
        card = _line(number, self.zone, line.rstrip(": "), labelled=False)
        if any(reading.copies is not None for reading in card.readings):  # "Heal x3" may be a card after all
            self.found.append(card._replace(may_be_heading=True))

    def _read_card(self, number: int, line: str) -> None:
        self.found.append(
            _line(number, self.next_card_is or self.zone, line, labelled=bool(self.next_card_is))
        )
        if line[0] != "#":
            self.next_card_is = None
            self.lines_in_zone += 1


def _line(number: int, zone: str, text: str, *, labelled: bool) -> ListLine:
    card = _PROVISIONAL.sub("", text)
    is_provisional = card != text and any(map(str.isalpha, card))
    card = card if is_provisional else text
    notes = re.findall(r"[(\[]([^()\[\]]*)", found[0]) if (found := _NOTES.search(card)) else []
    noted_zone = next(filter(None, map(zone_named, notes)), None) if zone == MAIN else None
    return ListLine(number, zone, _readings(card), labelled, text[:1] == "#", is_provisional, noted_zone)


def _tidy(line: str) -> str:
    visible = "".join(c for c in unicodedata.normalize("NFKC", line) if unicodedata.category(c) != "Cf")
    return " ".join(visible.split()).strip(",;| ")


def _is_heading(line: str) -> bool:
    return bool(re.fullmatch(rf"(x?\d+x? )?({_HEADING}){_TALLY}", fold(line)))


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
    elif (notes := _NOTES.search(line)) and (inner := _COUNT_LAST.match(line[: notes.start()])):
        readings.append(Reading(int(inner[2] or inner[3] or inner[4]), inner[1] + notes[0]))
    readings.append(Reading(None, line))
    if bare := _BARE_COUNT_LAST.match(line):
        readings.append(Reading(int(bare[2]), bare[1]))
    return tuple(readings)
