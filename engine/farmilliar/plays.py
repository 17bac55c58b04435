"""The Summon Step and the Finishing Step (F3, F4, F9): cards and abilities, in any order."""

from typing import Final

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step
from engine.farmilliar import moves
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.kits import ACTIVATED
from engine.farmilliar.abilities.listeners import fire_for_card, fire_for_player
from engine.farmilliar.abilities.timing import SETTLE, announce, once_settled
from engine.farmilliar.faces import ATTACHABLE, CURSE, FARMILLIAR, SPELL
from engine.farmilliar.figures import holds, is_warded
from engine.farmilliar.state import CASTING, GRAVEYARD, PASSES, Card, Context, Table

_PLAYED: Final = {kind: f"plays-{kind}" for kind in ATTACHABLE}


class _Plays(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        turn = table.turn
        seat = turn.seat
        may_summon = turn.summoned < turn.summons
        options: list[Action] = []
        seen = []
        for card in table.players[seat].hand:
            if card.key in seen:
                continue
            seen.append(card.key)
            kind = card.kind
            if kind == FARMILLIAR:
                if may_summon:
                    options.append(card.play)
            elif kind == SPELL:
                if card.kit.instant.is_free or is_usable(table, Context(seat, card, card.kit.instant)):
                    options.append(card.play)
            elif kind in _PLAYED:
                for piece in table.players[card.bearing_seat].field:
                    if kind != CURSE or not is_warded(table, piece, seat):
                        options.append(Action(seat, "attach", card.key, None, piece.label))
        if table.listeners[ACTIVATED]:
            options += _activations(table, seat)
        options.append(PASSES[seat])
        table.ask(self, Decision(seat, table.phase, tuple(options)))

    def answer(self, table: Table, action: Action) -> None:
        do = action.do
        if do == PASS:
            return
        table.turn.moves += 1
        if do == "activate":
            _activate(table, _activations(table, action.seat)[action])
            return
        card = moves.first_with_key(table.players[action.seat].hand, action.card)
        if do == "summon":
            _summon(table, card)
        elif do == "cast":
            _cast(table, card)
        else:
            _attach(table, card, action.to)


PLAYS: Final = _Plays()


def is_usable(table: Table, context: Context) -> bool:
    cost = context.ability.cost
    return holds(table, context) and (cost is None or cost.is_affordable(table, context))


def _activations(table: Table, seat: int) -> dict[Action, Context]:
    usable: dict[Action, Context] = {}
    for context in table.listeners[ACTIVATED]:
        if context.seat == seat and context.card not in table.turn.used and is_usable(table, context):
            home, key, number = table.pieces[context.home], context.card.key, context.ability.number
            action = Action(
                seat, "activate", key, home.label, owner=home.owner_named_by(seat), ability=number
            )
            usable.setdefault(action, context)
    return usable


def _activate(table: Table, context: Context) -> None:
    table.turn.used += (context.card,)
    table.then(SETTLE, PLAYS)
    announce(table, "activate", context)


def _summon(table: Table, card: Card) -> None:
    table.turn.summoned += 1
    moves.summon(table, card, "summon")
    once_settled(table, PLAYS)


def _attach(table: Table, card: Card, label: str | None) -> None:
    bearer = table.players[card.bearing_seat].labelled(label)
    moves.attach(table, card, bearer)
    table.log("attach", card.owner, card.key, to=bearer.label, other=bearer.card.key)
    fire_for_card(table, t.Attached.event, card)
    fire_for_player(table, _PLAYED[card.kind], card.owner)
    once_settled(table, PLAYS)


def _cast(table: Table, card: Card) -> None:
    moves.move(table, card, CASTING)
    fire_for_player(table, "casts", card.owner)
    table.then(_Spent(card))
    announce(table, "cast", Context(card.owner, card, card.kit.instant))


class _Spent(Step[Table]):
    __slots__ = ("spell",)

    def __init__(self, spell: Card) -> None:
        self.spell = spell

    def run(self, table: Table) -> None:
        moves.move(table, self.spell, GRAVEYARD)
        once_settled(table, PLAYS)
