"""Single- and double-elimination brackets. A bracket is a layout; who stands where follows from results."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Final, Literal, NamedTuple

from tournaments.swiss.results import Player

Side = Literal["upper", "lower", "final"]
Winners = Mapping[tuple[str, Player, Player], Player]
_REPLAY: Final = "F2"


class Feed(NamedTuple):
    kind: Literal["seed", "winner", "loser"]
    of: int  # a seed, from 0, or an earlier node's place in the layout


class Node(NamedTuple):
    key: str
    side: Side
    column: int  # from 1, within its side
    wave: int  # the nodes of one wave are played at the same time
    a: Feed
    b: Feed


class Gap(Enum):
    NOBODY = "nobody"  # the other side goes through
    UNKNOWN = "unknown"  # an earlier match is undecided


class Bout(NamedTuple):
    node: Node
    a: Player | Gap
    b: Player | Gap
    winner: Player | Gap
    loser: Player | Gap

    @property
    def players(self) -> tuple[Player, Player] | None:
        """Both, once there is a match to play."""
        return None if isinstance(self.a, Gap) or isinstance(self.b, Gap) else (self.a, self.b)


def seed_order(size: int) -> list[int]:
    """Top to bottom, so that the best two can meet only in the final."""
    order = [0]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


class _Layout:
    def __init__(self) -> None:
        self.nodes: list[Node] = []

    def column(self, side: Side, feeds: Sequence[Feed]) -> tuple[list[Feed], list[Feed]]:
        """Pair the feeds off in order. Gives the winners, and the losers."""
        number = 1 + max((node.column for node in self.nodes if node.side == side), default=0)
        wave = 1 + max((self.nodes[feed.of].wave for feed in feeds if feed.kind != "seed"), default=0)
        first = len(self.nodes)
        for row, (a, b) in enumerate(zip(feeds[::2], feeds[1::2], strict=True), 1):
            key = f"F{number}" if side == "final" else f"{side[0].upper()}{number}-{row}"
            self.nodes.append(Node(key, side, number, wave, a, b))
        places = range(first, len(self.nodes))
        return [Feed("winner", at) for at in places], [Feed("loser", at) for at in places]


def layout(players: int, *, lives: int) -> list[Node]:
    """Each node comes after those that feed it. Where the field does not fill it, the best seeds get byes."""
    built = _Layout()
    upper, lower = built.column("upper", [Feed("seed", seed) for seed in seed_order(players)])
    crosses = True
    while len(upper) > 1:
        upper, fallen = built.column("upper", upper)
        if lives == 2:
            lower, _ = built.column("lower", lower)
            # Those who fall cross to the far half and back by turns, which puts rematches off.
            fallen, crosses = fallen[::-1] if crosses else fallen, not crosses
            lower, _ = built.column(
                "lower", [feed for two in zip(fallen, lower, strict=True) for feed in two]
            )
    if lives == 2:
        winner, loser = built.column("final", upper + lower)
        built.column("final", loser + winner)
    return built.nodes


def resolve(nodes: Iterable[Node], seeds: Sequence[Player], winners: Winners) -> list[Bout]:
    """`winners` is by node and both players, so a result counts only while those two still meet there."""
    bouts: list[Bout] = []

    def fed(feed: Feed) -> Player | Gap:
        if feed.kind == "seed":
            return seeds[feed.of] if feed.of < len(seeds) else Gap.NOBODY
        return bouts[feed.of].winner if feed.kind == "winner" else bouts[feed.of].loser

    for node in nodes:
        a, b = fed(node.a), fed(node.b)
        if node.key == _REPLAY and b is not Gap.UNKNOWN and b == bouts[-1].a:
            a = Gap.NOBODY  # the unbeaten player won the final, so it is not played again
        if Gap.NOBODY in (a, b):
            bouts.append(Bout(node, a, b, b if a is Gap.NOBODY else a, Gap.NOBODY))
        elif isinstance(a, Gap) or isinstance(b, Gap) or (node.key, a, b) not in winners:
            bouts.append(Bout(node, a, b, Gap.UNKNOWN, Gap.UNKNOWN))
        else:
            winner = winners[node.key, a, b]
            bouts.append(Bout(node, a, b, winner, b if winner == a else a))
    return bouts


def finishing_order(
    seeds: Sequence[Player], decided: Iterable[tuple[int, Player, Player]], *, lives: int
) -> list[Player]:
    """From (round, winner, loser): whoever lasted longer, then won a match for places, then by seed."""
    losses: Counter[Player] = Counter()
    consolations: Counter[Player] = Counter()
    out_in: dict[Player, int] = {}
    for number, winner, loser in sorted(decided, key=lambda each: each[0]):
        consolations[winner] += winner in out_in
        losses[loser] += 1
        if losses[loser] == lives:
            out_in[loser] = number
    return sorted(seeds, key=lambda player: (player in out_in, -out_in.get(player, 0), -consolations[player]))
