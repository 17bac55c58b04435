"""A line of play: choices that one side settles on beforehand, and keeps to whatever the deal."""

from collections import defaultdict, deque

from msgspec import Struct

from engine.bots.playouts import Horizon, usual_choice
from engine.core.game import AnyGame
from engine.core.messages import Action, Decision
from engine.core.randomness import Stream


class Choice(Struct, frozen=True):
    prompt: str
    asker: str | None  # the card that asks
    action: Action

    @staticmethod
    def at(decision: Decision, action: Action) -> "Choice":
        return Choice(decision.prompt, decision.card, action)


class Line(Struct, frozen=True):
    turns: int = 0  # that it lasts, counting the present one
    choices: tuple[Choice, ...] = ()


class Follower:
    """Plays every seat of one game: by the line where that has something to say, or else as `standard`."""

    __slots__ = ("_chance", "_game", "_horizon", "_left")

    def __init__(self, game: AnyGame, line: Line, seed: str) -> None:
        self._game = game
        self._horizon = Horizon(game, line.turns)
        self._chance = Stream(seed)
        # By question, since each deal raises some of its own, such as where a trigger's power goes.
        self._left: dict[tuple[int, str, str | None], deque[Action]] = defaultdict(deque)
        for choice in line.choices:
            self._left[choice.action.seat, choice.prompt, choice.asker].append(choice.action)

    def choose(self, decision: Decision) -> Action:
        options = decision.options
        if decision.prompt in self._game.rules.blind_prompts:
            return options[self._chance.below(len(options))]
        planned = self._left.get((decision.seat, decision.prompt, decision.card))
        while planned and not self._horizon.is_passed(self._game):
            if (action := planned.popleft()) in options:
                return action
        return usual_choice(self._game, decision)

    def finish(self, horizon: Horizon | None = None) -> None:
        game = self._game
        while (decision := game.decision) and not (horizon and horizon.is_passed(game)):
            game.apply(self.choose(decision))
