"""The lines of a deck, and the ways in which they are rearranged."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from decks.builder.lists import PROVISIONAL
from decks.cards.models import Card, Printing
from decks.formats.rules import MAIN, Rules


@dataclass(frozen=True)
class Line:
    count: int
    zone: str
    printing: Printing | None
    written: str = ""  # kept only where no card fits
    unknown: str = ""  # and why none does, unless the card is provisional
    offers: tuple[str, ...] = ()  # what it may mean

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

    @property
    def is_provisional(self) -> bool:
        return not (self.printing or self.unknown)

    def has(self, trait: str) -> bool | None:
        return self.printing.card.profile.traits.get(trait) if self.printing else None

    def __str__(self) -> str:
        card = f"{self.printing.number} {self.name}" if self.printing else self.written
        return f"{self.count} {card}{PROVISIONAL if self.is_provisional else ''}"


def merged(lines: Iterable[Line]) -> list[Line]:
    """One line for each printing and zone, in the order of first mention."""
    firsts: dict[tuple[str, str], Line] = {}
    counts: Counter[tuple[str, str]] = Counter()
    for line in lines:
        firsts.setdefault((line.zone, line.reference), line)
        counts[line.zone, line.reference] += line.count
    return [replace(line, count=counts[key]) for key, line in firsts.items() if counts[key] > 0]


def at_home(line: Line, rules: Rules) -> Line:
    """A G unit in the main deck can only be meant for the G zone."""
    home = next((zone.code for zone in rules.zones if line.zone == MAIN and line.has(zone.home_of)), None)
    return replace(line, zone=home) if home else line


def with_flag_raised(lines: list[Line], rules: Rules) -> list[Line]:
    """A list that names no flag, and has one among its cards, means that one."""
    zone = rules.zone(rules.flag_zone)
    if zone is None or any(line.zone == zone.code for line in lines):
        return lines
    flags = [line for line in lines if line.zone == MAIN and line.has(zone.admits)]
    return moved(lines, flags[0], zone.code) if len(flags) == 1 else lines


def moved(lines: list[Line], line: Line, to: str) -> list[Line]:
    return merged([*lines, replace(line, count=-1), replace(line, count=1, zone=to)])


def vacated(lines: list[Line], code: str, rules: Rules) -> list[Line]:
    """Empties a place for one card. A first vanguard goes back among the rest, and a buddy goes."""
    zone = rules.zone(code)
    if not (zone and rules.holds_one(code)):
        return lines
    kept = (line for line in lines if line.zone != code or zone.code != code)
    return merged(replace(line, zone=MAIN) if line.zone == code else line for line in kept)


def differences(before: Iterable[Line], after: Iterable[Line]) -> list[Line]:
    """With the change as each line's count: what was taken out first."""
    before, after = list(before), list(after)
    gone = merged([*before, *(replace(line, count=-line.count) for line in after)])
    added = merged([*after, *(replace(line, count=-line.count) for line in before)])
    return [replace(line, count=-line.count) for line in gone] + added
