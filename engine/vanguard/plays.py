"""The actions that name a card. Offering one that already exists is much cheaper than making it."""

from functools import lru_cache
from typing import Final

from engine.core.boards import UNKNOWN
from engine.core.messages import PASS, Action, Decision
from engine.vanguard.modes import OPEN_TAG
from engine.vanguard.zones import BACK_ROW, CIRCLES, COLUMN_MOVES, FRONT_ROW, PILES, REAR_CIRCLES

PASSES: Final = [Action(seat, PASS) for seat in OPEN_TAG.seatings[0].seats]
_PLACES: Final[list[str]] = [*PILES, *CIRCLES]


class Plays:
    """Of one seat, with the copies of one card. Each dict is by where the copy is."""

    __slots__ = ("attacks", "boosts", "calls", "choices", "guard", "moves", "put_back", "ride")

    def __init__(self, seat: int, key: str) -> None:
        self.put_back = Action(seat, "return", key)
        self.ride = Action(seat, "ride", key)
        self.guard = Action(seat, "guard", key)
        self.calls = [Action(seat, "call", key, to=circle) for circle in REAR_CIRCLES if key != UNKNOWN]
        self.moves = {at: Action(seat, "move", key, at, to) for at, to in COLUMN_MOVES.items()}
        self.attacks = {at: [Action(seat, "attack", key, at, to) for to in FRONT_ROW] for at in FRONT_ROW}
        self.boosts = {
            at: Decision(seat, "boost", (Action(seat, "boost", key, at), PASSES[seat])) for at in BACK_ROW
        }
        self.choices = {at: Action(seat, "choose", key, at) for at in _PLACES}


@lru_cache(maxsize=512)
def plays_of(seat: int, key: str) -> Plays:
    return Plays(seat, key)
