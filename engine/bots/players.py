"""The bots. Each knows its own deck list, and gets its seat's decision and view: nothing else."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

from engine.bots.searching import best_choice
from engine.core.decks import Deck
from engine.core.game import AnyGame, AnyRules
from engine.core.messages import Action, Decision
from engine.core.randomness import Stream, derive
from engine.core.state import State


class Bot:
    __slots__ = ("own", "rules", "stream")

    def __init__(self, rules: AnyRules, seed: str, own: Deck[Any] | None = None) -> None:
        self.rules = rules
        self.stream = Stream(seed)
        self.own = own

    def choose(self, look: Callable[[], object], decision: Decision) -> Action:
        raise NotImplementedError


class RandomBot(Bot):
    __slots__ = ()

    def choose(self, look: Callable[[], object], decision: Decision) -> Action:
        options = decision.options
        return options[self.stream.below(len(options))]


class StandardBot(Bot):
    __slots__ = ()

    def choose(self, look: Callable[[], object], decision: Decision) -> Action:
        return self.rules.standard_choice(look(), decision)


class StrongBot(Bot):
    __slots__ = ()

    def choose(self, look: Callable[[], object], decision: Decision) -> Action:
        if self.own is None:
            raise ValueError("The strong bot needs its own deck list.")
        return best_choice(self.rules, look(), decision, self.own, str(self.stream.below(2**62)))


BOTS: Final[dict[str, type[Bot]]] = {"random": RandomBot, "standard": StandardBot, "strong": StrongBot}


def play_out(game: AnyGame, bot_names: Sequence[str], seed: str, decks: Sequence[Deck[Any]] = ()) -> int:
    """Let bots, one name a side, finish a game, and count their real choices."""
    rules = game.rules
    state: State = game.state  # typed, so that compiled code reads its fields directly
    bots = [
        BOTS[bot_names[side]](rules, derive(seed, "bot", seat), decks[seat] if decks else None)
        for seat, side in enumerate(rules.seating.side_of)
    ]
    looks = [partial(game.view, seat) for seat in rules.seating.seats]
    decisions = 0
    while (decision := state.decision) is not None:
        options = decision.options
        if len(options) == 1:
            game.apply(options[0])
        else:
            decisions += 1
            seat = decision.seat
            game.apply(bots[seat].choose(looks[seat], decision))
    return decisions
