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
    forfeited: bool

    @property
    def is_win(self) -> bool:
        return self.won > self.lost and not self.forfeited

    @property
    def is_loss(self) -> bool:
        return self.won < self.lost or self.forfeited

    @property
    def is_bye(self) -> bool:
        return self.opponent is None and self.is_win


class Result(NamedTuple):
    """Games won by each player. Without `b`, it is a bye or an assigned loss."""

    a: Player
    b: Player | None
    wins_a: int
    wins_b: int
    draws: int = 0
    double_loss: bool = False

    def showings(self) -> Iterator[Showing]:
        yield Showing(self.a, self.b, self.wins_a, self.wins_b, self.draws, self.double_loss)
        if self.b is not None:
            yield Showing(self.b, self.a, self.wins_b, self.wins_a, self.draws, self.double_loss)


class Score(NamedTuple):
    """Games won by each side, or seats where teams play seat against seat."""

    a: int
    b: int
    draws: int = 0
    double_loss: bool = False

    def __str__(self) -> str:
        return "double loss" if self.double_loss else "–".join(map(str, self[: 3 if self.draws else 2]))
