"""What a game must supply to be played, recorded, set up from a position and narrated."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from engine.core.boards import Board, Holding, Pool
from engine.core.decks import D, Deck
from engine.core.errors import IllegalAction
from engine.core.foresight import Foresight
from engine.core.messages import Action, Decision, Event
from engine.core.narration import Line
from engine.core.randomness import Stream, derive
from engine.core.seating import Seating
from engine.core.state import State

S = TypeVar("S", bound=State)
V = TypeVar("V")

# A tuple holds the keys of a pile's cards, in no order.
Fact: TypeAlias = bool | int | str | tuple[str, ...]


class RuleSet(Generic[D, S, V]):
    name: str
    seating: Seating
    card_type: type[D]
    board_type: type[Board]
    concession_rule: str
    foresight: Foresight[D, S, V]
    starter_cards: Mapping[str, D]  # by key
    unknown_card: D  # stands in for a card that a position does not name. It does nothing and is never played
    with_closed_hands: str | None = None  # the rule set in which partners do not see each other's hands
    public_prompts: tuple[str, ...] = ()  # whose options anybody could work out, so a lone one need not wait
    reply_prompts: tuple[str, ...] = ()  # chances to answer another seat's play from the hand
    blind_prompts: tuple[str, ...] = ()  # pure guesses, which a playout leaves to chance

    def first_seat(self, seed: str) -> int:
        """Who starts, where that is left to chance."""
        return Stream(derive(seed, "first")).below(len(self.seating.seats))

    def equipped(self, deck: Deck[D]) -> Deck[D]:
        """The deck with whatever the game itself hands each player, so that a record keeps that too."""
        return deck

    def set_up(self, decks: Sequence[Deck[D]], seed: str, first: int) -> S:
        raise NotImplementedError

    def lay_out(self, board: Any, pool: Pool[D], seed: str) -> S:
        """The state of a `board_type`. Raises BadPosition where no game could have reached it."""
        raise NotImplementedError

    def holdings(self, board: Any, pool: Pool[D]) -> list[Holding]:
        """Every place of a `board_type` that holds cards of a deck list. The board need not be possible."""
        raise NotImplementedError

    def is_supplied(self, card: D) -> bool:
        """The game hands it to each player, so it is never dealt, even if a deck list names it."""
        return False

    def shuffle_unseen(self, state: S, seed: str) -> None:
        """Deal afresh, in place, every card that no player has seen, and take all later chance from `seed`.

        The order in which those cards lay has no bearing on the result, and no seat's view changes.
        """
        raise NotImplementedError

    def view(self, state: S, seat: int | None) -> V:
        """All that a seat may know; with no seat, all that a spectator may."""
        raise NotImplementedError

    def open_view(self, state: S) -> V:
        """The table with every hand face up, for a position. Never for a player or a bot."""
        raise NotImplementedError

    def facts(self, state: S, seat: int | None) -> dict[str, Fact]:
        """What a position may expect of a seat, or of the game. Files hold these names: remove none."""
        raise NotImplementedError

    def refusal(self, state: S, decision: Decision, action: Action) -> IllegalAction:
        """Why an action is not among the options."""
        raise NotImplementedError

    def narrate(self, event: Event, cards: Mapping[str, D], names: Sequence[str]) -> Line:
        raise NotImplementedError

    def word(self, action: Action, prompt: str, cards: Mapping[str, D]) -> Line:
        """Any action, legal or not, as on a button: "Guard with Flogal", "No guard"."""
        raise NotImplementedError

    def standard_choice(self, view: V, decision: Decision) -> Action:
        """What a sensible player would do."""
        raise NotImplementedError
