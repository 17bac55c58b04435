from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied

from engine.core import records
from engine.core.messages import TURN
from foundation.accounts.actors import Actor
from tournaments.events.models import Match
from tournaments.play.models import PlayedGame


def store_games(*, match: Match, board: int, played: Sequence[records.Record[Any]]) -> list[PlayedGame]:
    """They replace those of a result that was cleared, under the same addresses."""
    match.games.filter(board=board, number__gt=len(played)).delete()
    return [
        match.games.update_or_create(board=board, number=number, defaults=_fields(match, record))[0]
        for number, record in enumerate(played, 1)
    ]


def _fields(match: Match, record: records.Record[Any]) -> dict[str, object]:
    winner = record.outcome.winner if record.outcome else None
    return {
        "winner": None if winner is None else match.entries[winner],
        "turns": sum(event.kind == TURN for event in record.events),
        "document": records.encode(record).decode(),
    }


def whole_record(*, game: PlayedGame, by: Actor) -> str:
    if not game.shows_its_record_to(by):
        raise PermissionDenied("The record holds the deck lists, and the event has not published them.")
    return game.document
