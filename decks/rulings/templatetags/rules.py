"""Rules and the engine's words, linked."""

from collections.abc import Iterable, Mapping

from django import template
from django.utils.html import format_html_join

from decks.cards.models import Card
from decks.cards.templatetags.cards import card_name
from decks.games.base import Game
from decks.rulings import links
from engine.core.narration import Line

register = template.Library()

register.simple_tag(links.rule_link)
register.simple_tag(links.keyword_url)
register.filter(links.keyword_anchor)
register.filter(links.with_rule_links)


@register.simple_tag
def line_words(line: Line, library: Mapping[str, Card]) -> str:
    parts = (part if isinstance(part, str) else card_name(part, library) for part in line.parts)
    return format_html_join("", "{}", zip(parts))


@register.inclusion_tag("rulings/log.html")
def log_lines(lines: Iterable[Line], game: Game, library: Mapping[str, Card]) -> dict[str, object]:
    return {"lines": lines, "game": game, "library": library}
