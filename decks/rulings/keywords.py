"""Finding a glossary's keywords in card text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from decks.cards.models import Card
from decks.games.base import Game
from decks.games.names import name_key
from decks.games.rulebooks import Keyword
from decks.rulings.links import keyword_url

_MARKUP: Final = r"<[^>]*>|«[^»]*»|&#?\w+;"
# In the name of a card, a keyword is only a word. A keyword may be quoted by itself, though.
_NAME: Final = r"(?<!\w)(?:&quot;|“)(?=\w)(?!(?:{words})(?:&quot;|”))[^<\[]{{1,120}}?(?:&quot;|”)"
# Without a capital, these are plain English: "move this card", "put the rest on the bottom".
_EVERYDAY: Final = frozenset(["act", "counter", "guard", "lord", "move", "rest", "ride", "set", "stand"])
_MARKED: Final = (
    '<{tag} class="keyword" {to}="{url}" data-name="{name}" data-meaning="{means}">{text}</{tag}>'
)


class _Glossary(NamedTuple):
    by_key: dict[str, Keyword]
    pattern: re.Pattern[str]


@cache
def _glossary(game: Game) -> _Glossary:
    spellings = {s: each for each in game.rulebook.keywords for s in (*each.spellings, each.name)}
    longest_first = sorted(spellings, key=len, reverse=True)
    words = "|".join(map(_as_pattern, longest_first))
    keyword = rf"(?<!\w)(?P<keyword>{words})(?!\w)"
    pattern = re.compile("|".join([_NAME.format(words=words), _MARKUP, keyword]), re.I)
    return _Glossary({name_key(spelling): keyword for spelling, keyword in spellings.items()}, pattern)


def _as_pattern(spelling: str) -> str:
    """A game may draw `[Heal]` as a sign, whose element then stands in for the brackets."""
    written = r"\s+".join(map(re.escape, escape(spelling).split()))
    return (
        rf"{written}|(?<=>){re.escape(spelling[1:-1])}(?=</)"
        if spelling[0] + spelling[-1] == "[]"
        else written
    )


def keyword_called(game: Game, text: str) -> Keyword | None:
    return _glossary(game).by_key.get(name_key(text))


def _meant(found: re.Match[str], game: Game) -> Keyword | None:
    word = found["keyword"]
    return keyword_called(game, word) if word and word not in _EVERYDAY else None


def explained(html: str, game: Game, is_on_a_face: bool) -> str:
    """Card text in which each keyword carries its meaning. A face may be inside a link, so it holds none."""

    def marked(found: re.Match[str]) -> str:
        keyword = _meant(found, game)
        if keyword is None:
            return found[0]
        return format_html(
            _MARKED,
            tag="span" if is_on_a_face else "a",
            to="data-href" if is_on_a_face else "href",
            url=keyword_url(game, keyword),
            name=keyword.name,
            means=keyword.text,
            text=mark_safe(found[0]),
        )

    return mark_safe(_glossary(game).pattern.sub(marked, html))


def keywords_in(text: str, game: Game) -> list[Keyword]:
    found = _glossary(game).pattern.finditer(game.text_as_html(text))
    return list(dict.fromkeys(filter(None, (_meant(each, game) for each in found))))


def keywords_of(card: Card) -> list[Keyword]:
    """Those of its text, and those that its face shows without text, such as a skill or a trigger."""
    game = card.of_game
    shown = filter(None, (keyword_called(game, label) for label in _labels(card)))
    return list(dict.fromkeys([*keywords_in(f"{card.text}\n{card.wording}", game), *shown]))


def _labels(card: Card) -> Iterator[str]:
    game = card.of_game
    yield from (value for value in game.face(card.facts).values() if isinstance(value, str))
    for field in game.fields:
        if fact := card.facts.get(field.key):
            yield field.label if fact is True else f"{fact} {field.label}"
