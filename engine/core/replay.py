"""Checking a record by playing it again."""

from typing import Any

from msgspec import Struct

from engine.core.errors import IllegalAction
from engine.core.game import AnyRules, start
from engine.core.messages import Outcome
from engine.core.records import Record
from engine.core.refusals import hint


class FirstIllegal(Struct, frozen=True):
    index: int
    rule: str
    message: str


class Replay(Struct, frozen=True):
    outcome: Outcome | None  # None if the record is invalid or stops early
    first_illegal: FirstIllegal | None = None


def replay(rules: AnyRules, record: Record[Any]) -> Replay:
    game = start(rules, record.playable_decks(), record.seed, record.first)
    for index, action in enumerate(record.actions):
        try:
            game.apply(action)
        except IllegalAction as refusal:
            message = refusal.message + hint(game.decision, action)
            return Replay(None, FirstIllegal(index, refusal.rule, message))
    return Replay(game.outcome)
