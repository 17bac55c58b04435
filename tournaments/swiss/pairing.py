"""Swiss pairing.

In order of priority: everybody is paired; the fewest rematches; the bye goes to the lowest-placed of those
with the fewest byes; the least sum of squared score differences; club mates are kept apart. The seed decides
what is left.
"""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from engine.core.randomness import Stream
from tournaments.swiss.field import Field
from tournaments.swiss.matching import Pair, cheapest_pairs
from tournaments.swiss.results import Player
from tournaments.swiss.standings import Standing
from tournaments.swiss.walls import best_pairs


class Pairing(NamedTuple):
    a: Player  # the higher placed
    b: Player | None  # None for the bye
    is_rematch: bool = False


def pair(
    table: Sequence[Standing], *, seed: str, clubs: Mapping[Player, str] = MappingProxyType({})
) -> list[Pairing]:
    """`table` holds those who play this round, best first. So does the answer, with the bye last."""
    field, chance = Field(table, clubs), Stream(seed)

    def pair_all_but(bye: int | None) -> list[Pair]:
        return best_pairs(field, (place for place in range(len(table)) if place != bye), chance)

    claims = _claims_to_the_bye(table) if len(table) % 2 else []
    bye = claims[0] if claims else None
    pairs = pair_all_but(bye)
    if claims and any(field.have_met(*each) for each in pairs):
        bye = _bye_with_fewest_rematches(field, claims, chance)
        pairs = pair_all_but(bye)
    pairings = [Pairing(table[a].player, table[b].player, field.have_met(a, b)) for a, b in sorted(pairs)]
    return pairings if bye is None else [*pairings, Pairing(table[bye].player, None)]


def _claims_to_the_bye(table: Sequence[Standing]) -> list[int]:
    """Every place, with the strongest claim first."""
    byes = [sum(each.is_bye for each in row.card.showings) for row in table]
    return sorted(range(len(table)), key=lambda place: (byes[place], -place))


def _bye_with_fewest_rematches(field: Field, claims: list[int], chance: Stream) -> int:
    """A rematch is only forced where somebody has met half the field, so the field is small."""
    nobody = len(claims)
    ranks = {place: rank for rank, place in enumerate(claims)}

    def cost(one: int, other: int) -> int:
        return ranks[one] if other == nobody else len(claims) * field.have_met(one, other)

    return next(one for one, other in cheapest_pairs([*claims, nobody], cost, chance) if other == nobody)
