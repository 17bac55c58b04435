"""A card's face, drawn from its data."""

import hashlib
import math

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import format_html

from decks.cards.hooks import TEXT_MARKERS
from decks.cards.models import Card
from decks.games.base import Game


def face_of(card: Card, *, with_text: bool = False) -> str:
    if settings.SHOW_CARD_IMAGES and card.image:
        markup = '<img class="face" src="{}" alt="{}" loading="lazy" referrerpolicy="no-referrer">'
        return format_html(markup, card.image, card.name)
    return drawn_face(card, with_text=with_text)


def drawn_face(card: Card, *, with_text: bool) -> str:
    game = card.of_game
    context = dict.fromkeys(game.field_of) | card.facts | game.face(card.facts)
    context |= {"name": card.name, "tint": game.tint(card.facts), "emblem": emblem(card.name)}
    context["text"] = text_as_html(card.text, game, is_on_a_face=True) if with_text and card.text else ""
    return render_to_string(game.face_template, context)


def text_as_html(text: str, game: Game, *, is_on_a_face: bool = False) -> str:
    html = game.text_as_html(text)
    for mark in TEXT_MARKERS:
        html = mark(html, game, is_on_a_face)
    return html


def emblem(name: str) -> list[str]:
    """In place of art: three stars, as SVG points, whose shapes follow from the name."""
    noise = hashlib.sha256(name.encode()).digest()
    tips = 3 + noise[0] % 6

    def star(radius: float, waist: float, turn: float) -> str:
        corners = (
            (radius * (waist if corner % 2 else 1), math.pi * (corner + turn) / tips)
            for corner in range(2 * tips)
        )
        return " ".join(f"{r * math.sin(angle):.1f},{-r * math.cos(angle):.1f}" for r, angle in corners)

    return [star(radius, 0.25 + noise[ring + 1] / 400, ring % 2) for ring, radius in enumerate((46, 34, 19))]
