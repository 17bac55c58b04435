"""Events and actions in words. Each game supplies its sentences."""

import re
from collections.abc import Mapping, Sequence
from typing import Final

from msgspec import Struct

from engine.core.decks import Definition
from engine.core.messages import Event

_BLANK: Final = re.compile(r"\{(\w+)\}")


class Line(Struct, frozen=True):
    """Card names stand apart from the prose, so that a page can link them."""

    parts: tuple[str | Definition, ...]
    rule: str = ""
    tone: str = ""  # "attack", "harm" and "luck" deserve emphasis
    card_text: str = ""  # of the ability that the line is about

    def __str__(self) -> str:
        prose = "".join(part if isinstance(part, str) else part.name for part in self.parts)
        return f"{prose} {self.card_text}".rstrip()


class Sentence(Struct, frozen=True):
    text: str  # with {blanks}
    rule: str = ""
    tone: str = ""

    def filled(self, blanks: Mapping[str, str | Definition], card_text: str = "") -> Line:
        pieces = _BLANK.split(self.text)
        parts = (blanks[piece] if index % 2 else piece for index, piece in enumerate(pieces))
        return Line(tuple(part for part in parts if part), self.rule, self.tone, card_text)


def blanks_of(
    event: Event, cards: Mapping[str, Definition], names: Sequence[str]
) -> dict[str, str | Definition]:
    """What any game's sentence may say of an event."""
    return {
        "who": "" if event.seat is None else names[event.seat],
        "card": cards.get(event.card or "") or "a card",
        "other": event.other or "",
        "other_card": cards.get(event.other or "") or "a card",
        "at": (event.at or "").replace("-", " "),
        "to": (event.to or "").replace("-", " "),
        "amount": str(event.amount),
        "signed": f"{event.amount or 0:+}",
        "against": str(event.against),
    }


def ending(event: Event, names: Sequence[str], reasons: Mapping[str, str]) -> Line:
    """The `end` event. `reasons` says, by rule, how the game was won."""
    rule = event.other or ""
    if event.amount is not None:
        half = len(names) // 2
        winners = " and ".join(names[event.amount * half :][:half])
        return Line((f"Victory for {winners}{reasons.get(rule, '')}.",), rule, "harm")
    if event.to == "draw":
        return Line(("The game is drawn.",), rule, "harm")
    return Line(("The game ran past the engine's limit and is unfinished.",), "", "harm")
