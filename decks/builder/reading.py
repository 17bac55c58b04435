"""From the text of a list to a deck's contents."""

from dataclasses import replace
from pathlib import Path

from decks.builder import lists
from decks.builder.contents import Contents, Line, merged
from decks.builder.matching import Matcher
from decks.formats.legality import Finding
from decks.formats.models import Format
from decks.formats.rules import MAIN
from foundation.errors import Unreadable
from foundation.files.text import clean, decode, read_path


def read_deck_file(path: Path, format_: Format) -> Contents:
    contents = read_deck(decode(read_path(path, max_bytes=lists.MAX_BYTES)), format_, source=str(path))
    if not contents.lines:
        raise Unreadable(str(path), "there are no cards in this file.", line=1)
    return contents


def read_deck(text: str, format_: Format, *, source: str = "The list") -> Contents:
    if len(text) > lists.MAX_BYTES:
        raise Unreadable(source, f"it is longer than the limit of {lists.MAX_BYTES:,} characters.")
    listed = lists.read_list(clean(text, source), source)
    matcher = Matcher(format_, [reading.written for each in listed for reading in each.readings])
    return _Reader(format_, matcher, source).read(listed)


class _Reader:
    def __init__(self, format_: Format, matcher: Matcher, source: str) -> None:
        self.format = format_
        self.matcher = matcher
        self.source = source
        self.remarks: list[Finding] = []

    def read(self, listed: list[lists.ListLine]) -> Contents:
        chosen = self._without_titles(
            [(each, self._best_reading(each)) for each in listed if not self._is_comment(each)]
        )
        lines = [self._line(each, reading) for each, reading in chosen]
        pointers = [
            line for line, (each, r) in zip(lines, chosen, strict=True) if each.labelled and not r.copies
        ]
        for pointer in pointers:
            lines = self._without_doubling(pointer, lines)
        lines = merged(lines)
        if excess := next((line for line in lines if line.count > lists.MAX_COPIES), None):
            raise Unreadable(
                self.source, f"the lines of {excess.name} add up to over {lists.MAX_COPIES} copies."
            )
        return Contents(self.format, lines, self.remarks)

    def _is_comment(self, listed: lists.ListLine) -> bool:
        if not listed.may_be_comment:
            return False
        printing = self.matcher.match(self._best_reading(listed).written).printing
        return printing is None or not printing.name.startswith("#")

    def _best_reading(self, listed: lists.ListLine) -> lists.Reading:
        fitting = (reading for reading in listed.readings if self.matcher.match(reading.written).printing)
        return next(fitting, listed.readings[0])

    def _without_titles(
        self, chosen: list[tuple[lists.ListLine, lists.Reading]]
    ) -> list[tuple[lists.ListLine, lists.Reading]]:
        """Above a list that gives counts, a line without one is a title unless it may be a card."""

        def is_counted(reading: lists.Reading) -> bool:
            return reading.copies is not None and reading.copies <= lists.MAX_COPIES

        start = next((i for i, (each, r) in enumerate(chosen) if is_counted(r) or each.labelled), 0)
        is_complete = sum(r.copies or 1 for _, r in chosen[start:]) == self.format.rules.size
        kept = []
        for listed, reading in chosen[:start]:
            is_card = self.matcher.match(reading.written).printing is not None
            # A deck is often named after a card, but only its very first line can be that name.
            is_namesake = is_card and is_complete and start == 1 and reading.copies is None
            might_be_card = is_card or (not is_complete and bool(self.matcher.suggestions(reading.written)))
            if might_be_card and not is_namesake:
                kept.append((listed, reading))
            else:
                title = max((each.written for each in listed.readings), key=len)
                self.remarks.append(Finding("title", f"Line {listed.line}, “{title}”, was read as a title."))
        return kept + chosen[start:]

    def _line(self, listed: lists.ListLine, reading: lists.Reading) -> Line:
        count = 1 if reading.copies is None else reading.copies
        if count > lists.MAX_COPIES:
            raise Unreadable(
                self.source, f"{count} copies is over the limit of {lists.MAX_COPIES}.", line=listed.line
            )
        printing, remark = self.matcher.match(reading.written)
        if printing is None:
            why = f"Line {listed.line}: {self.matcher.why_unknown(reading.written)}"
            return Line(count, listed.zone, None, reading.written, why)
        if remark:
            self.remarks.append(Finding("reading", f"Line {listed.line}: {remark}", (printing.card.name,)))
        return Line(count, listed.zone, printing)

    def _without_doubling(self, pointer: Line, lines: list[Line]) -> list[Line]:
        """`First vanguard: Flogal` beside a full deck points at a copy in it, and is no further card."""
        main = [line for line in lines if line.zone == MAIN]
        copy = next((line for line in main if line.card and line.card == pointer.card), None)
        is_role = pointer.zone in self.format.rules.zones
        if not (copy and is_role and sum(line.count for line in main) >= self.format.rules.size):
            return lines
        return [*lines, replace(copy, count=-1)]
