"""From a list, as text or as a file, to a deck's contents."""

from dataclasses import replace
from pathlib import Path

from decks.builder import lists, sheets
from decks.builder.contents import Contents
from decks.builder.lines import Line, at_home, merged, with_flag_raised
from decks.builder.matching import Matcher
from decks.formats.models import Format
from decks.formats.rules import MAIN
from decks.formats.verdicts import Finding
from foundation.errors import Unreadable
from foundation.files.tables import is_plain_text
from foundation.files.text import Source, clean, decode, read_path

MAX_FILE_BYTES = 1_000_000  # a workbook is larger than its text
_MOST_OF_AN_UNKNOWN = 20
_IN_PLACE_OF = {"first-vanguard": "ride-deck"}
_Chosen = tuple[lists.ListLine, lists.Reading]


def read_deck_file(path: Path, format_: Format) -> Contents:
    return read_deck_source(read_path(path, max_bytes=MAX_FILE_BYTES), format_)


def read_deck_source(source: Source, format_: Format) -> Contents:
    if is_plain_text(source):
        contents = read_deck(decode(source), format_, source=source.name)
    else:
        contents = _Reader(format_, source.name, sheets.from_workbook(source)).read()
    if not contents.lines:
        raise Unreadable(source.name, "there are no cards in this file.", line=1)
    return contents


def read_deck(text: str, format_: Format, *, source: str = "The list") -> Contents:
    if len(text) > lists.MAX_BYTES:
        raise Unreadable(source, f"it is longer than the limit of {lists.MAX_BYTES:,} characters.")
    return _Reader(format_, source, sheets.from_text(clean(text, source), source)).read()


class _Reader:
    def __init__(self, format_: Format, source: str, written: sheets.Written) -> None:
        self.format = format_
        self.source = source
        self.listed = lists.read_list(written.lines, source)
        self.matcher = Matcher(
            format_, [reading.written for each in self.listed for reading in each.readings]
        )
        self.remarks = [Finding("reading", remark) for remark in written.remarks]

    def read(self) -> Contents:
        rules = self.format.rules
        chosen = self._without_titles(
            [(x, self._best_reading(x)) for x in self.listed if not self._is_comment(x)]
        )
        lines, pointers = [], []
        for listed, reading in chosen:
            line = self._line(listed, reading)
            lines += self._placed(line, listed.noted_zone)
            pointers += [line] if listed.labelled and not reading.copies else []
        for pointer in pointers:
            lines = self._without_doubling(pointer, lines)
        lines = with_flag_raised(merged(lines), rules)
        if excess := next((line for line in lines if line.count > lists.MAX_COPIES), None):
            raise Unreadable(
                self.source, f"the lines of {excess.name} add up to over {lists.MAX_COPIES} copies."
            )
        return Contents(self.format, lines, self.remarks)

    def _placed(self, line: Line, noted_zone: str | None) -> list[Line]:
        """`4 Flogal (FV)` makes one of the four the first vanguard, and `4 Drum (Buddy)` adds the buddy."""
        rules, zone = self.format.rules, noted_zone or line.zone
        if zone not in rules.places and _IN_PLACE_OF.get(zone) in rules.places:
            zone = _IN_PLACE_OF[zone]
        if noted_zone not in lists.ONE_CARD_ZONES or line.count == 1:
            return [at_home(replace(line, zone=zone), rules)]
        is_extra = any(each.code == zone and each.apart for each in rules.zones)
        return [replace(line, count=line.count - (not is_extra)), replace(line, count=1, zone=zone)]

    def _is_comment(self, listed: lists.ListLine) -> bool:
        if not (listed.may_be_comment or listed.may_be_heading):
            return False
        reading = self._best_reading(listed)
        printing = self.matcher.match(reading.written).printing
        is_like_a_card = listed.whole[:1].isdigit()
        if listed.may_be_heading and (printing or is_like_a_card):
            what = "a card, not as a heading" if printing else "a heading"
            self.remarks.append(
                Finding("reading", f"Line {listed.line}, “{listed.whole}”, was read as {what}.")
            )
        return printing is None or not (listed.may_be_heading or printing.card.name.startswith("#"))

    def _best_reading(self, listed: lists.ListLine) -> lists.Reading:
        matches = ((self.matcher.match(reading.written), reading) for reading in listed.readings)
        fitting = [(match.is_slip, reading) for match, reading in matches if match.printing]
        return min(fitting, key=lambda each: each[0])[1] if fitting else listed.readings[0]

    def _without_titles(self, chosen: list[_Chosen]) -> list[_Chosen]:
        """Above a list that gives counts, a line without one is a title unless it may be a card."""

        def most_copies(reading: lists.Reading) -> int:
            """`Royal Paladin (50)` is a title."""
            return lists.MAX_COPIES if self.matcher.match(reading.written).printing else _MOST_OF_AN_UNKNOWN

        def is_in_the_list(listed: lists.ListLine, reading: lists.Reading) -> bool:
            is_counted = reading.copies is not None and reading.copies <= most_copies(reading)
            return is_counted or listed.zone != MAIN or listed.is_provisional

        rules = self.format.rules
        start = next((at for at, each in enumerate(chosen) if is_in_the_list(*each)), 0)
        in_main = (r.copies or 1 for each, r in chosen[start:] if rules.zone(each.zone) is rules.main)
        size = sum(in_main)
        is_complete = rules.main.least <= size <= (rules.main.most or size)
        has_flag = not rules.flag_zone or any(each.zone == rules.flag_zone for each, _ in chosen)
        kept = []
        for listed, reading in chosen[:start]:
            is_card = self.matcher.match(reading.written).printing is not None
            # A deck is often named after a card, but only its very first line can be that name.
            is_namesake = is_card and is_complete and has_flag and start == 1 and reading.copies is None
            might_be_card = is_card or (not is_complete and bool(self.matcher.suggestions(reading.written)))
            if might_be_card and not is_namesake:
                kept.append((listed, reading))
            else:
                self.remarks.append(
                    Finding("title", f"Line {listed.line}, “{listed.whole}”, was read as a title.")
                )
        return kept + chosen[start:]

    def _line(self, listed: lists.ListLine, reading: lists.Reading) -> Line:
        count = 1 if reading.copies is None else reading.copies
        if count > lists.MAX_COPIES:
            raise Unreadable(
                self.source, f"{count} copies is over the limit of {lists.MAX_COPIES}.", line=listed.line
            )
        printing, remark, *_ = self.matcher.match(reading.written)
        if printing is None and listed.is_provisional:
            return Line(count, listed.zone, None, reading.written)
        if printing is None:
            why, offers = self.matcher.why_unknown(reading.written)
            return Line(count, listed.zone, None, reading.written, f"Line {listed.line}: {why}", offers)
        if remark:
            self.remarks.append(Finding("reading", f"Line {listed.line}: {remark}", (printing.card.name,)))
        return Line(count, listed.zone, printing)

    def _without_doubling(self, pointer: Line, lines: list[Line]) -> list[Line]:
        """`First vanguard: Flogal` beside a full deck points at a copy in it, and is no further card."""
        rules, main = self.format.rules, [line for line in lines if line.zone == MAIN]
        copy = next((line for line in main if line.card and line.card == pointer.card), None)
        is_role = any(role.code == pointer.zone for role in rules.roles)
        if not (copy and is_role and sum(line.count for line in main) >= rules.main.least):
            return lines
        return [*lines, replace(copy, count=-1)]
