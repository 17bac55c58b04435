from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

from decks.cards.editing import cell_of
from decks.cards.faces import face_of, text_as_html
from decks.cards.models import Card
from decks.cards.search.filters import Menu
from decks.games.base import Game
from decks.games.fields import UNKNOWN, Figure
from decks.games.registry import GAMES
from engine.core.decks import Definition

register = template.Library()


register.simple_tag(face_of, name="card_face")


@register.simple_tag
def search_menu(menu: Menu) -> str:
    options = format_html_join(
        "",
        '<option value="{}"{}>{}</option>',
        ((value, " selected" if value == menu.chosen else "", label) for value, label in menu.choices),
    )
    markup = '<select name="{}" aria-label="{}"><option value="">{}</option>{}</select>'
    return format_html(markup, menu.key, menu.key.capitalize(), menu.label, options)


@register.inclusion_tag("cards/table.html")
def card_table(cards: Sequence[Card]) -> dict[str, object]:
    """With the columns of each game that is among the cards."""
    games = dict.fromkeys(card.of_game for card in cards)
    fields = {key: game.field_of[key] for game in games for key in game.identity if key in game.essentials}

    def cell(card: Card, key: str) -> tuple[str, str]:
        is_its_own = key in card.of_game.essentials
        shown = cell_of(card.of_game, key, card.facts.get(key, UNKNOWN)) if is_its_own else ""
        return "figure" if isinstance(fields[key], Figure) else "", shown

    return {
        "columns": [(field, isinstance(field, Figure)) for field in fields.values()],
        "rows": [
            (card, format_html_join("", '<td class="{}">{}</td>', (cell(card, key) for key in fields)))
            for card in cards
        ],
    }


@register.simple_tag
def card_link(card: Card) -> str:
    return _link(card.get_absolute_url(), card.name)


@lru_cache(4096)  # a game's log names the same few cards again and again
def _link(address: str, name: str) -> str:
    return format_html('<a class="quiet card-name" href="{}">{}</a>', address, name)


@register.simple_tag
def card_name(definition: Definition, library: Mapping[str, Card]) -> str:
    """A card of a game record, linked if the library still has it."""
    card = library.get(definition.key)
    return card_link(card) if card else format_html('<span class="card-name">{}</span>', definition.name)


@register.filter
def tint(card: Card) -> str:
    return card.of_game.tint(card.facts)


@register.filter
def with_symbols(text: str, game: Game) -> str:
    return text_as_html(text, game)


@register.filter
def item(items: Any, index: object) -> object:
    return items[index]


@register.simple_tag
def game_stylesheets() -> str:
    return format_html_join(
        "", '<link rel="stylesheet" href="{}">', ((static(g.stylesheet),) for g in GAMES.values())
    )
