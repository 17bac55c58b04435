"""Running a search."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Case, IntegerField, Q, Value, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, NullIf
from rapidfuzz import fuzz, process

from decks.cards.models import Card
from decks.cards.search import index, keys, syntax
from decks.cards.search.index import AllOf, Match
from decks.cards.search.syntax import BadQuery, Every, Query, Term
from decks.cards.search.vocabulary import vocabulary
from decks.games.fields import Figure
from decks.games.names import fold, name_key
from foundation.accounts.actors import Actor

_MOST_RANKED = 1000
SORTS = ("name", *(key for key, fields in keys.FIELDS.items() if isinstance(fields[0], Figure)))


class Results:
    """As much of a list as a paginator needs. Raises BadQuery."""

    def __init__(self, text: str, *, within: Sequence[Match] = (), by: Actor) -> None:
        self.cards = Card.objects.visible_to(by)
        self.within = within
        self.vocabulary = vocabulary()
        self.is_forgiving = False
        try:
            self._find(syntax.parse(text))
        except BadQuery:
            if not fold(text[: syntax.MAX_LENGTH]):
                raise
            self._find(Term("name", "=", text[: syntax.MAX_LENGTH], True, 0, 0))
            if not self.total:  # or else it is a card's name, which only looks like a query
                raise

    def _find(self, query: Query) -> None:
        terms = syntax.top_terms(query)
        sorts = [term for term in terms if keys.key_of(term) == "sort"]
        self.name_words = [] if sorts else _name_words(terms)  # by which the results are ordered
        self.order = _order(sorts) if sorts else _closest_names_first(self.name_words)
        parts = query.parts if isinstance(query, Every) else (query,)
        filters = Every(tuple(part for part in parts if part not in sorts))
        self._count(keys.Translator(self.vocabulary).match(filters))
        if not self.total:
            forgiving = keys.Translator(self.vocabulary, forgives_typos=True).match(filters)
            self._count(forgiving)
            self.is_forgiving = self.total > 0
        if self.is_forgiving and not sorts:
            self.order = self._likeliest_names_first()

    def _likeliest_names_first(self) -> list[Any]:
        names = index.matching(self.cards, self.match).values_list("name_key", flat=True)[:_MOST_RANKED]
        best = process.extract("".join(self.name_words), list(names), scorer=fuzz.ratio, limit=20)
        return [
            Case(*(When(name_key=name, then=at) for at, (name, _, _) in enumerate(best)), default=len(best))
        ]

    def _count(self, match: Match) -> None:
        self.match = AllOf((*self.within, match))
        self.total = index.count(self.match)

    def __len__(self) -> int:
        return self.total

    def __getitem__(self, page: slice) -> list[Card]:
        found = index.matching(self.cards, self.match)
        return list(found.order_by(*self.order, "name_key", "pk")[page]) if self.total else []


def _order(sorts: list[Term]) -> list[Any]:
    order: list[Any] = []
    for term in sorts:
        key, is_reversed = term.value.lower().lstrip("-"), term.value.startswith("-")
        if key not in SORTS:
            raise keys.not_one_of(term, "order", key, SORTS)
        if key == "name":
            order.append("-name_key" if is_reversed else "name_key")
        else:
            figure = Cast(NullIf(KT(f"facts__{key}"), Value("null")), IntegerField())
            order.append(figure.desc(nulls_last=True) if is_reversed else figure.asc(nulls_last=True))
    return order


def _name_words(terms: list[Term]) -> list[str]:
    return fold(" ".join(keys.words_of(term) for term in terms if keys.key_of(term) in ("", "name"))).split()


def _closest_names_first(words: list[str]) -> list[Any]:
    if not words:
        return []
    key = name_key("".join(words))
    in_name = Q(*(Q(name_key__contains=word) for word in words))
    return [
        Case(
            When(name_key=key, then=0),
            When(Q(name_key__startswith=key) | Q(name_key__endswith=key), then=1),
            When(in_name, then=2),
            default=3,
        )
    ]
