"""Through whose eyes a stored game may be watched."""

from typing import Final, NamedTuple

from django.core.exceptions import PermissionDenied
from msgspec import structs

from engine.core.game import AnyGame
from engine.core.messages import Action, Event
from foundation.accounts.actors import Actor
from tournaments.play.models import PlayedGame


class Perspective(NamedTuple):
    key: str
    label: str
    seat: int | None = None
    sees_all: bool = False
    is_alone: bool = False  # without what an open partner shows

    def view(self, game: AnyGame) -> object:
        return game.rules.open_view(game.state) if self.sees_all else game.view(self.seat)

    def seen(self, event: Event) -> Event:
        if self.sees_all:
            return event
        return (structs.replace(event, witness=None) if self.is_alone else event).seen_by(self.seat)

    def knows(self, action: Action) -> bool:
        return self.sees_all or action.seat == self.seat


SPECTATOR: Final = Perspective("spectator", "A spectator")
EVERYTHING: Final = Perspective("all", "Every hand", sees_all=True)


def perspectives_on(game: PlayedGame, reader: Actor) -> list[Perspective]:
    """The reader's own seat first, or else the one that shows most."""
    sees_all = game.shows_its_record_to(reader)
    # Partners whom bots stood in for never showed each other a card, and their lists are their own.
    is_alone = game.origin == game.Origin.SIMULATED and not sees_all
    seats = [Perspective(str(each.number), each.name, each.number, is_alone=is_alone) for each in game.seated]
    own = [seat for seat, each in zip(seats, game.seated, strict=True) if each.belongs_to(reader)]
    others = [EVERYTHING, *(seat for seat in seats if seat not in own)] if sees_all else []
    return [*own, *others, SPECTATOR]


def perspective_on(game: PlayedGame, reader: Actor, key: str = "") -> Perspective:
    for each in perspectives_on(game, reader):
        if key in ("", each.key):
            return each
    raise PermissionDenied("You may not see the game from there.")
