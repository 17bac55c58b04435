"""The menus beside the search box. They only read and write the query."""

from collections.abc import Mapping
from typing import NamedTuple

from decks.cards import hooks
from decks.cards.search import keys, syntax
from decks.cards.search.results import SORTS
from decks.cards.search.syntax import BadQuery, Either, Term
from decks.cards.search.vocabulary import Vocabulary
from decks.games.base import Game
from decks.games.fields import Figure
from decks.games.names import name_key
from decks.games.registry import GAMES


class Menu(NamedTuple):
    key: str
    label: str
    choices: list[tuple[str, str]]
    chosen: str = ""


def _terms(text: str) -> list[Term]:
    try:
        return list(syntax.top_terms(syntax.parse(text)))
    except BadQuery:
        return []


def _plain_terms(text: str) -> list[Term]:
    return [term for term in _terms(text) if term.sign in (":", "=")]


def game_in(text: str) -> Game | None:
    return next((GAMES.get(t.value.lower()) for t in _plain_terms(text) if keys.key_of(t) == "game"), None)


def likely_game(text: str) -> Game:
    """Whose menus to show: the game that the query names, or else the first that has all its keys."""
    used = {keys.key_of(term) for term in _terms(text)} & keys.FIELDS.keys()
    fitting = (game for game in GAMES.values() if used <= {field.search for field in game.fields})
    return game_in(text) or next(fitting, next(iter(GAMES.values())))


def menus(text: str, game: Game, vocabulary: Vocabulary) -> list[Menu]:
    fields = [game.field_of[key] for key in game.filters]
    figures = [field.search for field in game.fields if field.search in SORTS and field.key in game.identity]
    offered = [
        *(
            Menu(
                field.search,
                f"Any {field.label.lower()}",
                [
                    (
                        value,
                        f"{field.label} {value}"
                        if isinstance(field, Figure)
                        else value[0].upper() + value[1:],
                    )
                    for value in vocabulary.values(field.search, game.slug)
                ],
            )
            for field in fields
        ),
        *(Menu(key, f"Any {key}", choices(game)) for key, choices in hooks.SEARCH_MENUS.items()),
        Menu("is", "Any card", [("automated", "Automated"), ("partial", "Known only in part")]),
        Menu(
            "sort",
            "By name",
            [(sign + key, f"By {key}, {word} first") for key in figures for sign, word in _WAYS],
        ),
    ]
    written = {(keys.key_of(term), _choice_key(term.value)) for term in _plain_terms(text)}
    return [
        menu._replace(chosen=next((v for v, _ in menu.choices if (menu.key, _choice_key(v)) in written), ""))
        for menu in offered
    ]


_WAYS = (("", "low"), ("-", "high"))


def _choice_key(value: str) -> tuple[bool, str]:
    return value.startswith("-"), name_key(value)


def rewritten(text: str, changes: Mapping[str, str]) -> str:
    """With each of these keys set to its value, or taken out if that is empty."""
    for term in reversed(_plain_terms(text)):
        if keys.key_of(term) in changes:
            text = f"{text[: term.start].rstrip()} {text[term.end :].lstrip()}"
    added = [syntax.written(key, value) for key, value in changes.items() if value]
    try:
        needs_brackets = added and isinstance(query := syntax.parse(text), Either) and len(query.parts) > 1
    except BadQuery:
        needs_brackets = False
    return " ".join([f"({text.strip()})" if needs_brackets else text.strip(), *added]).strip()
