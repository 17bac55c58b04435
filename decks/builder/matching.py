"""Finding the cards that a list means. A line that fits no card is kept and explained, never replaced."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from decks.builder.lists import Mention
from decks.cards.models import Card, Library, Printing
from decks.formats.models import Format
from decks.games.names import name_key

_CLOSE = 75
_SLIP = 88


class Match(NamedTuple):
    printing: Printing | None
    remark: str = ""
    rivals: tuple[str, ...] = ()  # the numbers of two cards, where the line names both
    is_slip: bool = False  # the name is only close to that of the number


def best_first(printings: Iterable[Printing], format_: Format) -> list[Printing]:
    """Those of real cards that the format takes, as far as there are any. They are in order of age."""
    rules, best = format_.rules, list(printings)
    best = [each for each in best if each.card.facts.get("limit") != 0] or best
    best = [
        each for each in best if each.card_set.era in rules.eras or each.card_set.code in rules.sets
    ] or best
    return [each for each in best if "text" not in each.card.missing] or best


def _is_slip_for(written: str, name: str) -> bool:
    """Or a part of it. Many names share a long title, so a fair likeness is not enough."""
    return written in name or fuzz.ratio(written, name) >= _SLIP


class Matcher:
    """Looks up all the mentions of a list in two queries."""

    def __init__(self, format_: Format, written: Collection[str]) -> None:
        self.format = format_
        self.by_number: dict[str, Printing] = {}
        self.by_name: defaultdict[str, list[Printing]] = defaultdict(list)
        if written:
            self._look_up(written)

    def _look_up(self, written: Collection[str]) -> None:
        game, mentions = self.format.game, [mention for each in written for mention in Mention.all_in(each)]
        printings = Printing.objects.select_related("card", "card_set").defer("statements")
        numbers = {number for mention in mentions for number in self._spellings(mention.number)}
        self.by_number = {each.number: each for each in printings.filter(game=game, number__in=numbers)}
        keys = set(map(name_key, [*written, *(name for mention in mentions for name in mention.names)]))
        for printing in printings.filter(card__name_key__in=keys):
            if printing.game == game:  # as a filter, it leads SQLite to walk the whole game
                self.by_name[printing.card.name_key].append(printing)

    def _spellings(self, number: str) -> tuple[str, ...]:
        number = self.format.of_game.normal_number(number)
        return (number, f"{number}EN") if number else ()

    def _numbered(self, mention: Mention) -> Printing | None:
        return next(filter(None, map(self.by_number.get, self._spellings(mention.number))), None)

    def _mention(self, written: str) -> Mention:
        mentions = Mention.all_in(written)
        return next((mention for mention in mentions if self._numbered(mention)), mentions[-1])

    def match(self, written: str) -> Match:
        if whole := self.by_name.get(name_key(written)):  # even if a part of it looks like a number
            return self._earliest(whole)
        mention = self._mention(written)
        numbered, keys = self._numbered(mention), [name_key(name) for name in mention.names]
        named = next((self.by_name[key] for key in keys if key in self.by_name), None)
        if not numbered:
            return self._earliest(named) if named else Match(None)
        if not keys or numbered.card.name_key in keys:
            return Match(numbered)
        if not named and _is_slip_for(keys[-1], numbered.card.name_key):
            return Match(
                numbered, f"“{written}” was read by its number, as {numbered.card.name}.", is_slip=True
            )
        rivals = (numbered.number, *(each.number for each in best_first(named or [], self.format)[:1]))
        return Match(
            None, f"{numbered.number} is {numbered.card.name}, not {mention.names[-1]}. Keep one.", rivals
        )

    def _earliest(self, printings: list[Printing]) -> Match:
        first, *others = best_first(printings, self.format)
        if all(printing.card_id == first.card_id for printing in others):
            return Match(first)
        name = first.card.name
        return Match(
            first, f"Several cards are named {name}. Without a number it is the earliest, {first.number}."
        )

    def suggestions(self, written: str) -> list[str]:
        names = self._mention(written).names
        if not names:
            return []
        key, (keys, all_names) = name_key(names[-1]), self._all_names
        found = process.extract(key, keys, scorer=fuzz.ratio, limit=3, score_cutoff=_CLOSE)
        places = [place for _, _, place in found] or [at for at, each in enumerate(keys) if key in each][:3]
        return [all_names[place] for place in places]

    def why_unknown(self, written: str) -> tuple[str, tuple[str, ...]]:
        """With what the line may mean instead, as names or numbers."""
        if (match := self.match(written)).rivals:
            numbered, *named = match.rivals
            others = [f"{number} {self._mention(written).names[-1]}" for number in named]
            offers = (
                f"{numbered} {self.by_number[numbered].card.name}",
                *(others or self.suggestions(written)),
            )
            return match.remark, tuple(offers)
        names = self.suggestions(written)
        hint = f"Did you mean {' or '.join(names)}?" if names else "Its set may not be imported yet."
        return f"“{written}” is no card in the library. {hint}", tuple(names)

    @cached_property
    def _all_names(self) -> tuple[list[str], list[str]]:
        return _names_in(self.format.game, Library.objects.get(game=self.format.game).version)


@lru_cache(maxsize=3)
def _names_in(game: str, version: str) -> tuple[list[str], list[str]]:
    names = dict(Card.objects.filter(game=game).values_list("name_key", "name"))
    return list(names), list(names.values())
