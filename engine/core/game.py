"""The one interface that serves people, bots, replay and tests."""

from collections.abc import Sequence
from typing import Any, Final, Generic

from engine.core.decks import D, Deck, require_playable
from engine.core.errors import IllegalAction, Malformed
from engine.core.messages import CONCEDE, TIME_OUT, UNFINISHED, Action, Decision, Event, Outcome
from engine.core.rules import RuleSet, S, V

MAX_ACTIONS: Final = 10_000
# Mandatory abilities can set each other off for ever without asking anybody anything.
MAX_STEPS: Final = 100_000


class Game(Generic[D, S, V]):
    __slots__ = ("_steps_left", "rules", "state")

    def __init__(self, rules: RuleSet[D, S, V], state: S) -> None:
        self.rules = rules
        self.state = state
        self._steps_left = MAX_STEPS
        if state.outcome is None:
            self._advance()

    @property
    def decision(self) -> Decision | None:
        return self.state.decision

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    def view(self, seat: int | None) -> V:
        return self.rules.view(self.state, seat)

    def events(self, seat: int | None) -> list[Event]:
        return [event.seen_by(seat) for event in self.state.events]

    def clone(self) -> "Game[D, S, V]":
        twin = Game(self.rules, self.state.clone())
        twin._steps_left = self._steps_left
        return twin

    def apply(self, action: Action) -> None:
        """Take one action, or raise IllegalAction and change nothing."""
        state = self.state
        decision, question = state.decision, state.question
        if decision is None or question is None:
            rule = state.outcome.rule if state.outcome else ""
            raise IllegalAction(rule, "The game is already over.")
        if action in decision.options:
            state.actions.append(action)
            state.decision = None
            question.answer(state, action)
        elif action.do in (CONCEDE, TIME_OUT) and action.seat in state.seating.seats:
            state.actions.append(Action(action.seat, action.do))
            state.log(action.do, action.seat)
            state.lose([action.seat], self.rules.concession_rule)
        else:
            raise self.rules.refusal(state, decision, action)
        self._advance()

    def _advance(self) -> None:
        state = self.state
        steps, steps_left = state.steps, self._steps_left
        while state.decision is None and state.outcome is None and steps_left:
            steps_left -= 1
            steps.pop().run(state)
        self._steps_left = steps_left
        if state.outcome is not None or state.decision is None or len(state.actions) >= MAX_ACTIONS:
            state.outcome = outcome = state.outcome or UNFINISHED
            state.decision = state.question = None
            state.log("end", to=outcome.result, other=outcome.rule, amount=outcome.winner)


AnyRules = RuleSet[Any, Any, Any]
AnyGame = Game[Any, Any, Any]


def start(
    rules: RuleSet[D, S, V], decks: Sequence[Deck[D]], seed: str, first: int | None = None
) -> Game[D, S, V]:
    """Begin a game with one deck a seat. Without `first`, the seed decides who starts."""
    require_fit(rules, decks)
    return begin(rules, decks, seed, first)


def require_fit(rules: RuleSet[D, S, V], decks: Sequence[Deck[D]]) -> None:
    seats = len(rules.seating.seats)
    if len(decks) != seats:
        raise Malformed(f"{rules.name} takes {seats} decks, not {len(decks)}.")
    require_playable(decks)


def begin(rules: RuleSet[D, S, V], decks: Sequence[Deck[D]], seed: str, first: int | None) -> Game[D, S, V]:
    """As `start`, with decks that are known to fit."""
    if first is None:
        first = rules.first_seat(seed)
    if first not in rules.seating.seats:
        raise Malformed(f"There is no seat {first} to go first.")
    return Game(rules, rules.set_up(decks, seed, first))
