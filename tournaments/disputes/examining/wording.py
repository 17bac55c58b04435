"""What the engine found, in words for people."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine.bots.estimates import Playouts
from engine.core.game import AnyRules
from engine.core.messages import Action
from foundation.wording import counted


def options_in_words(
    rules: AnyRules, options: Sequence[Action], prompt: str, cards: Mapping[str, Any], names: Sequence[str]
) -> tuple[str, ...]:
    return tuple(f"{names[option.seat]}: {rules.word(option, prompt, cards)}" for option in options)


def warnings_about(playouts: Playouts) -> Iterator[str]:
    if playouts.blanks:
        yield f"With no deck list to deal from, {counted(playouts.blanks, 'unknown card')} did nothing."
    if playouts.turned_up:
        cards = counted(playouts.turned_up, "card")
        yield f"Before the last move, {cards} left the decks in the order written. Only the rest is shuffled."
