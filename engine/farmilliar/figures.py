"""What a Farmilliar is at this moment: what its piece keeps, and what the auras in play add to that."""

from typing import Final

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.kits import ENDURANCE, MARKS, STRENGTH, Aura, Figures, joined
from engine.farmilliar.state import Context, Piece, Table

CANNOT_ATTACK: Final = "cannot-attack"
CANNOT_RAID: Final = "cannot-raid"
ATTACKS_TWICE: Final = "attacks-twice"
_MARKS: Final = {t.CannotAttack: CANNOT_ATTACK, t.CannotRaid: CANNOT_RAID, t.AttacksTwice: ATTACKS_TWICE}


def mark_of(trait: t.Mark) -> str:
    return trait.name if isinstance(trait, t.Keyword) else _MARKS[type(trait)]


def figures_of(trait: t.Trait) -> Figures:
    if isinstance(trait, t.Strength):
        return Figures(trait.amount)
    if isinstance(trait, t.Endurance):
        return Figures(0, trait.amount)
    return Figures(0, 0, (mark_of(trait),))


def refigure(table: Table, piece: Piece) -> None:
    """After a change in what it bears or has been given."""
    figures = piece.card.kit.figures
    for card in piece.borne:
        figures = figures.plus(card.kit.figures)
    for trait, _ in piece.given:
        figures = figures.plus(figures_of(trait))
    piece.figures = figures
    if figures.endurance <= piece.damage:
        table.in_peril = True


def strength_of(table: Table, piece: Piece) -> int:
    strength = piece.figures.strength
    if auras := table.listeners[STRENGTH]:
        strength += _boost(table, auras, piece)
    return strength if strength > 0 else 0


def endurance_of(table: Table, piece: Piece) -> int:
    """What is left."""
    endurance = piece.figures.endurance - piece.damage
    if auras := table.listeners[ENDURANCE]:
        endurance += _boost(table, auras, piece)
    return endurance if endurance > 0 else 0


def without_endurance(table: Table) -> dict[int, Piece]:
    """By serial."""
    auras = table.listeners[ENDURANCE]
    found = {}
    for piece in table.pieces.values():
        if piece.damage >= piece.figures.endurance + (_boost(table, auras, piece) if auras else 0):
            found[piece.serial] = piece
    return found


def marks_of(table: Table, piece: Piece) -> tuple[str, ...]:
    """Its keywords, and the like of CANNOT_ATTACK."""
    marks = piece.figures.marks
    for context in table.listeners[MARKS]:
        group = context.ability.group
        if piece.serial == context.home if group is None else group.includes(table, context, piece):
            aura = context.ability
            assert isinstance(aura, Aura)
            if holds(table, context):
                marks = joined(marks, aura.marks)
    return marks


def _boost(table: Table, auras: tuple[Context, ...], piece: Piece) -> int:
    total = 0
    for context in auras:
        group = context.ability.group
        if piece.serial == context.home if group is None else group.includes(table, context, piece):
            aura = context.ability
            assert isinstance(aura, Aura)
            if holds(table, context):
                total += aura.amount * (1 if aura.per is None else aura.per.count(table, context, piece))
    return total


def holds(table: Table, context: Context) -> bool:
    """Whether an ability's condition is met, if it has one."""
    condition = context.ability.condition
    return condition is None or condition.holds(table, context)


def is_warded(table: Table, piece: Piece, against: int) -> bool:
    """Ward keeps the opponent from choosing a Farmilliar."""
    return piece.seat != against and "ward" in marks_of(table, piece)
