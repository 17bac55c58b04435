"""Who sits where: seats, the two sides that they form, and whose turn is next."""

from typing import Final


class Seating:
    __slots__ = ("facing", "following", "seats", "side_of", "teams")

    def __init__(self, *, teams: tuple[tuple[int, ...], tuple[int, ...]], following: tuple[int, ...]) -> None:
        """Teams are listed so that their members face each other in order."""
        self.teams = teams
        self.following = following
        self.seats = tuple(range(len(following)))
        self.side_of = tuple(0 if seat in teams[0] else 1 for seat in self.seats)
        opposite = dict(zip(teams[0] + teams[1], teams[1] + teams[0], strict=True))
        self.facing = tuple(opposite[seat] for seat in self.seats)

    def team_of(self, seat: int) -> tuple[int, ...]:
        return self.teams[self.side_of[seat]]

    def in_turn_order(self, first: int) -> list[int]:
        order = [first]
        while len(order) < len(self.seats):
            order.append(self.following[order[-1]])
        return order


ONE_ON_ONE: Final = Seating(teams=((0,), (1,)), following=(1, 0))
