"""A ruling's position, checked against the engine and made to stand alone."""

import json
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any, Final, NamedTuple

import msgspec
from msgspec import structs

from decks.cards.models import Card
from decks.games.base import Game
from decks.rulings.contents import MAX_POSITION
from engine.core import positions
from engine.core.boards import UNKNOWN
from engine.core.decks import Definition
from engine.core.errors import BadPosition, EngineError, NotAutomated
from engine.core.game import AnyRules
from engine.core.positions import POSITION, AnyPosition, Library
from engine.core.walks import Walk, walk
from engine.rulesets import RULE_SETS
from foundation.errors import Refused
from foundation.files.text import is_text
from foundation.wording import printable

MAX_LOG_LINES: Final = 1000


class Run(NamedTuple):
    rules: AnyRules
    position: AnyPosition
    walk: Walk


def run(text: str, game: Game, library: Library | None = None) -> Run:
    """Raises Refused, with the place and the reason, if the engine cannot play it at all."""
    try:
        position = positions.decode(text, RULE_SETS)
        if position.rules not in game.rule_sets:
            raise BadPosition("rules", f"“{position.rules}” is no way to play {game.name}.")
        rules = RULE_SETS[position.rules]
        walked = walk(rules, position, library)
        require_modest_log(walked)
        return Run(rules, position, walked)
    except NotAutomated as error:
        places = (place for place, value in _strings(json.loads(text), "") if value in error.names)
        raise Refused(printable(f"{next(places, 'cards')}: {error}.")) from None
    except EngineError as error:
        raise Refused(printable(str(error))) from None


def require_modest_log(walked: Walk) -> None:
    """The engine stops a loop, but only after more lines than every visit to a page should draw."""
    for move, lines in enumerate(accumulate(len(frame.events) for frame in walked.frames), -1):
        if lines > MAX_LOG_LINES:
            reason = f"the log passes {MAX_LOG_LINES:,} lines, which is the most. Do abilities form a loop?"
            raise BadPosition("board" if move < 0 else f"actions[{move}]", reason)


def library_for(game: Game) -> Library:
    def definition(key: str) -> Definition | None:
        card = Card.objects.filter(game=game.slug, key=key).first() if is_text(key) else None
        return card.definition() if card else None

    return definition


def run_with_library(text: str, game: Game) -> Run:
    return run(text, game, library_for(game))


def proven(text: str, game: Game) -> str:
    """As it is stored, with the library's cards copied in: no later import can change what it shows."""
    rules, position, walked = run_with_library(text, game)
    if walked.disagreements:
        raise Refused(printable(" ".join(walked.disagreements[:5])))
    known = {UNKNOWN, *rules.starter_cards, *(card.key for card in position.cards)}
    borrowed = [card for key, card in walked.cards.items() if key not in known]
    stored = msgspec.json.encode(structs.replace(position, cards=(*position.cards, *borrowed))).decode()
    if len(stored) > MAX_POSITION:
        raise Refused(
            f"With its cards it has {len(stored):,} characters, spaces aside. The most is {MAX_POSITION:,}."
        )
    return stored


def as_stored(data: Mapping[str, Any]) -> str:
    """Of a position that ships, which the test suite has proven."""
    return msgspec.json.encode({"format": POSITION.format, "version": POSITION.version, **data}).decode()


def laid_out(stored: str) -> str:
    """For a person to read and edit, even if the engine no longer can."""
    try:
        return stored and positions.encode(positions.decode(stored, RULE_SETS))
    except EngineError:
        return msgspec.json.format(stored)


def _strings(value: object, place: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _strings(item, f"{place}.{key}".lstrip("."))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _strings(item, f"{place}[{index}]")
    elif isinstance(value, str):
        yield place, value
