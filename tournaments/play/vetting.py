"""Reading a record that anybody may have written. What passes here is cheap to play again and to show."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, Final

import msgspec
from msgspec import structs

from engine.core import records
from engine.core.errors import IllegalAction, Malformed, NotAutomated
from engine.core.game import MAX_ACTIONS, AnyGame
from engine.core.records import Record
from engine.core.replay import moments
from engine.rulesets import RULE_SETS
from foundation.errors import Unreadable
from foundation.files.text import Source, decode
from tournaments.play.timelines import before_each_rewind

MAX_CARDS: Final = 1_200
MAX_CARD_BYTES: Final = 20_000
MAX_TEXT: Final = 200
MAX_REWINDS: Final = 50
MAX_LOG_CHARACTERS: Final = 1_000_000
MAX_SECONDS: Final = 2.0
# The file brings its own ability trees, which may be well-formed and still make no sense.
_NONSENSE: Final = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


def vetted(source: Source) -> tuple[Record[Any], Record[Any]]:
    """The record as it was written, and the same with the log and outcome that its actions lead to."""
    try:
        record = records.decode(decode(source), RULE_SETS)
        if fault := next(chain(_past_a_limit(record), _with_a_nul(record)), None):
            raise Malformed(fault)
        return record, _as_played(record)
    except Malformed as error:
        raise Unreadable(source.name, str(error)) from None


def _past_a_limit(record: Record[Any]) -> Iterator[str]:
    abandoned = [action for rewind in record.rewinds for action in rewind.abandoned]
    for place, count, most in (
        ("actions", len(record.actions) + len(abandoned), MAX_ACTIONS),
        ("cards", len(record.cards), MAX_CARDS),
        ("rewinds", len(record.rewinds), MAX_REWINDS),
    ):
        if count > most:
            yield f"{place}: there are {count:,}, and the limit is {most:,}."
    for index, card in enumerate(record.cards):
        if len(msgspec.json.encode(card)) > MAX_CARD_BYTES:
            yield f"cards[{index}]: it is larger than the limit of {MAX_CARD_BYTES:,} bytes."
    for place, text in _texts(record):
        if len(text) > MAX_TEXT:
            yield f"{place}: it is longer than the limit of {MAX_TEXT} characters."
    taken = len(record.actions)
    for index, rewind in reversed(list(enumerate(record.rewinds))):
        if rewind.to > taken:
            yield f"rewinds[{index}].to: the game has only {taken} actions there."
        taken = rewind.to + len(rewind.abandoned)


def _with_a_nul(record: Record[Any]) -> Iterator[str]:
    """JSON can spell one, and PostgreSQL could not store a finding that quotes it."""
    for name, value in structs.asdict(record).items():
        if _holds_a_nul(value):
            items = enumerate(value) if isinstance(value, tuple) else ()
            place = next((f"{name}[{index}]" for index, item in items if _holds_a_nul(item)), name)
            yield f"{place}: it holds a NUL character, which is no text."


def _holds_a_nul(value: object) -> bool:
    return rb"\u0000" in msgspec.json.encode(value).replace(rb"\\", b"")


def _texts(record: Record[Any]) -> Iterator[tuple[str, str]]:
    """Those that a page repeats."""
    yield "seed", record.seed
    for index, rewind in enumerate(record.rewinds):
        yield f"rewinds[{index}].seed", rewind.seed
    for index, deck in enumerate(record.decks):
        yield f"decks[{index}].name", deck.name
    for index, card in enumerate(record.cards):
        yield f"cards[{index}].key", card.key
        yield f"cards[{index}].name", card.name
    for index, action in enumerate(record.actions):
        yield (
            f"actions[{index}]",
            max(action.do, action.card or "", action.at or "", action.to or "", key=len),
        )


class _Rehearsal:
    """Plays all that a reader's page will, within one allowance of time and words."""

    def __init__(self) -> None:
        self._deadline, self._characters = time.thread_time() + MAX_SECONDS, 0

    def play(self, record: Record[Any], place: str) -> AnyGame | None:
        """The game as far as it is legal, if it can begin."""
        rules, cards, names = RULE_SETS[record.rules], record.cards_by_key(), [""] * len(record.decks)
        game, told = None, 0
        try:
            with suppress(IllegalAction, NotAutomated):
                for game in moments(rules, record):
                    for event in game.state.events[told:]:
                        self._spend(len(str(rules.narrate(event, cards, names))))
                    told = len(game.state.events)
                    self._spend(0)
        except _NONSENSE:
            place = f"{place}[{max(len(game.state.actions) - 1, 0)}]" if game else "decks"
            raise Malformed(f"{place}: the engine cannot play the cards as the record writes them.") from None
        return game

    def _spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MAX_LOG_CHARACTERS:
            raise Malformed(f"its log passes the limit of {MAX_LOG_CHARACTERS:,} characters.")
        if time.thread_time() > self._deadline:
            raise Malformed(f"it takes longer to play again than the limit of {MAX_SECONDS:g} s.")


def _as_played(record: Record[Any]) -> Record[Any]:
    rehearsal = _Rehearsal()
    game = rehearsal.play(record, "actions")
    for index, (_, before) in enumerate(before_each_rewind(record)):
        rehearsal.play(before, f"before rewinds[{index}], actions")
    if game is None:
        return structs.replace(record, events=(), outcome=None)
    is_whole = len(game.state.actions) == len(record.actions)
    return structs.replace(
        record, events=tuple(game.state.events), outcome=game.outcome if is_whole else None
    )
