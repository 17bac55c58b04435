"""What a game must supply to be played, recorded and narrated."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from engine.core.decks import Deck, Definition
from engine.core.errors import IllegalAction
from engine.core.messages import Action, Decision, Event
from engine.core.seating import Seating
from engine.core.state import State

D = TypeVar("D", bound=Definition)
S = TypeVar("S", bound=State)
V = TypeVar("V")


class Line(Struct, frozen=True):
    """An event in words. Card names stand apart from the prose, so that a page can link them."""

    parts: tuple[str | Definition, ...]
    rule: str = ""
    tone: str = ""  # "attack", "harm" and "luck" deserve emphasis
    card_text: str = ""  # of the ability that the line is about

    def __str__(self) -> str:
        prose = "".join(part if isinstance(part, str) else part.name for part in self.parts)
        return f"{prose} {self.card_text}".rstrip()


class RuleSet(Generic[D, S, V]):
    name: str
    seating: Seating
    card_type: type[D]
    reference: Mapping[str, str]  # rule id to a summary
    concession_rule: str

    def set_up(self, decks: Sequence[Deck[D]], seed: str, first: int) -> S:
        raise NotImplementedError

    def view(self, state: S, seat: int | None) -> V:
        """All that a seat may know; with no seat, all that a spectator may."""
        raise NotImplementedError

    def refusal(self, state: S, decision: Decision, action: Action) -> IllegalAction:
        """Why an action is not among the options."""
        raise NotImplementedError

    def narrate(self, event: Event, cards: Mapping[str, D], names: Sequence[str]) -> Line:
        raise NotImplementedError

    def standard_choice(self, view: V, decision: Decision) -> Action:
        """What a sensible player would do."""
        raise NotImplementedError
