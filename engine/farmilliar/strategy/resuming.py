"""Bringing a table that was built from a view to the question that its seat is being asked."""

from typing import Final

from engine.core.messages import Decision
from engine.core.state import Step
from engine.farmilliar import moves
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.interpreter import Flip, If, Instruction, May, Roll, resolve
from engine.farmilliar.abilities.timing import SETTLE
from engine.farmilliar.combat import ATTACKS
from engine.farmilliar.plays import PLAYS
from engine.farmilliar.state import (
    CASTING,
    COMBAT,
    FINISHING,
    GRAVEYARD,
    LOST_TOKENS,
    NOBODY,
    SUMMON,
    Card,
    Context,
    Table,
)
from engine.farmilliar.strategy.effects import is_targeted

_FROM_A_PILE: Final[dict[str, type]] = {
    "search": t.Search,
    "recover": t.Recover,
    "revive": t.Revive,
    "discard": t.Discard,
}
WITHIN_AN_ABILITY: Final = ("choose", *_FROM_A_PILE)


class _Resume(Step[Table]):
    """Abilities that wait behind this one are lost, since a view does not show them."""

    __slots__ = ("context", "instruction")

    def __init__(self, instruction: Instruction, context: Context) -> None:
        self.instruction = instruction
        self.context = context

    def run(self, table: Table) -> None:
        table.then(_SPELL_IS_SPENT, SETTLE, ATTACKS if table.phase == COMBAT else PLAYS)
        resolve(table, self.instruction, self.context)


class _SpellIsSpent(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        for spell in table.players[table.turn.seat].piles[CASTING].copy():
            moves.move(table, spell, GRAVEYARD)


_SPELL_IS_SPENT: Final = _SpellIsSpent()


def step_that_asks(table: Table, decision: Decision) -> Step[Table] | None:
    """Within an ability, only where one effect of a card that the seat has just used could be asking."""
    if decision.prompt in (SUMMON, COMBAT, FINISHING):
        return ATTACKS if decision.prompt == COMBAT else PLAYS
    sources = [(card, home) for card, home in _just_used(table) if card.key == decision.card]
    if not sources:
        return None
    card, home = sources[-1]
    found = [
        _Resume(instruction, Context(decision.seat, card, ability, home))
        for ability in (card.kit.instant, *card.kit.listening)
        for instruction in _reachable(ability.start)
        if _asks_once(instruction, decision)
    ]
    return found[0] if len(found) == 1 else None


def _just_used(table: Table) -> list[tuple[Card, int]]:
    """Cards whose ability, once it has resolved, leads back to the plays or attacks; with their homes."""
    seat = table.turn.seat
    if table.phase == COMBAT:
        return [(token, NOBODY) for token in table.players[1 - seat].piles[LOST_TOKENS]]
    if not table.turn.moves:  # the turn's draw may be yet to come
        return []
    cast = [(spell, NOBODY) for spell in table.players[seat].piles[CASTING]]
    return cast or [
        (card, piece.serial)
        for piece in table.pieces.values()
        for card in (piece.card, *piece.borne)
        if card.owner == seat
    ]


def _reachable(start: Instruction | None) -> list[Instruction]:
    found: list[Instruction] = []
    ahead = [start]
    while ahead:
        instruction = ahead.pop()
        if instruction is None or instruction in found:
            continue
        found.append(instruction)
        ahead.append(instruction.rest)
        if isinstance(instruction, If):
            ahead += [instruction.then, instruction.otherwise]
        elif isinstance(instruction, Flip):
            ahead += [instruction.heads, instruction.tails]
        elif isinstance(instruction, Roll):
            ahead += instruction.by_pips.values()
        elif isinstance(instruction, May):
            ahead.append(instruction.accepted)
    return found


def _asks_once(instruction: Instruction, decision: Decision) -> bool:
    """Of an effect that asks several times, a view does not tell how far it has come."""
    effect = instruction.remaining[0]
    if decision.prompt == "choose":
        is_single = is_targeted(effect) and isinstance(effect.target, t.Choose) and effect.target.count == 1
        return is_single and instruction.remaining == decision.about
    if isinstance(effect, (t.Recover, t.Discard)) and effect.count > 1:
        return False
    return type(effect) is _FROM_A_PILE.get(decision.prompt)
