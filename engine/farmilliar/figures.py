"""What a Farmilliar is at this moment, with all that acts on it; and what an ability's words point to."""

from typing import Final

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.state import CONSTANT, Context, Piece, Table

CANNOT_ATTACK: Final = "cannot-attack"


class Figures:
    __slots__ = ("endurance", "marks", "strength")

    def __init__(self, strength: int, endurance: int, marks: tuple[str, ...]) -> None:
        self.strength = strength
        self.endurance = endurance  # what is left
        self.marks = marks  # its keywords, and CANNOT_ATTACK


def figures_of(table: Table, piece: Piece) -> Figures:
    face = piece.card.face
    figures = Figures(face.strength, face.endurance - piece.damage, ())
    for trait, _ in piece.given:
        _add(figures, trait, 1)
    for context in table.listeners.get(CONSTANT, ()):
        ability = context.ability
        assert isinstance(ability, t.Constant)
        if context.home != piece.serial and not isinstance(ability.target, t.Each):
            continue  # the usual case, settled without a call
        if is_meant(table, ability.target, piece, context) and holds(table, ability.condition, context):
            for trait in ability.traits:
                per = trait.per if isinstance(trait, t.Strength) else None
                _add(figures, trait, times(table, per, context, piece))
    figures.strength = max(figures.strength, 0)
    figures.endurance = max(figures.endurance, 0)
    return figures


def _add(figures: Figures, trait: t.Trait, multiple: int) -> None:
    if isinstance(trait, t.Strength):
        figures.strength += trait.amount * multiple
    elif isinstance(trait, t.Endurance):
        figures.endurance += trait.amount
    else:
        figures.marks += (trait.name if isinstance(trait, t.Keyword) else CANNOT_ATTACK,)


def is_meant(table: Table, who: t.This | t.Bearer | t.Each, piece: Piece, context: Context) -> bool:
    if not isinstance(who, t.Each):
        return piece.serial == context.home
    if (
        (who.whose != "each" and (piece.seat == context.seat) != (who.whose == "you"))
        or (who.name is not None and who.name != piece.card.face.name)
        or (who.other and piece.serial == context.home)
        or (who.damaged and not piece.damage)
        or (who.bearing is not None and not any(card.kind == who.bearing for card in piece.borne))
    ):
        return False
    if who.min_strength is None and who.max_strength is None:
        return True
    strength = figures_of(table, piece).strength
    return strength >= (who.min_strength or 0) and (who.max_strength is None or strength <= who.max_strength)


def select(table: Table, selector: t.Selector, context: Context) -> list[Piece]:
    """For a choice, the candidates."""
    if isinstance(selector, t.Each):
        return [piece for piece in table.pieces.values() if is_meant(table, selector, piece, context)]
    if isinstance(selector, t.Choose):
        return [p for p in select(table, selector.among, context) if may_choose(table, context.seat, p)]
    if isinstance(selector, t.Foe):
        serial = context.foe
    else:
        serial = context.it if isinstance(selector, t.It) else context.home
    return [table.pieces[serial]] if serial in table.pieces else []


def may_choose(table: Table, seat: int, piece: Piece) -> bool:
    return piece.seat == seat or "ward" not in figures_of(table, piece).marks


def times(table: Table, per: t.Tally | None, context: Context, affected: Piece) -> int:
    if per is None:
        return 1
    if isinstance(per, t.Borne):
        return sum(card.kind == per.kind for card in affected.borne)
    return _count(table, per, context)


def _count(table: Table, group: t.Each | t.Graveyard, context: Context) -> int:
    if isinstance(group, t.Each):
        return len(select(table, group, context))
    return sum(card.face.fits(group.kind, group.name) for card in table.players[context.seat].graveyard)


def holds(table: Table, condition: t.Condition | None, context: Context) -> bool:
    match condition:
        case None:
            return True
        case t.AtLeast():
            return _count(table, condition.of, context) >= condition.count
        case t.NoneOf():
            return not _count(table, condition.of, context)
        case t.Behind():
            return len(table.players[context.seat].tokens) < len(table.players[1 - context.seat].tokens)
        case t.TurnOf():
            return table.turn.seat == seat_of(condition.player, context)


def seat_of(player: t.Player, context: Context) -> int:
    return context.seat if player == "you" else 1 - context.seat
