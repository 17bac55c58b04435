"""What a deck holds, whether it came from a pasted list or from a stored revision."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple

from msgspec import structs

from decks.cards.models import Card, Printing
from decks.formats.legality import Finding, Held, Verdict, judge, may_fill
from decks.formats.models import Format
from decks.formats.rules import MAIN, Role
from engine.core.decks import Deck as EngineDeck
from engine.core.errors import NotAutomated


@dataclass(frozen=True)
class Line:
    count: int
    zone: str
    printing: Printing | None
    written: str = ""  # kept only where no card fits
    unknown: str = ""  # and why none does

    @property
    def card(self) -> Card | None:
        return self.printing.card if self.printing else None

    @property
    def name(self) -> str:
        return self.printing.card.name if self.printing else self.written

    @property
    def reference(self) -> str:
        """How a change names this line."""
        return self.printing.number if self.printing else self.written


class Section(NamedTuple):
    heading: str
    lines: list[Line]

    @property
    def size(self) -> int:
        return sum(line.count for line in self.lines)


def merged(lines: Iterable[Line]) -> list[Line]:
    """One line for each printing and zone, in the order of first mention."""
    firsts: dict[tuple[str, str], Line] = {}
    counts: Counter[tuple[str, str]] = Counter()
    for line in lines:
        firsts.setdefault((line.zone, line.reference), line)
        counts[line.zone, line.reference] += line.count
    return [replace(line, count=counts[key]) for key, line in firsts.items() if counts[key] > 0]


@dataclass(frozen=True)
class Contents:
    format: Format
    lines: list[Line]
    remarks: list[Finding] = field(default_factory=list)  # on how a list was read

    @property
    def not_automated(self) -> list[Card]:
        return list(
            dict.fromkeys(line.card for line in self.lines if line.card and not line.card.is_automated)
        )

    def verdict(self, on: date) -> Verdict:
        verdict = judge(self._held(), self.format.rules, self.format.restrictions_on(on))
        return structs.replace(verdict, warnings=(*verdict.warnings, *self.remarks))

    def _held(self) -> list[Held]:
        eras = defaultdict(set)
        printings = Printing.objects.filter(card__in=[line.card for line in self.lines if line.card])
        for card_id, era in printings.order_by().values_list("card", "card_set__era"):
            eras[card_id].add(era)
        traits = self.format.of_game.traits
        return [
            Held(card.name, line.count, line.zone, card.key, frozenset(eras[card.pk]), traits(card.facts))
            if (card := line.card)
            else Held(line.name, line.count, line.zone, unknown=line.unknown)
            for line in self.lines
        ]

    def role_choices(self) -> list[tuple[Role, list[Line], str]]:
        """For each role: the cards that could be named for it, and the one that is."""
        traits, choices = self.format.of_game.traits, []
        for role in self.format.rules.roles:
            able = {x.reference: x for x in self.lines if x.card and traits(x.card.facts)[role.trait]}
            named = next((line.reference for line in self.lines if line.zone == role.code), "")
            choices.append((role, list(able.values()), named))
        return choices

    def sections(self) -> list[Section]:
        grouped: dict[tuple[int, str], list[Line]] = defaultdict(list)
        for line in self.lines:
            grouped[self._section_of(line)].append(line)
        return [
            Section(heading, sorted(lines, key=lambda line: line.name))
            for (_, heading), lines in sorted(grouped.items())
        ]

    def _section_of(self, line: Line) -> tuple[int, str]:
        if line.zone != MAIN:
            place = -100 if line.zone in self.format.rules.zones else 200
            return place, line.zone.replace("-", " ").capitalize()
        return self.format.of_game.section(line.card.facts) if line.card else (100, "Unknown")

    def as_text(self) -> str:
        """A list that reads back as the same deck."""
        blocks = []
        for section in self.sections():
            zone = section.lines[0].zone
            lines = [f"{line.count} {line.printing or line.written}" for line in section.lines]
            if zone == MAIN:
                lines = [f"# {section.heading}", *lines]
            elif zone in self.format.rules.zones:
                lines = [f"{section.heading}: {line}" for line in lines]
            else:
                lines = [section.heading, *lines]
            blocks.append("\n".join(lines))
        return "\n\n".join(blocks) + "\n" if blocks else ""

    def for_engine(self, name: str, on: date) -> EngineDeck[Any]:
        """Of a legal deck. Raises NotAutomated rather than leave a card out."""
        require_automated([self])
        held, restrictions = self._held(), self.format.restrictions_on(on)
        cards = [(line.card.definition(), line.count) for line in self.lines if line.card]
        roles = tuple(
            (role.code, tuple(sorted({each.key for each in may_fill(role, held, restrictions)})))
            for role in self.format.rules.roles
        )
        return EngineDeck(name, tuple(cards), roles)


def require_automated(decks: Iterable[Contents]) -> None:
    """Names the cards of all the decks at once."""
    if manual := [card.key for deck in decks for card in deck.not_automated]:
        raise NotAutomated(manual)
