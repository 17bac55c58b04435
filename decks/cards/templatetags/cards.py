from collections.abc import Mapping
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

from decks.cards.models import Card
from decks.games.base import Game
from decks.games.registry import GAMES
from engine.core.decks import Definition

register = template.Library()


@register.simple_tag
def card_face(card: Card, *, with_text: bool = False) -> str:
    game = card.of_game
    text = game.text_as_html(card.text) if with_text and card.text else ""
    return render_to_string(game.face_template, game.face(card.name, card.facts) | {"text": text})


@register.simple_tag
def card_link(card: Card) -> str:
    return format_html('<a class="quiet card-name" href="{}">{}</a>', card.get_absolute_url(), card.name)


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
    return game.text_as_html(text)


@register.filter
def item(items: Any, index: object) -> object:
    return items[index]


@register.simple_tag
def game_stylesheets() -> str:
    return format_html_join(
        "", '<link rel="stylesheet" href="{}">', ((static(g.stylesheet),) for g in GAMES.values())
    )
