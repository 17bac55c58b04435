"""Finding the Farmilliars that an effect reaches, and asking where a player chooses them."""

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.interpreter import Instruction, resolve
from engine.farmilliar.abilities.queries import Choice, selector_of
from engine.farmilliar.state import NOBODY, PASSES, Context, Piece, Table


class Targeted(Instruction):
    __slots__ = ("target",)

    def __init__(self, effect: t.Targeted, rest: Instruction | None) -> None:
        super().__init__(effect, rest)
        self.target = selector_of(effect.target)

    def affect(self, table: Table, pieces: list[Piece], context: Context) -> None:
        raise NotImplementedError

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        if isinstance(self.target, Choice):
            _Choosing(self, self.target, context, ()).run(table)
            return None
        self.affect(table, self.target.select(table, context), context)
        return self.rest

    def is_affordable(self, table: Table, context: Context) -> bool:
        needed = self.target.count if isinstance(self.target, Choice) else 1
        return len(self.target.select(table, context)) >= needed


class _Choosing(Question[Table]):
    """Picks them one at a time, then affects them together. A choice that is none is not asked."""

    __slots__ = ("choice", "context", "effect", "picked")

    def __init__(self, effect: Targeted, choice: Choice, context: Context, picked: tuple[int, ...]) -> None:
        self.effect = effect
        self.choice = choice
        self.context = context
        self.picked = picked

    def run(self, table: Table) -> None:
        choice, context = self.choice, self.context
        wanted, may_stop = choice.count - len(self.picked), choice.manner == "up-to"
        candidates = choice.select(table, context) if wanted else []
        for serial in self.picked if wanted else ():
            candidates.remove(table.pieces[serial])
        if len(candidates) <= (0 if may_stop else wanted):
            self._affect(table, candidates)
        elif choice.manner == "random":
            self._pick(table, candidates[table.dice.below(len(candidates))])
        else:
            seat = 1 - context.seat if choice.manner == "theirs" else context.seat
            options = [
                Action(seat, "choose", at=piece.label, owner=piece.owner_named_by(seat))
                for piece in candidates
            ]
            if may_stop:
                options.append(PASSES[seat])
            table.ask(self, Decision(seat, "choose", tuple(options), context.card.key, self.effect.remaining))

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            self._affect(table, [])
        else:
            owner = action.seat if action.owner is None else action.owner
            self._pick(table, table.players[owner].labelled(action.at))

    def _pick(self, table: Table, piece: Piece) -> None:
        _Choosing(self.effect, self.choice, self.context, (*self.picked, piece.serial)).run(table)

    def _affect(self, table: Table, last: list[Piece]) -> None:
        context, chosen = self.context, [table.pieces[serial] for serial in self.picked] + last
        self.effect.affect(table, chosen, context)
        if self.effect.rest is not None:
            resolve(
                table, self.effect.rest, context.about(chosen[0].serial if chosen else NOBODY, context.foe)
            )
