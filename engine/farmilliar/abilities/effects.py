"""What each effect does to the Farmilliars that it reaches."""

from engine.farmilliar import moves
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.interpreter import Instruction
from engine.farmilliar.abilities.queries import multiplier_of
from engine.farmilliar.abilities.targets import Targeted
from engine.farmilliar.figures import endurance_of, mark_of
from engine.farmilliar.state import FOR_GOOD, HAND, Context, Gifts, Piece, Table


class Damage(Targeted):
    __slots__ = ("amount", "per")

    def __init__(self, effect: t.Damage, rest: Instruction | None) -> None:
        super().__init__(effect, rest)
        self.amount = effect.amount
        self.per = multiplier_of(effect.per)

    def affect(self, table: Table, pieces: list[Piece], context: Context) -> None:
        """All at the same moment."""
        blows = [
            (piece, self._amount_for(table, piece, context), endurance_of(table, piece)) for piece in pieces
        ]
        for piece, amount, endurance in blows:
            if amount:
                moves.damage(table, piece, amount, endurance)

    def _amount_for(self, table: Table, piece: Piece, context: Context) -> int:
        return self.amount if self.per is None else self.amount * self.per.count(table, context, piece)


class Heal(Targeted):
    __slots__ = ("amount",)

    def __init__(self, effect: t.Heal, rest: Instruction | None) -> None:
        super().__init__(effect, rest)
        self.amount = effect.amount

    def affect(self, table: Table, pieces: list[Piece], context: Context) -> None:
        for piece in pieces:
            if piece.damage:
                healed = min(self.amount or piece.damage, piece.damage)
                piece.damage -= healed
                table.log_of("heal", piece, amount=healed)


class _Gift:
    __slots__ = ("per", "trait")

    def __init__(self, trait: t.Trait) -> None:
        self.trait = trait
        self.per = multiplier_of(trait.per) if isinstance(trait, t.Boost) else None

    def counted_for(self, table: Table, piece: Piece, context: Context) -> t.Trait:
        """A gift is counted once, when it is given."""
        trait = self.trait
        if self.per is not None and isinstance(trait, t.Boost):
            return type(trait)(trait.amount * self.per.count(table, context, piece))
        return trait


class Give(Targeted):
    __slots__ = ("gifts", "until")

    def __init__(self, effect: t.Give, rest: Instruction | None) -> None:
        super().__init__(effect, rest)
        self.gifts = [_Gift(trait) for trait in effect.traits]
        self.until: str = effect.until

    def affect(self, table: Table, pieces: list[Piece], context: Context) -> None:
        last_turn = self._last_turn(table, context)
        traits = [[gift.counted_for(table, piece, context) for gift in self.gifts] for piece in pieces]
        for index, piece in enumerate(pieces):
            given = piece.given
            for trait in traits[index]:
                given = _for_good(given, trait) if last_turn == FOR_GOOD else (*given, (trait, last_turn))
                _log_gift(table, piece, trait)
            moves.set_gifts(table, piece, given)
            table.stop_if_runaway(given)

    def _last_turn(self, table: Table, context: Context) -> int:
        if self.until == "leaves-play":
            return FOR_GOOD
        return table.turn.number + (self.until == "your-next-turn" and table.turn.seat == context.seat)


def _log_gift(table: Table, piece: Piece, trait: t.Trait) -> None:
    if isinstance(trait, t.Strength):
        table.log_of("figure", piece, "strength", trait.amount)
    elif isinstance(trait, t.Endurance):
        table.log_of("figure", piece, "endurance", trait.amount)
    elif isinstance(trait, t.Keyword):
        table.log_of("keyword", piece, trait.name.capitalize())
    else:
        table.log_of(mark_of(trait), piece)


def _for_good(given: Gifts, trait: t.Trait) -> Gifts:
    """With one more. Those that never wear off are added up, so that they do not pile up."""
    kept: list[tuple[t.Trait, int]] = []
    for old, last_turn in given:
        if last_turn == FOR_GOOD and isinstance(trait, t.Boost) and isinstance(old, type(trait)):
            trait = type(trait)(old.amount + trait.amount)
        elif last_turn != FOR_GOOD or old != trait:
            kept.append((old, last_turn))
    return (*kept, (trait, FOR_GOOD))


class Destroy(Targeted):
    __slots__ = ()

    def affect(self, table: Table, pieces: list[Piece], context: Context) -> None:
        moves.bury(table, pieces, "destroy")


class Sacrifice(Targeted):
    __slots__ = ()

    def affect(self, table: Table, pieces: list[Piece], context: Context) -> None:
        moves.bury(table, pieces, "sacrifice")


class SendHome(Targeted):
    __slots__ = ()

    def affect(self, table: Table, pieces: list[Piece], context: Context) -> None:
        for piece in pieces:
            table.log_of("send-home", piece)
            moves.leave_play(table, piece, HAND)


class AttackAgain(Targeted):
    __slots__ = ()

    def affect(self, table: Table, pieces: list[Piece], context: Context) -> None:
        for piece in pieces:
            if piece.attacked:
                piece.attacked = False
                table.log_of("attack-again", piece)


class Strip(Targeted):
    __slots__ = ("kind",)

    def __init__(self, effect: t.Strip, rest: Instruction | None) -> None:
        super().__init__(effect, rest)
        self.kind: str = effect.kind

    def affect(self, table: Table, pieces: list[Piece], context: Context) -> None:
        for piece in pieces:
            for card in piece.borne:
                if card.kind == self.kind:
                    moves.strip(table, card, piece)


class Pick(Targeted):
    __slots__ = ()

    def affect(self, table: Table, pieces: list[Piece], context: Context) -> None:
        for piece in pieces:
            table.log_of("pick", piece)
