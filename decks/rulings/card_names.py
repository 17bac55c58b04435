"""Cards as a ruling names them: `Blaster Blade`, `Blaster Blade (TD01/005EN)` or `TD01/005EN`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Final

from django.db.models import Q
from rapidfuzz import fuzz, process

from decks.cards.models import Card, CardQuerySet, Printing
from decks.games.base import Game
from decks.games.names import is_same_name, name_key, normal_number
from decks.games.registry import GAMES
from decks.rulings.contents import MAX_SUBJECTS, CardName
from foundation.errors import Refused
from foundation.wording import one_of

_NUMBERED: Final = re.compile(r"(.+?) ?\((?=[^()]{0,39}\d)([^()]{1,40})\)")
_LONGEST_NAME: Final = 120
_MOST_PIECES: Final = 4  # into which its commas cut one name


class Doubt(Refused):
    """A form refuses this. An import keeps the value, since what it names may come later."""

    def __init__(self, message: str, value: object) -> None:
        super().__init__(message)
        self.value = value


class SharedName(Doubt):
    pass


def name_of(card: Card) -> CardName:
    return CardName(card.name, card.numbers[0])


def bare_names(cell: str) -> list[str]:
    """Without their numbers, and whatever the library holds."""
    parts = (part.strip() for part in re.split("[\n;|]", cell))
    return [numbered[1] if (numbered := _NUMBERED.fullmatch(part)) else part for part in parts]


def cards_called(text: str) -> CardQuerySet:
    """Of any game."""
    numbered = _NUMBERED.fullmatch(text)
    number = normal_number(numbered[2] if numbered else text)
    printed = Printing.objects.filter(game__in=GAMES, number=number).values("card")
    return Card.objects.filter(Q(name_key=name_key(text)) | Q(pk__in=printed))


class CardNames:
    """One game's names, read once however many are looked up."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._hints_left = 200  # each compares every name, and a file may have thousands that are unknown

    @cached_property
    def _cards(self) -> list[tuple[str, str, list[str]]]:
        return list(Card.objects.filter(game=self.game.slug).values_list("name_key", "name", "numbers"))

    @cached_property
    def by_number(self) -> dict[str, CardName]:
        return {number: CardName(name, number) for _, name, numbers in self._cards for number in numbers}

    @cached_property
    def _by_name(self) -> dict[str, list[CardName]]:
        namesakes = defaultdict(list)
        for key, name, numbers in self._cards:
            namesakes[key].append(CardName(name, numbers[0]))
        return dict(namesakes)

    def split(self, lines: Iterable[str]) -> list[str]:
        """A semicolon or a bar parts names, unless it is in one."""
        parts = (part for line in lines for part in ([line] if self._knows(line) else re.split("[;|]", line)))
        return [name for part in parts for name in self._between_commas(part)]

    def _between_commas(self, text: str) -> list[str]:
        """Names hold commas too, so these part them only if that leaves nothing but cards."""
        pieces, names = text.split(",", 2 * MAX_SUBJECTS), []
        while pieces:
            sizes = range(min(len(pieces), _MOST_PIECES), 0, -1)
            size = next((size for size in sizes if self._knows(",".join(pieces[:size]))), None)
            if size is None:
                return [text]
            names.append(",".join(pieces[:size]))
            del pieces[:size]
        return names

    def _knows(self, text: str) -> bool:
        numbered = _NUMBERED.fullmatch(text) if len(text) <= 2 * _LONGEST_NAME else None
        return name_key(numbered[1] if numbered else text) in self._by_name or bool(
            self._numbered(text.strip())
        )

    def read(self, text: str, kept: Sequence[CardName] = ()) -> CardName:
        """`kept` are those that the ruling has already: they stay, whatever the library has become."""
        key = name_key(text)
        as_written = [card for card in kept if text == str(card)]
        if same := as_written or [card for card in kept if key == name_key(card.name)]:
            return same[0]
        if card := self._numbered(text):
            return card
        numbered = _NUMBERED.fullmatch(text)
        if key in self._by_name or not numbered:
            return self._named(text)
        name, number = numbered.groups()
        card = self._numbered(number)
        if card and is_same_name(card.name, name):
            return card
        if card:
            raise Doubt(f"{card.number} is {card.name} here, not “{name:.120}”.", _usable(CardName(name)))
        raise Doubt(f"No card here has the number {number}.", _usable(CardName(name, number)))

    def _numbered(self, text: str) -> CardName | None:
        return self.by_number.get(self.game.normal_number(normal_number(text)))

    def _named(self, name: str) -> CardName:
        match self._by_name.get(name_key(name), []):
            case [card]:
                return card
            case []:
                raise Doubt(
                    f"No card here is called “{name:.120}”.{self.hint(name)}", _usable(CardName(name))
                )
            case cards:
                choices = one_of(f"“{card}”" for card in cards[:12])
                raise SharedName(
                    f"{len(cards)} cards have this name. Write {choices}.", CardName(cards[0].name)
                )

    def hint(self, name: str) -> str:
        self._hints_left -= 1
        if self._hints_left < 0:
            return ""
        near = process.extractOne(name_key(name), self._by_name.keys(), scorer=fuzz.ratio, score_cutoff=75)
        return f" Did you mean “{self._by_name[near[0]][0].name}”?" if near else ""


def _usable(card: CardName) -> CardName:
    if len(card.name) > _LONGEST_NAME or not name_key(card.name):
        raise Refused(f"“{card.name:.40}” is no card's name.")
    return card
