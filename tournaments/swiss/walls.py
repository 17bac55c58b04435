"""The best pairing of an even field, found without matching everybody against everybody.

Line the players up by score, call the large score groups walls, and pretend that a wall's members clash with
nobody. That can only make pairing cheaper, so it gives a lower bound. In any best pairing of that kind:

1. Those who come to a wall from one side have all met each other. Any two who had not would do better to
   play each other, and leave their opponents to do the same. Let `reach` bound the size of such a circle.
2. So a wall of 2 * reach + 2 members holds a pair of its own.
3. So no pair spans a wall: each of the two would be closer to a member of that pair.

The line therefore falls into short slices, from `reach` inside one wall to `reach` inside the next, which are
matched exactly and apart. Swapping members of a wall then removes their real clashes and changes no score
difference. If none is left, the bound is met. A wall that keeps one is a wall no more, and all is done again.
A wall of over twice as many members as anybody has had opponents never keeps a rematch.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, cycle, groupby, islice
from typing import Final

from engine.core.randomness import Stream
from tournaments.swiss.field import CLUB_MATES, REMATCH, Field
from tournaments.swiss.matching import Pair, cheapest_pairs

# In a larger field, club mates whom no swap can part stay together: one big club would fell every wall.
EXACT_CLUBS_UP_TO: Final = 256


def best_pairs(field: Field, playing: Iterable[int], chance: Stream) -> list[Pair]:
    """The fewest rematches, then the least sum of squared score differences, then the fewest club mates."""
    line = list(playing)
    chance.shuffle(line)
    line.sort(key=field.scores.__getitem__)
    intolerable = CLUB_MATES if len(line) <= EXACT_CLUBS_UP_TO else REMATCH
    candidates = _score_groups(field, line)
    while True:
        walls, reach = _walls_among(candidates, field, line)
        walled = {line[at] for wall in walls for at in wall}
        seating = _Seating(field, _lower_bound(field, line, walls, reach, walled, chance))
        for wall in walls:
            seating.settle(line[wall.start : wall.stop])
        fallen = [wall for wall in walls if any(seating.clash(line[at]) >= intolerable for at in wall)]
        if not fallen:
            return seating.pairs()
        candidates = [wall for wall in walls if wall not in fallen]


def _score_groups(field: Field, line: Sequence[int]) -> list[range]:
    groups = (list(group) for _, group in groupby(range(len(line)), key=lambda at: field.scores[line[at]]))
    return [range(group[0], group[-1] + 1) for group in groups]


def _walls_among(groups: list[range], field: Field, line: Sequence[int]) -> tuple[list[range], int]:
    """The groups that are thick enough, and the reach of the players outside them."""
    reach = 1
    while True:
        walls = [group for group in groups if len(group) >= 2 * reach + 2]
        inside = {at for wall in walls for at in wall}
        needed = _colours(field, [player for at, player in enumerate(line) if at not in inside])
        if needed <= reach:
            return walls, reach
        reach += 1


def _colours(field: Field, players: Iterable[int]) -> int:
    """Those who have met get different colours, so no circle of them is larger than this."""
    colours: dict[int, int] = {}
    for player in players:
        taken = {colours.get(opponent) for opponent in field.met[player]}
        colours[player] = next(colour for colour in count() if colour not in taken)
    return len(set(colours.values()))


def _lower_bound(
    field: Field, line: Sequence[int], walls: list[range], reach: int, walled: set[int], chance: Stream
) -> Iterator[Pair]:
    start = 0
    for wall in walls:
        first, last = wall.start + reach, wall.stop - reach
        first, last = first - first % 2, last + last % 2  # slices hold whole pairs
        yield from _match_slice(field, line[start:first], walled, chance)
        yield from _neighbours(line[first:last])
        start = last
    yield from _match_slice(field, line[start:], walled, chance)


def _neighbours(line: Sequence[int]) -> list[Pair]:
    return list(zip(line[::2], line[1::2], strict=True))


def _match_slice(field: Field, line: Sequence[int], walled: set[int], chance: Stream) -> list[Pair]:
    neighbours = _neighbours(line)  # no pairing has closer scores
    if not any(field.clash(*pair) for pair in neighbours if walled.isdisjoint(pair)):
        return neighbours
    # Each priority weighs more than everything below it can add up to.
    gap_weight = len(line)
    rematch_weight = len(line) * gap_weight * ((field.scores[line[-1]] - field.scores[line[0]]) ** 2 + 1)

    def cost(one: int, other: int) -> int:
        gap = gap_weight * (field.scores[one] - field.scores[other]) ** 2
        if one in walled or other in walled:
            return gap
        return rematch_weight * field.have_met(one, other) + gap + field.are_club_mates(one, other)

    return cheapest_pairs(line, cost, chance)


class _Seating:
    def __init__(self, field: Field, pairs: Iterable[Pair]) -> None:
        self.field = field
        self.opponents: dict[int, int] = {}
        for pair in pairs:
            self._seat(*pair)

    def pairs(self) -> list[Pair]:
        return [(one, other) for one, other in self.opponents.items() if one < other]

    def clash(self, player: int) -> int:
        return self.field.clash(player, self.opponents[player])

    def settle(self, equals: Sequence[int]) -> None:
        """Swaps players on the same score, where that lessens their clashes and makes no rematch."""
        others = cycle(equals)  # each search goes on from the last, past those who were of no use to it
        crowded: set[tuple[str, int]] = set()  # searching in vain for each of a big club would be quadratic
        for player in equals:
            clash = self.clash(player)
            plight = self.field.clubs[player], self.field.scores[self.opponents[player]]
            if not clash or (clash == CLUB_MATES and plight in crowded):
                continue
            if not any(self._swap_if_better(player, other) for other in islice(others, len(equals))):
                crowded.add(plight)

    def _swap_if_better(self, one: int, other: int) -> bool:
        ones, others = self.opponents[one], self.opponents[other]
        after = self.field.clash(one, others) + self.field.clash(other, ones)
        if other == ones or after >= min(REMATCH, self.clash(one) + self.clash(other)):
            return False
        self._seat(one, others)
        self._seat(other, ones)
        return True

    def _seat(self, one: int, other: int) -> None:
        self.opponents[one], self.opponents[other] = other, one
