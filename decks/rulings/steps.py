"""A position's run, as its page shows it: one step at a time."""

import re
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from decks.cards.models import Card
from decks.games.base import Game
from decks.rulings.proofs import Run
from engine.core.decks import Definition
from engine.core.narration import Line
from engine.core.trees import as_data
from engine.core.walks import Check, Frame, Refusal, said

_SEAT: Final = re.compile(r"\b[Ss]eat \d\b")


def with_names(message: str, names: Sequence[str]) -> str:
    """The engine knows its seats by number."""
    by_seat = {f"seat {seat}": name for seat, name in enumerate(names)}
    return _SEAT.sub(lambda seat: by_seat.get(seat[0].lower(), seat[0]), message)


class Comparison(NamedTuple):
    whose: str
    fact: str
    expected: str
    found: str
    holds: bool


class Step(NamedTuple):
    number: int  # 0 is the board before any move
    view: Any
    lines: list[Line]
    comparisons: list[Comparison]
    who: str = ""
    words: Line | None = None
    note: str = ""
    refusal: Refusal | None = None
    is_surprise: bool = False  # the engine allowed what it should have refused, or the reverse

    @property
    def agrees(self) -> bool:
        return not self.is_surprise and all(each.holds for each in self.comparisons)


class CardInPlay(NamedTuple):
    definition: Definition
    card: Card | None  # the library's, unless the position has its own
    summary: str
    wording: str


class Walkthrough:
    def __init__(self, run: Run, game: Game, asked: str | None) -> None:
        """`asked` is the number of the step to show. Nonsense means the start, and too much the end."""
        self._run, self.game = run, game
        self.names, self.disagreements = run.walk.names, run.walk.disagreements
        self.library = self._library()
        self.steps = [self._step(number, frame) for number, frame in enumerate(run.walk.frames)]
        self.last = len(self.steps) - 1
        self.step = self.steps[min(int(asked[:9]), self.last) if asked and asked.isdecimal() else 0]

    def _library(self) -> dict[str, Card]:
        own = {card.key: card for card in self._run.position.cards}
        cards = Card.objects.filter(
            game=self.game.slug, key__in=filter(str.isprintable, self._run.walk.cards)
        )
        return {
            c.key: c for c in cards if c.key not in own or (c.is_automated and c.definition() == own[c.key])
        }

    def _step(self, number: int, frame: Frame) -> Step:
        rules, _, walk = self._run
        checks = (*frame.checks, *walk.checks) if frame is walk.frames[-1] else frame.checks
        lines = [rules.narrate(event, walk.cards, walk.names) for event in frame.events]
        step = Step(number, frame.view, lines, list(dict.fromkeys(map(self._comparison, checks))))
        if not (frame.move and frame.action):
            return step
        return step._replace(
            who=walk.names[frame.move.seat],
            words=rules.word(frame.action, frame.prompt, {**rules.starter_cards, **walk.cards}),
            note=frame.move.note,
            refusal=frame.refusal
            and Refusal(frame.refusal.rule, with_names(frame.refusal.message, self.names)),
            is_surprise=frame.move.refused != (frame.refusal.rule if frame.refusal else None),
        )

    def _comparison(self, check: Check) -> Comparison:
        whose = "The game" if check.seat is None else self.names[check.seat]
        expected = said(check.expected)
        found = expected if check.holds else "no such fact" if check.found is None else said(check.found)
        return Comparison(whose, check.fact.replace("-", " "), expected, found, check.holds)

    @property
    def cards(self) -> list[CardInPlay]:
        """With their abilities as the engine plays them here. The library's come first, wordiest first."""
        # Not what the game itself supplies, such as tokens and unknown cards: the board shows those.
        keys = self.library.keys() | {card.key for card in self._run.position.cards}
        named = [self._in_play(card) for key, card in self._run.walk.cards.items() if key in keys]
        return sorted(named, key=lambda each: (each.card is None, -len(each.wording)))

    def _in_play(self, definition: Definition) -> CardInPlay:
        fields = as_data(definition)
        figures = ", ".join(f"{name} {value}" for name, value in fields.items() if type(value) is int)
        card = self.library.get(definition.key)
        summary = card.summary if card else figures.capitalize()
        return CardInPlay(definition, card, summary, self.game.wording(fields.get("abilities", [])))
