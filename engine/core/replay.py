"""Playing a record again."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec import Struct

from engine.core.errors import IllegalAction
from engine.core.game import AnyGame, AnyRules, start
from engine.core.messages import Action, Outcome
from engine.core.records import Record
from engine.core.refusals import hint


class FirstIllegal(Struct, frozen=True):
    index: int
    rule: str
    message: str
    prompt: str = ""
    legal: tuple[Action, ...] = ()  # what could have been done there, which tells what a hand holds


class Replay(Struct, frozen=True):
    outcome: Outcome | None  # None if the record is invalid or stops early
    first_illegal: FirstIllegal | None = None


def moments(rules: AnyRules, record: Record[Any]) -> Iterator[AnyGame]:
    """One and the same game, before the first action and after each. Raises IllegalAction."""
    game, reshuffles = start(rules, record.playable_decks(), record.seed, record.first), record.reshuffles()
    for taken in range(len(record.actions) + 1):
        if taken:
            game.apply(record.actions[taken - 1])
        if taken in reshuffles:
            rules.shuffle_unseen(game.state, reshuffles[taken])
        yield game


def game_after(rules: AnyRules, record: Record[Any], actions: int | None = None) -> AnyGame:
    """After so many actions, or all that there are. Raises IllegalAction."""
    return deque(islice(moments(rules, record), None if actions is None else actions + 1), maxlen=1).pop()


def replay(rules: AnyRules, record: Record[Any]) -> Replay:
    played = moments(rules, record)
    game = next(played)
    try:
        deque(played, maxlen=0)
    except IllegalAction as refusal:
        index, decision = len(game.state.actions), game.decision
        message = refusal.message + hint(decision, record.actions[index])
        asked = (decision.prompt, decision.options) if decision else ()
        return Replay(None, FirstIllegal(index, refusal.rule, message, *asked))
    return Replay(game.outcome)
