"""The courses that a game took: the one that stands, and those that a judge's rewinds cut off."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import structs

from engine.core.errors import EngineError
from engine.core.game import AnyGame, AnyRules
from engine.core.records import Record, Rewind
from engine.core.replay import moments


def before_each_rewind(record: Record[Any]) -> list[tuple[Rewind, Record[Any]]]:
    """The record as it stood when each was made, oldest first."""
    earlier = []
    while record.rewinds:
        *others, rewind = record.rewinds
        actions = record.actions[: rewind.to] + rewind.abandoned
        record = structs.replace(record, actions=actions, rewinds=tuple(others))
        earlier.append((rewind, record))
    return earlier[::-1]


def as_far_as_it_goes(rules: AnyRules, record: Record[Any]) -> Iterator[tuple[AnyGame, str]]:
    """Each moment that can be reached, with the prompt that its last action answered."""
    prompt = ""
    with suppress(EngineError):
        for game in moments(rules, record):
            yield game, prompt
            prompt = game.decision.prompt if game.decision else ""
