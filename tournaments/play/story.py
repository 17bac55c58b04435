"""A game's events in words, turn by turn."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, Final, NamedTuple

from decks.cards.models import Card
from decks.games.base import Game
from decks.games.registry import GAMES
from engine.core.game import AnyRules
from engine.core.messages import TURN, Event
from engine.core.narration import Line
from foundation.compiled import compiled

_DRAWN: Final = ("game", "slug", "key", "name", "image", "printed_text")
_cards_of = compiled(lambda game, keys: Card.objects.filter(game=game, key__in=keys).only(*_DRAWN).order_by())


class Turn(NamedTuple):
    number: int  # 0 is the set-up
    title: str
    step: int  # how many actions came before it
    lines: list[Line]
    steps: list[int]  # the same, for each line

    @property
    def passages(self) -> list[tuple[int, list[Line]]]:
        """The lines that each action led to."""
        by_step = groupby(zip(self.steps, self.lines, strict=True), key=lambda pair: pair[0])
        return [(step, [line for _, line in pairs]) for step, pairs in by_step]


def turns_in(
    rules: AnyRules,
    events: Iterable[Event],
    cards: Mapping[str, Any],
    names: Sequence[str],
    told_from: int = 0,
) -> list[Turn]:
    """It hides nothing: give it the events as their reader has seen them.

    Turns before the one numbered `told_from` get only their titles.
    """
    turns = [Turn(0, "Set-up", 0, [], [])]
    for event in events:
        if event.kind == TURN:
            turns.append(Turn(len(turns), str(rules.narrate(event, cards, names)), event.step, [], []))
        elif len(turns) > told_from:
            turns[-1].lines.append(rules.narrate(event, cards, names))
            turns[-1].steps.append(event.step)
    return turns


def site_game_of(rule_set: str) -> Game:
    return next(game for game in GAMES.values() if rule_set in game.rule_sets)


def library_of(game: Game, keys: Iterable[str]) -> dict[str, Card]:
    return {card.key: card for card in _cards_of(game.slug, tuple(keys))}
