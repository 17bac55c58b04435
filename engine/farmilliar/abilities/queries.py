"""What an ability's words point to: Farmilliars in play, cards of a pile, and how many there are."""

from typing import Final

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.kits import EITHER, OPPOSING, OWN
from engine.farmilliar.faces import as_typed
from engine.farmilliar.figures import is_warded, strength_of
from engine.farmilliar.state import Card, Context, Piece, Table

SIDES: Final = {"you": OWN, "opponent": OPPOSING, "each": EITHER}


class Selector:
    __slots__ = ()

    def select(self, table: Table, context: Context) -> list[Piece]:
        """Oldest first. For a choice, the candidates."""
        raise NotImplementedError


def _if_in_play(table: Table, serial: int) -> list[Piece]:
    piece = table.pieces.get(serial)
    return [] if piece is None else [piece]


class _Home(Selector):
    __slots__ = ()

    def select(self, table: Table, context: Context) -> list[Piece]:
        return _if_in_play(table, context.home)


class _Foe(Selector):
    __slots__ = ()

    def select(self, table: Table, context: Context) -> list[Piece]:
        return _if_in_play(table, context.foe)


class _It(Selector):
    __slots__ = ()

    def select(self, table: Table, context: Context) -> list[Piece]:
        return _if_in_play(table, context.it)


class Group(Selector):
    __slots__ = ("bearing", "by_strength", "damaged", "is_narrowed", "name", "other", "side")

    def __init__(self, each: t.Each) -> None:
        self.side = SIDES[each.whose]
        self.is_narrowed = each != t.Each(each.whose)
        self.name = None if each.name is None else as_typed(each.name)
        self.other = each.other
        self.damaged = each.damaged
        self.bearing: str | None = each.bearing
        self.by_strength = None if each.min_strength is None and each.max_strength is None else each

    def select(self, table: Table, context: Context) -> list[Piece]:
        if self.side == EITHER:
            pieces = list(table.pieces.values())
        else:
            pieces = table.players[context.seat ^ self.side].field
        if self.is_narrowed:
            return [piece for piece in pieces if self._fits(table, context, piece)]
        return pieces.copy()

    def includes(self, table: Table, context: Context, piece: Piece) -> bool:
        if self.side != EITHER and piece.seat != context.seat ^ self.side:
            return False
        return not self.is_narrowed or self._fits(table, context, piece)

    def _fits(self, table: Table, context: Context, piece: Piece) -> bool:
        return (
            (self.name is None or piece.card.kit.name == self.name)
            and not (self.other and piece.serial == context.home)
            and (not self.damaged or piece.damage > 0)
            and (self.bearing is None or piece.number_borne(self.bearing) > 0)
            and (self.by_strength is None or self.by_strength.allows(strength_of(table, piece)))
        )


class Choice(Selector):
    __slots__ = ("among", "count", "manner")

    def __init__(self, choose: t.Choose) -> None:
        self.among = Group(choose.among)
        self.count = choose.count
        self.manner: str | None = choose.manner

    def select(self, table: Table, context: Context) -> list[Piece]:
        pieces = self.among.select(table, context)
        if not pieces or self.manner in ("random", "theirs"):
            return pieces
        if self.manner in ("strongest", "weakest"):
            strengths = [strength_of(table, piece) for piece in pieces]
            extreme = max(strengths) if self.manner == "strongest" else min(strengths)
            pieces = [piece for piece in pieces if strength_of(table, piece) == extreme]
        return [piece for piece in pieces if not is_warded(table, piece, context.seat)]


def selector_of(tree: t.Selector) -> Selector:
    match tree:
        case t.Each():
            return Group(tree)
        case t.Choose():
            return Choice(tree)
        case t.Foe():
            return _Foe()
        case t.It():
            return _It()
    return _Home()


class Sieve:
    """Lets through the cards of a kind, of a name, or all."""

    __slots__ = ("kind", "name")

    def __init__(self, kind: str | None = None, name: str | None = None) -> None:
        self.kind = kind
        self.name = None if name is None else as_typed(name)

    def sift(self, cards: list[Card]) -> list[Card]:
        if self.kind is not None:
            cards = [card for card in cards if card.kind == self.kind]
        if self.name is not None:
            cards = [card for card in cards if card.kit.name == self.name]
        return cards


class Tally:
    __slots__ = ()

    def count(self, table: Table, context: Context, affected: Piece | None = None) -> int:
        raise NotImplementedError


class _InPlay(Tally):
    __slots__ = ("group",)

    def __init__(self, each: t.Each) -> None:
        self.group = Group(each)

    def count(self, table: Table, context: Context, affected: Piece | None = None) -> int:
        return len(self.group.select(table, context))


class _Buried(Tally):
    __slots__ = ("sieve",)

    def __init__(self, cards: t.Graveyard) -> None:
        self.sieve = Sieve(cards.kind, cards.name)

    def count(self, table: Table, context: Context, affected: Piece | None = None) -> int:
        return len(self.sieve.sift(table.players[context.seat].graveyard))


class _Held(Tally):
    __slots__ = ("pile", "side")

    def __init__(self, held: t.Held) -> None:
        self.side = SIDES[held.player]
        self.pile: str = held.pile

    def count(self, table: Table, context: Context, affected: Piece | None = None) -> int:
        pile = table.players[context.seat ^ self.side].piles[self.pile]
        return len(pile) - pile.count(context.card)


class _Borne(Tally):
    __slots__ = ("kind",)

    def __init__(self, borne: t.Borne) -> None:
        self.kind: str = borne.kind

    def count(self, table: Table, context: Context, affected: Piece | None = None) -> int:
        assert affected is not None
        return affected.number_borne(self.kind)


def tally_of(tree: t.Tally) -> Tally:
    match tree:
        case t.Each():
            return _InPlay(tree)
        case t.Graveyard():
            return _Buried(tree)
        case t.Held():
            return _Held(tree)
    return _Borne(tree)


def multiplier_of(per: t.Tally | None) -> Tally | None:
    return None if per is None else tally_of(per)
