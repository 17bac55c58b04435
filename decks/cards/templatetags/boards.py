"""Drawing the engine's view of a table."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join

from decks.cards.models import Card
from decks.cards.templatetags.cards import card_name
from decks.games.base import Game
from engine.core.boards import UNKNOWN
from engine.core.decks import Definition

register = template.Library()


@register.simple_tag
def board(game: Game, view: object, names: Sequence[str], library: Mapping[str, Card]) -> str:
    return render_to_string(game.board_template, game.board(view) | {"names": names, "library": library})


@register.simple_tag
def pile(
    title: str, cards: Sequence[Definition], library: Mapping[str, Card], size: int | None = None
) -> str:
    """A row of a `dl.board-piles`, unless the pile is empty. `size` also counts the cards not seen."""
    copies = Counter(card for card in cards if card.key != UNKNOWN)
    size = len(cards) if size is None else size
    if not size:
        return ""
    parts = [
        format_html("{}{}", f"{n} × " if n > 1 else "", card_name(c, library)) for c, n in copies.items()
    ]
    if unseen := size - copies.total():
        parts.append(format_html("{}{}", unseen, " more" if copies else ""))
    return format_html("<dt>{}</dt><dd>{}</dd>", title, format_html_join(" · ", "{}", zip(parts)))
