from collections.abc import Iterator
from typing import NamedTuple

Player = int | str


class Showing(NamedTuple):
    """One player's side of a result."""

    player: Player
    opponent: Player | None
    won: int
    lost: int
    drawn: int

    @property
    def is_bye(self) -> bool:
        return self.opponent is None and self.won > self.lost


class Result(NamedTuple):
    """Games won by each player. Without `b`, it is a bye or an assigned loss."""

    a: Player
    b: Player | None
    wins_a: int
    wins_b: int
    draws: int = 0
    double_loss: bool = False

    def showings(self) -> Iterator[Showing]:
        wins_a, wins_b = (0, 0) if self.double_loss else (self.wins_a, self.wins_b)
        yield Showing(self.a, self.b, wins_a, 2 if self.double_loss else wins_b, self.draws)
        if self.b is not None:
            yield Showing(self.b, self.a, wins_b, 2 if self.double_loss else wins_a, self.draws)
