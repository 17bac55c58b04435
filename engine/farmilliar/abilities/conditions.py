"""Whether what an ability asks about the table is so."""

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.queries import SIDES, tally_of
from engine.farmilliar.state import Context, Table


class Condition:
    __slots__ = ()

    def holds(self, table: Table, context: Context) -> bool:
        raise NotImplementedError


class _Count(Condition):
    __slots__ = ("least", "most", "tally")

    def __init__(self, of: t.Countable, *, least: int = 0, most: int | None = None) -> None:
        self.tally = tally_of(of)
        self.least = least
        self.most = most

    def holds(self, table: Table, context: Context) -> bool:
        count = self.tally.count(table, context)
        return count >= self.least and (self.most is None or count <= self.most)


class _Behind(Condition):
    __slots__ = ()

    def holds(self, table: Table, context: Context) -> bool:
        return len(table.players[context.seat].tokens) < len(table.players[1 - context.seat].tokens)


class _Outnumbered(Condition):
    __slots__ = ()

    def holds(self, table: Table, context: Context) -> bool:
        return len(table.players[context.seat].field) < len(table.players[1 - context.seat].field)


class _TurnOf(Condition):
    __slots__ = ("side",)

    def __init__(self, player: t.Player) -> None:
        self.side = SIDES[player]

    def holds(self, table: Table, context: Context) -> bool:
        return table.turn.seat == context.seat ^ self.side


class _Is(Condition):
    __slots__ = ("state",)

    def __init__(self, state: str) -> None:
        self.state = state

    def holds(self, table: Table, context: Context) -> bool:
        piece = table.pieces.get(context.home)
        if piece is None:
            return False
        if self.state == "damaged":
            return piece.damage > 0
        if self.state == "attacking":
            return piece.serial == table.attacker
        if self.state == "defending":
            return piece.serial == table.target
        return piece.number_borne(self.state) > 0


def condition_of(tree: t.Condition) -> Condition:
    match tree:
        case t.AtLeast():
            return _Count(tree.of, least=tree.count)
        case t.AtMost():
            return _Count(tree.of, most=tree.count)
        case t.NoneOf():
            return _Count(tree.of, most=0)
        case t.Behind():
            return _Behind()
        case t.Outnumbered():
            return _Outnumbered()
        case t.TurnOf():
            return _TurnOf(tree.player)
    return _Is(tree.state)
