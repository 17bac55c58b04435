"""The addresses of rules and keywords, and prose in which rule ids lead to them."""

import re
from functools import lru_cache
from typing import Final

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from django.utils.text import slugify

from decks.games.base import Game
from decks.games.registry import GAMES
from decks.games.rulebooks import Keyword

# Not where it is part of an address or of a card's number.
_RULE_ID: Final = re.compile(r"(?<![\w#=])(?<!\D/)([A-Z]\d{1,3})(?!\w|/\d)")


def rule_url(game: Game, rule_id: str) -> str:
    return f"{reverse('rules', args=[game.slug])}#{rule_id}"


def keyword_anchor(keyword: Keyword) -> str:
    return slugify(keyword.name)


def keyword_url(game: Game, keyword: Keyword) -> str:
    return f"{reverse('glossary', args=[game.slug])}#{keyword_anchor(keyword)}"


def game_with_rule(rule_id: str) -> Game | None:
    return next((game for game in GAMES.values() if rule_id in game.rulebook.rules), None)


@lru_cache(1024)  # a game's log cites the same few rules again and again
def rule_link(game: Game, rule_id: str) -> str:
    """Plain text for an id that the game's rulebook lacks."""
    rule = game.rulebook.rules.get(rule_id)
    if rule is None:
        return escape(rule_id)
    return format_html(
        '<a class="rule-id" href="{}" title="{}">{}</a>', rule_url(game, rule.id), rule.title, rule.id
    )


def with_rule_links(text: str, game: Game) -> str:
    pieces = enumerate(_RULE_ID.split(text))
    return mark_safe("".join(rule_link(game, piece) if at % 2 else escape(piece) for at, piece in pieces))
