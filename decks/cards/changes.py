"""A draft's result, as rows that are ready to write, and the short transaction that writes them."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from django.db import models

from decks.cards.hooks import AFTER_RENAMING, Renaming
from decks.cards.models import Card, CardSet, Entry, Library, Printing, Term
from decks.cards.search import index
from decks.cards.statements import Statements
from foundation.bulk import batches, refresh_statistics, upsert
from foundation.wording import short_code

_PLAIN = ("name_key", "key", "name", "automation", "is_switched_off", "image", "printed_text")
_JSON = ("facts", "numbers", "sets", "eras", "abilities", "unread")
_MANY_PRINTINGS = 200


def _as_json(value: object) -> str:
    return msgspec.json.encode(value, order="sorted").decode()


class CardRow(NamedTuple):
    slug: str
    digest: str
    values: tuple[object, ...]
    tokens: str

    @classmethod
    def of(cls, card: Card, tokens: str) -> "CardRow":
        encoded = (_as_json(getattr(card, column)) for column in _JSON)
        values = (*(getattr(card, column) for column in _PLAIN), *encoded)
        digest = hashlib.blake2b(msgspec.json.encode([values, tokens]), digest_size=16).hexdigest()
        return cls(card.slug, digest, values, tokens)


class PrintingRow(NamedTuple):
    number: str
    slug: str
    set_code: str
    statements: Statements


@dataclass
class Changes:
    game: str
    version: str  # of the library that they were worked out from
    sets: list[CardSet]
    cards: list[CardRow] = field(default_factory=list)
    printings: list[PrintingRow] = field(default_factory=list)
    replaced: list[int] = field(default_factory=list)
    removed: list[int] = field(default_factory=list)
    renamings: list[Renaming] = field(default_factory=list)
    terms: set[tuple[str, str]] = field(default_factory=set)
    stale_terms: set[tuple[str, str]] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.sets or self.cards or self.printings or self.removed)

    def write(self) -> None:
        """For whoever holds the library's lock, and has seen that its version is still this one."""
        if not self:
            return
        game = self.game
        sets = ((game, each.code, each.name, each.era, each.order) for each in self.sets)
        upsert(CardSet, ["game", "code"], ["name", "era", "order"], sets)
        cards = ((game, row.slug, row.digest, *row.values) for row in self.cards)
        upsert(Card, ["game", "slug"], ["digest", *_PLAIN, *_JSON], cards)
        card_id = _ids(
            Card, game, "slug", {row.slug for row in self.cards} | {p.slug for p in self.printings}
        )
        set_id = _ids(CardSet, game, "code", {row.set_code for row in self.printings})
        upsert(Entry, ["card_id"], ["tokens"], sorted((card_id(row.slug), row.tokens) for row in self.cards))
        printings = (
            (game, row.number, card_id(row.slug), set_id(row.set_code), _as_json(row.statements))
            for row in self.printings
        )
        upsert(Printing, ["game", "number"], ["card_id", "card_set_id", "statements"], printings)
        if len(self.printings) >= _MANY_PRINTINGS:
            refresh_statistics(CardSet, Card, Entry, Printing)
        for batch in batches(self.removed):
            Card.objects.filter(pk__in=batch).delete()
        upsert(Term, ["game", "key", "value"], [], ((game, *term) for term in sorted(self.terms)))
        for key, value in self.stale_terms:
            if not index.count(index.having(game, key, value)):
                Term.objects.filter(game=game, key=key, value=value).delete()
        Library.objects.filter(game=game).update(version=short_code())
        if self.renamings:
            for follow in AFTER_RENAMING:
                follow(game, self.renamings)


def lock_library(game: str) -> str:
    """Returns its version."""
    return Library.objects.select_for_update().get(game=game).version


def _ids(model: type[models.Model], game: str, column: str, values: set[str]) -> Callable[[str], int]:
    rows = model._default_manager.filter(game=game).order_by().values_list(column, "pk")
    return {
        value: pk for batch in batches(values) for value, pk in rows.filter(**{f"{column}__in": batch})
    }.__getitem__
