"""What the engine makes of a draft as it stands: its faults, and its moves as far as they go."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import structs

from engine.core.boards import UNKNOWN
from engine.core.decks import Definition
from engine.core.errors import IllegalAction, NotAutomated
from engine.core.game import AnyGame
from engine.core.lists import Fault
from engine.core.messages import Action, Decision, Event
from engine.core.positions import AnyPosition, Move, game_at, pool_of
from engine.core.possibility import faults_of
from engine.core.rules import Fact
from engine.core.walks import Refusal
from tournaments.disputes.editor.drafts import Draft


class Blank(NamedTuple):
    """An unknown card that has been turned up from a deck."""

    seat: int
    event: int  # its number in the game


class Step(NamedTuple):
    move: Move
    events: list[Event]
    refusal: Refusal | None = None


def move_of(action: Action, prompt: str) -> Move:
    return Move(**structs.asdict(action), when=prompt)


class Course:
    """Each move answers the very next decision, so that none is quietly played at a later one."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.rules = draft, draft.table.rules
        self.faults: tuple[Fault, ...] = ()
        self.not_automated = sorted(
            key for key in draft.named() if (card := draft.stock.definition(key)) and not card.automated
        )
        self.game: AnyGame | None = None
        self.cards: dict[str, Definition] = {}
        self.opening: list[Event] = []
        self.steps: list[Step] = []
        self.blanks: dict[int, Blank] = {}  # the first after each play, by how many plays have been made
        if not draft.gaps():
            self._set_up(draft.position())

    def _set_up(self, position: AnyPosition) -> None:
        self.faults = faults_of(self.rules, position)
        self.cards = {**self.rules.starter_cards, **{card.key: card for card in position.cards}}
        self.cards[UNKNOWN] = self.rules.unknown_card
        if self.faults or self.not_automated:
            return
        try:
            self.game = game_at(self.rules, position, pool_of(self.rules, position))
        except NotAutomated as error:
            self.not_automated = error.names
        else:
            self.opening = list(self.game.state.events)
            sizes = [len(self.draft.layout.deck.read(side)) for side in self.draft.sides]
            self._note_a_blank(self.game, 0, sizes, after=0)
            self.steps = list(self._played(self.game))

    def _played(self, game: AnyGame) -> Iterator[Step]:
        for number, move in enumerate(self.draft.moves, 1):
            if game.decision is None or game.decision.prompt != move.when:
                return
            told, sizes = len(game.state.events), self._deck_sizes(game)
            try:
                game.apply(move.action)
            except IllegalAction as error:
                yield Step(structs.replace(move, refused=error.rule), [], Refusal(error.rule, error.message))
                return
            self._note_a_blank(game, told, sizes, after=number)
            yield Step(move, game.state.events[told:])

    def _deck_sizes(self, game: AnyGame) -> list[Fact]:
        return [self.rules.facts(game.state, seat)["deck-size"] for seat in self.draft.seats]

    def _note_a_blank(self, game: AnyGame, told: int, sizes: Sequence[Fact], after: int) -> None:
        for number, event in enumerate(game.state.events[told:], told):
            seat, is_blank = event.seat, event.card == UNKNOWN and not event.secret
            if is_blank and seat is not None and self._deck_sizes(game)[seat] != sizes[seat]:
                self.blanks[after] = Blank(seat, number)
                return

    def card_in(self, event: int) -> str | None:
        events = self.game.state.events if self.game else []
        return events[event].card if event < len(events) else None

    @property
    def refusal(self) -> Refusal | None:
        return self.steps[-1].refusal if self.steps else None

    @property
    def decision(self) -> Decision | None:
        """Nothing follows an illegal play."""
        return self.game.decision if self.game and not self.refusal else None

    @property
    def view(self) -> Any:
        return self.game and self.rules.open_view(self.game.state)

    def hand(self, seat: int) -> tuple[str, ...]:
        keys = self.rules.facts(self.game.state, seat)["hand"] if self.game else ()
        assert isinstance(keys, tuple)
        return keys

    @property
    def unreached(self) -> list[Move]:
        """The table has changed under them. They come back if it changes back."""
        return self.draft.moves[len(self.steps) :] if self.game else []

    def position(self) -> AnyPosition:
        return self.draft.position([step.move for step in self.steps] if self.game else self.draft.moves)

    def is_that_of(self, position: AnyPosition) -> bool:
        own = None if self.draft.gaps() else self.position()
        return own is not None and (own.board, own.actions) == (position.board, position.actions)
