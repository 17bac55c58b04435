"""The full-text index: SQLite's FTS5 or PostgreSQL's tsvector.

Everything that can be asked of a card is a token, such as `clan0kagero`, `grade02` or `text0soul`. So a whole
search is one expression that the index answers alone, and both databases give the same result.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple, TypeAlias

from django.db import connection
from django.db.models.expressions import RawSQL

from decks.cards.models import Card, CardQuerySet
from decks.games.names import fold, name_key

_EVERY_CARD: Final = "card"
_SIGN = re.compile(r"[+＋](?= ?\d)|(?<!\w)[-－−](?=\d)")
_NOT_ASCII = re.compile(r"[^a-z0-9]")


class Tokens(NamedTuple):
    """One token, or several in a row."""

    tokens: tuple[str, ...]
    last_is_prefix: bool = False


class Not(NamedTuple):
    part: "Match"


class AllOf(NamedTuple):
    parts: tuple["Match", ...]


class AnyOf(NamedTuple):
    parts: tuple["Match", ...]


Match: TypeAlias = Tokens | Not | AllOf | AnyOf


def _token(key: str, word: str) -> str:
    plain = word if word.isascii() else _NOT_ASCII.sub(lambda letter: f"q{ord(letter[0]):x}q", word)
    return f"{key}0{plain[:200]}"


def _words(text: str) -> list[str]:
    return fold(text).split()


def _text_words(text: str) -> list[str]:
    """+5000 is not -5000."""
    return _words(_SIGN.sub(lambda sign: " plus " if sign[0] in "+＋" else " minus ", text))


def exactly(key: str, value: str) -> Tokens:
    return Tokens((_token(key, name_key(value)),))


def starting(key: str, value: str) -> Tokens:
    return Tokens((_token(key, name_key(value)),), last_is_prefix=True)


def phrase(key: str, words: str, *, last_is_prefix: bool) -> Tokens:
    return Tokens(
        tuple(_token(key, word) for word in (_text_words if key == "text" else _words)(words)), last_is_prefix
    )


def any_of(key: str, values: Iterable[str]) -> AnyOf:
    return AnyOf(tuple(exactly(key, value) for value in values))


def having(game: str, key: str, value: str) -> Match:
    return AllOf((exactly("game", game), exactly(key, value)))


def terms(card: Card) -> Iterator[tuple[str, str]]:
    yield from (("name", word) for word in fold(card.name).split())
    for field in card.of_game.fields:
        if field.search and field.key in card.facts:
            yield from ((field.search, term) for term in field.terms(card.facts[field.key]))


def tokens(card: Card, *, rarities: Iterable[str], is_corrected: bool) -> str:
    states = {
        "automated": card.is_automated,
        "vanilla": card.automation == Card.Automation.VANILLA,
        "off": card.is_switched_off,
        "partial": bool(card.missing),
        "corrected": is_corrected,
        **card.profile.traits,
    }
    valued = list(terms(card))
    labels = " ".join(value for key, value in valued if key != "name" and not value.isdecimal())
    whole_values = [
        ("game", card.game),
        ("card", card.name),
        *valued,
        *(("number", number) for number in card.numbers),
        *(("set", code) for code in card.sets),
        *(("era", era) for era in card.eras),
        *(("rarity", rarity) for rarity in rarities),
        *(("is", state) for state, holds in states.items() if holds),
        *(("missing", key) for key in card.missing),
    ]
    return " ".join(
        [
            _EVERY_CARD,
            *(_token(key, name_key(value)) for key, value in whole_values),
            *(_token("fact", word) for word in fold(labels).split()),
            *(_token("text", word) for word in _text_words(card.text)),
        ]
    )


class _Dialect(NamedTuple):
    rows: str
    ids: str  # a query over the rows
    every: str
    either: str
    negation: str
    next_to: str
    prefix: str

    def expression(self, match: Match) -> str:
        match match:
            case Tokens(tokens, last_is_prefix) if tokens:
                return f"({self.next_to.join(tokens)}{self.prefix if last_is_prefix else ''})"
            case Not(part):
                return f"({_EVERY_CARD}{self.negation}{self.expression(part)})"
            case AllOf((only,)) | AnyOf((only,)):
                return self.expression(only)
            case AllOf(parts) | AnyOf(parts) if parts:
                joint = self.every if isinstance(match, AllOf) else self.either
                return f"({joint.join(map(self.expression, parts))})"
            case AnyOf():
                return "nothing"
        return _EVERY_CARD


_DIALECTS: Final = {
    "sqlite": _Dialect(
        rows="cards_index WHERE cards_index MATCH %s",
        ids="SELECT rowid FROM {}",
        every=" AND ",
        either=" OR ",
        negation=" NOT ",
        next_to=" + ",
        prefix=" *",
    ),
    # The subqueries keep the planner from scanning and sorting whole tables for a common word.
    "postgresql": _Dialect(
        rows="cards_entry WHERE vector @@ (SELECT %s::tsquery)",
        ids="SELECT unnest(ARRAY(SELECT card_id FROM {}))",
        every="&",
        either="|",
        negation="&!",
        next_to="<->",
        prefix=":*",
    ),
}


def matching(cards: CardQuerySet, match: Match) -> CardQuerySet:
    dialect = _DIALECTS[connection.vendor]
    if (expression := dialect.expression(match)) == _EVERY_CARD:
        return cards
    return cards.filter(pk__in=RawSQL(dialect.ids.format(dialect.rows), [expression]))


def count(match: Match) -> int:
    dialect = _DIALECTS[connection.vendor]
    if (expression := dialect.expression(match)) == _EVERY_CARD:
        return Card.objects.count()
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*) FROM {dialect.rows}", [expression])
        return int(cursor.fetchone()[0])


def forget_the_removed() -> None:
    """FTS5 keeps a removed card's words until it happens to merge its segments."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO cards_index(cards_index) VALUES ('optimize')")
