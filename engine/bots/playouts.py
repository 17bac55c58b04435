"""Playing a game on from some moment, as `standard` would."""

from engine.core.game import AnyGame
from engine.core.messages import TURN, Action, Decision


class Horizon:
    """The end of so many turns from a moment of a game."""

    __slots__ = ("_told", "_turns")

    def __init__(self, game: AnyGame, turns: int) -> None:
        self._told = len(game.state.events)
        self._turns = turns

    def is_passed(self, game: AnyGame) -> bool:
        return turns_begun(game, self._told) >= self._turns


def turns_begun(game: AnyGame, told: int) -> int:
    """Since the first `told` events."""
    begun = 0
    for event in game.state.events[told:]:
        if event.kind == TURN:
            begun += 1
    return begun


def usual_choice(game: AnyGame, decision: Decision) -> Action:
    if len(decision.options) == 1:
        return decision.options[0]
    choice: Action = game.rules.standard_choice(game.view(decision.seat), decision)
    return choice


def play_on(game: AnyGame, action: Action, turns: int) -> None:
    """Take this action, and then the usual ones until the game or so many turns have ended."""
    while True:
        told = len(game.state.events)
        game.apply(action)
        turns -= turns_begun(game, told)
        if (decision := game.decision) is None or turns <= 0:
            return
        action = usual_choice(game, decision)
