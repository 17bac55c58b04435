from typing import Any

from django.core.exceptions import PermissionDenied

from engine.core import records
from engine.core.messages import TURN
from foundation.accounts.actors import Actor
from tournaments.events.models import Match
from tournaments.play.models import PlayedGame


def store_game(*, match: Match, number: int, record: records.Record[Any]) -> PlayedGame:
    winner = record.outcome.winner if record.outcome else None
    return match.games.create(
        number=number,
        winner=None if winner is None else match.entries[winner],
        turns=sum(event.kind == TURN for event in record.events),
        document=records.encode(record).decode(),
    )


def whole_record(*, game: PlayedGame, by: Actor) -> str:
    if not game.match.shows_both_lists_to(by):
        raise PermissionDenied("The record holds both deck lists, and the event has not published them.")
    return game.document
