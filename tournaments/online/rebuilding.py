"""From a game's rows to the engine's game, and to its record. Everything here holds secrets."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from threading import Lock
from typing import Any, Final

import msgspec
from msgspec import structs

from engine.core import records
from engine.core.decks import Deck
from engine.core.game import AnyGame, AnyRules, start
from engine.core.messages import Action
from engine.core.records import Record, Rewind
from engine.core.replay import game_after
from engine.rulesets import RULE_SETS
from foundation.compiled import compiled
from tournaments.online.models import OnlineGame

_KEPT: Final = 100  # games, in each process
_latest: Final[dict[bytes, AnyGame]] = {}
_guard: Final = Lock()
_moves_of = compiled(lambda game: game.moves.values_list("version", "action"))


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def setup_of(rules: AnyRules, frozen_decks: Sequence[str], seed: str, first: int | None) -> str:
    decks = [msgspec.json.decode(text, type=Deck[rules.card_type]) for text in frozen_decks]  # type: ignore[name-defined]
    # A card may have been corrected between two players' sitting down, and a game can have only one of it.
    cards = {card.key: card for deck in decks for card, _ in deck.cards}
    decks = [structs.replace(d, cards=tuple((cards[card.key], n) for card, n in d.cards)) for d in decks]
    record = records.record_of(start(rules, decks, seed, first), decks, seed, first)
    return as_text(structs.replace(record, events=(), outcome=None))


@lru_cache(_KEPT)
def _read(setup: str) -> Record[Any]:
    return records.decode(setup, RULE_SETS)


def decks_of(game: OnlineGame) -> list[Deck[Any]]:
    return _read(game.setup).playable_decks()


def bare_record(game: OnlineGame, *, before: int | None = None) -> Record[Any]:
    """Without events or an outcome. `before` is a version, for a reader who holds no lock."""
    made = (action for version, action in _moves_of(game) if before is None or version < before)
    actions = f"[{','.join(made)}]"
    return structs.replace(
        _read(game.setup),
        actions=msgspec.json.decode(actions, type=tuple[Action, ...]),
        rewinds=msgspec.convert(game.rewinds, tuple[Rewind, ...]),
    )


def replayed(record: Record[Any]) -> Record[Any]:
    """With the events and the outcome that its actions give, trusting no cache. Raises EngineError."""
    game = game_after(RULE_SETS[record.rules], record)
    return structs.replace(record, events=tuple(game.state.events), outcome=game.outcome)


def rebuilt(record: Record[Any]) -> AnyGame:
    """The caller's own copy. Raises EngineError.

    A remembered game serves only if the record begins with its actions, so a transaction that was rolled
    back, or another process's rewind, can make this slower but never wrong.
    """
    actions = list(record.actions)
    reshuffles = [each for each in record.reshuffles().items() if each[0] <= len(actions)]
    # A seed is drawn before the decks are known, so it does not name a game by itself.
    origin = (record.rules, record.seed, record.first, record.cards, record.decks, reshuffles)
    key = sha256(msgspec.json.encode(origin)).digest()
    known = _latest.get(key)
    if known and known.state.actions == actions[: len(known.state.actions)]:
        game = known.clone()
        for action in actions[len(known.state.actions) :]:
            game.apply(action)
    else:
        game = game_after(RULE_SETS[record.rules], record)
    with _guard:
        _latest.pop(key, None)
        _latest[key] = game.clone()
        if len(_latest) > _KEPT:
            del _latest[next(iter(_latest))]
    return game


def forget() -> None:
    """As a restart does."""
    with _guard:
        _latest.clear()
    _read.cache_clear()
