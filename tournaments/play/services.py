from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied

from engine.core import records
from engine.core.messages import TURN
from foundation.accounts.actors import Actor
from tournaments.play.models import GamePlayer, Occupant, PlayedGame


def store_game(game: PlayedGame, record: records.Record[Any], players: Sequence[Occupant]) -> PlayedGame:
    """Give a new game its record, or an old one another under the same address."""
    game.winning_side = record.outcome.winner if record.outcome else None
    game.turns = sum(event.kind == TURN for event in record.events)
    game.document = records.encode(record).decode()
    game.save()
    game.players.all().delete()
    fields = [field.attname for field in Occupant._meta.fields]
    GamePlayer.objects.bulk_create(
        GamePlayer(game=game, **{name: getattr(each, name) for name in fields}) for each in players
    )
    return game


def whole_record(*, game: PlayedGame, by: Actor) -> str:
    if not game.shows_its_record_to(by):
        raise PermissionDenied("The record holds the deck lists, and they are not published.")
    return game.document
