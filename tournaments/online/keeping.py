"""A game's record and its seed: how they are kept, and when they are given up."""

from typing import Any

import msgspec

from engine.core.records import Record, Rewind
from foundation.accounts.actors import Actor
from tournaments.events.models import Event, new_seed
from tournaments.online.models import OnlineGame, Table
from tournaments.play.models import PlayedGame
from tournaments.play.services import store_game


def keep_record(table: Table, game: OnlineGame, record: Record[Any]) -> None:
    """It is sealed until the match is over: it holds both lists, and more games may follow."""
    place = {"match": table.match, "board": table.board, "number": game.number}
    stored = game.stored or PlayedGame(origin=PlayedGame.Origin.ONLINE, **place)
    stored.is_sealed, stored.challenge = True, "" if table.match else table.code
    game.stored, game.is_checked = store_game(stored, record, table.seated), True
    game.save(update_fields=["stored", "is_checked"])


def seal(table: Table, is_sealed: bool) -> None:
    games = table.games.all() if is_sealed else table.games.filter(is_checked=True)
    PlayedGame.objects.filter(pk__in=games.exclude(stored=None).values("stored")).update(is_sealed=is_sealed)


def shows_its_seed(game: OnlineGame, reader: Actor) -> bool:
    """One that was stopped waits for the event's end: until then, clearing a result lets it go on."""
    if game.is_checked and game.stored:
        return not game.stored.is_sealed and game.stored.shows_its_record_to(reader)
    table = game.table
    if not game.setup or table.stage not in (Table.State.OVER, Table.Halt.CLOSED):
        return False
    if table.match is None:
        return table.chair_of(reader) is not None
    is_for_good = table.match.event.state == Event.State.FINISHED
    return is_for_good and all(each.seat and each.seat.shows_its_list_to(reader) for each in table.seated)


def take_back_secrets(table: Table, *, but: int = 0) -> None:
    """Of a match that goes on after all. If its event had ended, the seeds of its stopped games are known.

    So they are reshuffled, `but` for the game of that number, which a rewind has just dealt afresh.
    """
    seal(table, True)
    event = table.match and table.match.event
    if event and (event.is_mending or event.state == Event.State.FINISHED):
        for game in table.games.begun().filter(result="").exclude(number=but):
            game.rewinds.append(msgspec.to_builtins(Rewind(game.length, new_seed())))
            game.save(update_fields=["rewinds"])
        table.version += 1
