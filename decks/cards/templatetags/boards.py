"""Drawing the engine's view of a table as the game's play mat."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Final, NamedTuple

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import format_html_join

from decks.cards.faces import emblem
from decks.cards.models import Card
from decks.games.base import Game
from decks.games.mats import Tile
from engine.core.decks import Definition
from engine.core.trees import as_data

register = template.Library()

# In letters. Past these, a name is set smaller to fit its tile.
_LONG_NAME: Final = 26
_LONG_WORD: Final = 9


class _Drawing(NamedTuple):
    game: Game
    library: Mapping[str, Card]
    # By key. Only these get a sheet, so a mat names no card that it does not show.
    drawn: dict[str, Definition]


@register.simple_tag
def board(
    game: Game, view: Any, names: Sequence[str], library: Mapping[str, Card], bottom: int | None = None
) -> str:
    """`bottom` is the seat drawn nearest: by default the view's own, or the first."""
    context = game.board(view, (view.seat or 0) if bottom is None else bottom)
    page = {"game": game, "view": view, "names": names, "drawing": _Drawing(game, library, {})}
    return render_to_string("cards/mat/mat.html", context | page)


@register.simple_tag(takes_context=True)
def tile(context: template.Context, drawn: Tile, shape: str = "card") -> str:
    """`shape` is "card", "cover" (the top of a pile, which cannot be picked) or "chip" (only its name)."""
    drawing: _Drawing = context["drawing"]
    if drawn.is_known:
        drawing.drawn[drawn.card.key] = drawn.card
    card = drawing.library.get(drawn.card.key)
    return _tile(drawn, shape, card.image if card and settings.SHOW_CARD_IMAGES else "")


@register.simple_tag(takes_context=True)
def sheets(context: template.Context) -> str:
    """The full text of every card drawn so far: as printed, or else as the engine plays it."""
    game, library, drawn = context["drawing"]
    cards = ((drawn[key], library.get(key)) for key in sorted(drawn))
    written = (
        _sheet(game, played, card.printed_text, card.get_absolute_url()) if card else _sheet(game, played)
        for played, card in cards
    )
    return format_html_join("", "{}", zip(written))


# A game draws the same few cards again after every move.
@lru_cache(maxsize=4096)
def _tile(drawn: Tile, shape: str, image: str) -> str:
    name = drawn.card.name
    is_wordy = len(name) > _LONG_NAME or any(len(word) > _LONG_WORD for word in name.split())
    context = {"tile": drawn, "shape": shape, "image": image, "emblem": emblem(name), "is_wordy": is_wordy}
    return render_to_string("cards/mat/tile.html", context)


@lru_cache(maxsize=2048)
def _sheet(game: Game, card: Definition, printed_text: str | None = None, address: str = "") -> str:
    text = printed_text or game.wording(as_data(card).get("abilities", []))
    context = {"tile": game.tile(card), "text": text and game.text_as_html(text), "address": address}
    return render_to_string("cards/mat/sheet.html", context)
