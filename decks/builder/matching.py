"""Finding the cards that a list means. A line that fits no card is kept and explained, never replaced."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import fuzz, process

from decks.builder.lists import Mention
from decks.cards.models import Card, Printing
from decks.cards.names import name_key
from decks.formats.models import Format

_CLOSE = 75


class Match(NamedTuple):
    printing: Printing | None
    remark: str = ""


class Matcher:
    """Looks up all the mentions of a list in two queries."""

    def __init__(self, format_: Format, written: Collection[str]) -> None:
        self.format = format_
        mentions = [Mention.of(each) for each in written]
        printings = Printing.objects.filter(game=format_.game).select_related("card", "card_set")
        numbers = {mention.number + suffix for mention in mentions if mention.number for suffix in ("", "EN")}
        self.by_number = {printing.number: printing for printing in printings.filter(number__in=numbers)}
        self.by_name: dict[str, list[Printing]] = {}
        names = [*written, *(name for mention in mentions for name in mention.names)]
        keys = set(map(name_key, names))
        for printing in printings.filter(card__name_key__in=keys):
            self.by_name.setdefault(printing.card.name_key, []).append(printing)

    def match(self, written: str) -> Match:
        if whole := self.by_name.get(name_key(written)):  # even if a part of it looks like a number
            return self._earliest(whole)
        mention = Mention.of(written)
        numbered = self.by_number.get(mention.number) or self.by_number.get(mention.number + "EN")
        keys = [name_key(name) for name in mention.names]
        named = next((self.by_name[key] for key in keys if key in self.by_name), None)
        if numbered and (not keys or numbered.card.name_key in keys):
            return Match(numbered)
        if numbered and not named and fuzz.partial_ratio(keys[-1], numbered.card.name_key) >= _CLOSE:
            return Match(numbered, f"“{written}” was read by its number, as {numbered.card.name}.")
        if numbered:
            return Match(
                None, f"{numbered.number} is {numbered.card.name}, not {mention.names[-1]}. Keep one."
            )
        return self._earliest(named) if named else Match(None)

    def _earliest(self, printings: list[Printing]) -> Match:
        fitting = [p for p in printings if p.card_set.era in self.format.rules.eras] or printings
        first = fitting[0]
        if all(printing.card_id == first.card_id for printing in fitting):
            return Match(first)
        return Match(
            first,
            f"Several cards are named {first.name}. Without a number it is the earliest, {first.number}.",
        )

    def suggestions(self, written: str) -> list[str]:
        names = Mention.of(written).names
        if not names:
            return []
        key = name_key(names[-1])
        found = process.extract(key, list(self._all_names), scorer=fuzz.ratio, limit=3, score_cutoff=_CLOSE)
        keys = [each for each, _, _ in found] or [each for each in self._all_names if key in each][:3]
        return [self._all_names[each] for each in keys]

    def why_unknown(self, written: str) -> str:
        if remark := self.match(written).remark:
            return remark
        suggestions = self.suggestions(written)
        hint = (
            f"Did you mean {' or '.join(suggestions)}?" if suggestions else "Its set may not be imported yet."
        )
        return f"“{written}” is no card in the library. {hint}"

    @cached_property
    def _all_names(self) -> dict[str, str]:
        return dict(Card.objects.filter(game=self.format.game).values_list("name_key", "name"))
