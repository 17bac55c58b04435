"""What pairing needs to know of the players, each of whom it calls by their place in the standings."""

from collections.abc import Mapping, Sequence
from typing import Final

from tournaments.swiss.results import Player
from tournaments.swiss.standings import Standing

CLUB_MATES: Final = 1
REMATCH: Final = 3  # more than club mates at both of the tables that a swap changes


class Field:
    def __init__(self, table: Sequence[Standing], clubs: Mapping[Player, str]) -> None:
        places = {row.player: place for place, row in enumerate(table)}
        self.scores = [row.score for row in table]
        self.clubs = [clubs.get(row.player, "") for row in table]
        self.met = [{places[each] for each in row.card.opponents if each in places} for row in table]

    def have_met(self, one: int, other: int) -> bool:
        return other in self.met[one]

    def are_club_mates(self, one: int, other: int) -> bool:
        return self.clubs[one] == self.clubs[other] != ""

    def clash(self, one: int, other: int) -> int:
        """What speaks against a pair, scores aside."""
        return REMATCH * self.have_met(one, other) + CLUB_MATES * self.are_club_mates(one, other)
