"""What a deck holds, whether it came from a pasted list or from a stored revision."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from typing import Any, NamedTuple

from msgspec import structs

from decks.builder.lines import Line
from decks.cards.models import Card
from decks.formats.checks.restricted import check_list
from decks.formats.checks.zones import may_fill
from decks.formats.legality import judge
from decks.formats.models import Format, held
from decks.formats.rules import MAIN
from decks.formats.verdicts import Case, Finding, Held, Verdict
from engine.core.decks import Deck as EngineDeck
from engine.core.errors import NotAutomated


class Section(NamedTuple):
    heading: str
    lines: list[Line]

    @property
    def size(self) -> int:
        return sum(line.count for line in self.lines)

    @property
    def repeated_names(self) -> set[str]:
        return {name for name, lines in Counter(line.name for line in self.lines).items() if lines > 1}

    @property
    def zone(self) -> str:
        return self.lines[0].zone


class Bars(NamedTuple):
    title: str
    bars: list[tuple[str, int]]
    longest: int


@dataclass(frozen=True)
class Contents:
    format: Format
    lines: list[Line]
    remarks: list[Finding] = field(default_factory=list)  # on how a list was read

    @property
    def _in_play(self) -> list[Line]:
        """Without a sideboard, which is in no game."""
        reserves = {zone.code for zone in self.format.rules.zones if zone.in_reserve}
        return [line for line in self.lines if line.zone not in reserves]

    @property
    def not_automated(self) -> list[Card]:
        return list(dict.fromkeys(x.card for x in self._in_play if x.card and not x.card.is_automated))

    @property
    def provisional(self) -> list[str]:
        return [line.written for line in self._in_play if line.is_provisional]

    @property
    def unresolved(self) -> list[Line]:
        return [line for line in self.lines if line.unknown]

    @property
    def partly_known(self) -> list[Card]:
        return list(dict.fromkeys(x.card for x in self.lines if x.card and {*x.card.missing} - {"text"}))

    @cached_property
    def _held(self) -> list[Held]:
        def of(line: Line) -> Held:
            if line.card and line.card.game == self.format.game:
                return held(line.card, line.count, line.zone)
            why = f"{line.name} is a card of another game." if line.card else line.unknown
            return Held(line.name, line.count, line.zone, unknown=why)

        return list(map(of, self.lines))

    def case(self, on: date) -> Case:
        return self.format.case(self._held, on)

    def verdict(self, on: date) -> Verdict:
        verdict = judge(self.case(on))
        return structs.replace(verdict, warnings=(*verdict.warnings, *self.remarks))

    def list_alert(self, today: date) -> str:
        """What dated restriction lists do to the deck, or else what the next to touch it will do."""
        starts = sorted({date.min, *(each.starts for lists in self.format.all_lists for each in lists)})

        @cache
        def breaches(at: int) -> list[str]:
            return [p.message for check in check_list(self.case(starts[at])) for p in check.problems]

        for at in range(max(bisect_right(starts, today) - 1, 1), len(starts)):
            brought = defaultdict(list)
            for breach in dict.fromkeys(breaches(at)):
                first = at
                while first and breach in breaches(first - 1):  # a list repeats what it keeps of the last
                    first -= 1
                if first:
                    brought[starts[first]].append(breach)
            if brought:
                verb = "makes" if starts[at] <= today else "will make"
                return " ".join(
                    f"The restriction list of {day} {verb} this deck illegal. {' '.join(brought[day])}"
                    for day in sorted(brought)
                )
        return ""

    @cached_property
    def sections(self) -> list[Section]:
        grouped: dict[tuple[int, str], list[Line]] = defaultdict(list)
        for line in self.lines:
            grouped[self._section_of(line)].append(line)
        game = self.format.of_game
        return [
            Section(
                heading,
                sorted(lines, key=lambda x: (game.section(x.card.facts if x.card else {})[0], x.name)),
            )
            for (_, heading), lines in sorted(grouped.items())
        ]

    def _section_of(self, line: Line) -> tuple[int, str]:
        rules = self.format.rules
        if line.zone == MAIN:
            lacking = (100, "Provisional" if line.is_provisional else "Unknown")
            return self.format.of_game.section(line.card.facts) if line.card else lacking
        name, zone = rules.places.get(line.zone, line.zone.replace("-", " ")), rules.zone(line.zone)
        place = rules.zones.index(zone) if zone else len(rules.zones)
        return place + (-1000 if zone and zone.least else 1000), name[0].upper() + name[1:]

    def charts(self) -> list[Bars]:
        """Of the cards that are played."""
        rules = self.format.rules
        needed = {code for code in rules.places if (zone := rules.zone(code)) and zone.least}
        played = needed - {zone.code for zone in rules.zones if zone.apart}
        lines = [line for line in self.lines if line.zone in played]
        charts = []
        for chart in self.format.of_game.charts:
            counts: Counter[tuple[int, str]] = Counter()
            for line in lines:
                if bar := chart.bar(line.card.facts if line.card else {}):
                    counts[bar] += line.count
            if counts:
                bars = [(label, count) for (_, label), count in sorted(counts.items())]
                charts.append(Bars(chart.title, bars, max(counts.values())))
        return charts

    def for_engine(self, name: str, on: date) -> EngineDeck[Any]:
        """Of a legal deck. Raises NotAutomated rather than leave a card out.

        A card that is kept apart, such as a flag, is among the cards, and fills the role named as its zone.
        """
        require_automated([self])
        return self.as_engine_deck(name, on, lambda line: line.card and line.card.definition())

    def as_engine_deck(self, name: str, on: date, define: Callable[[Line], Any]) -> EngineDeck[Any]:
        """`define` gives a line's card as the engine is to know it, or None to leave it out."""
        case = self.case(on)
        cards = [(card, line.count) for line in self._in_play if (card := define(line))]
        fillers = {role.code: may_fill(case, role) for role in case.rules.roles}
        fillers |= {zone.code: case.in_zone(zone.code) for zone in case.rules.zones if zone.apart}
        roles = tuple((code, tuple(sorted({each.key for each in able}))) for code, able in fillers.items())
        return EngineDeck(name, tuple(cards), roles)

    @property
    def caveats(self) -> list[str]:
        """Where an ability that is played will overlook cards, for want of a fact about them."""
        game, cards = self.format.of_game, list(dict.fromkeys(x.card for x in self._in_play if x.card))
        return [
            f"{card} asks for a card's {key}, and will pass over those whose {key} is not known: "
            f"{'; '.join(blank)}."
            for card in cards
            if card.is_automated and card.game == game.slug
            for key in sorted(game.facts_tested(card.abilities))
            if (blank := [other.name for other in cards if not other.facts.get(key)])
        ]

    @property
    def unplayable(self) -> list[str]:
        """What keeps the engine from playing the deck: cards that it cannot play, or does not know."""
        return [card.key for card in self.not_automated] + self.provisional


def require_automated(decks: Iterable[Contents]) -> None:
    """Names the cards of all the decks at once."""
    if manual := [name for deck in decks for name in deck.unplayable]:
        raise NotAutomated(manual)
