"""Calling, equipping, casting and using an Act (B6-B10, B28): declare, pay, aim, be answered, carry out."""

from typing import Final

from engine.buddyfight import moves
from engine.buddyfight.abilities.interpreter import Pay, Resolve, choice_of
from engine.buddyfight.abilities.listeners import fire
from engine.buddyfight.abilities.queries import select
from engine.buddyfight.abilities.timing import SETTLE
from engine.buddyfight.cards import ACT, BUDDY_CALL, CAST, EQUIP, Card
from engine.buddyfight.state import Context, Play, Table
from engine.buddyfight.zones import BUDDY, DECLARED, DROP, ITEM, MAX_SIZE, SET
from engine.core.messages import Action, Decision
from engine.core.state import Question, Step


def declare(table: Table, action: Action, *answers: Step[Table]) -> None:
    """Begin a legal play. `answers` run once it is paid for and aimed."""
    card = table.players[action.seat].get(action.card, action.at)
    if action.do == BUDDY_CALL:
        card = _swap_for_buddy(table, card)
    table.log(action.do, action.seat, card.key, at=action.at, to=action.to, amount=action.ability)
    if action.at is None:
        moves.move(table, card, DECLARED)
        _count(table, card)
    context = table.context(card, action.to)
    if action.do == ACT:
        act = card.acts[action.ability or 0]
        table.this_turn.acts += 1
        cost, play = act.cost, Play(action, context, act.effects, act.target)
    else:
        spell = card.spell
        cost = card.transform.cost if card.transform and action.do == EQUIP else card.cost
        play = Play(action, context, spell.effects if spell else (), spell.target if spell else None)
    table.plays += (play,)
    table.then(Pay(cost, context), _AIM, *answers, _CARRY_OUT, _FINISH, SETTLE)


def _swap_for_buddy(table: Table, shown: Card) -> Card:
    player = table.players[shown.owner]
    table.log("buddy-swap", shown.owner, shown.key)
    moves.move(table, shown, BUDDY)
    player.has_buddy_called = True
    return player.buddy


def _count(table: Table, card: Card) -> None:
    if card.is_once_per_turn:
        table.this_turn.played.add((card.owner, card.printed.name))
    if card.kind == "impact-monster":
        table.this_turn.has_called_impact_monster = True


class _Aim(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        play, targets = table.plays[-1], self._targets(table)
        if len(targets) > 1:
            card = play.context.this.card
            table.ask(self, Decision(card.owner, "choose", tuple(targets), card.key, play.effects))
        elif targets:
            self.answer(table, *targets)

    def answer(self, table: Table, action: Action) -> None:
        play, card = table.plays[-1], self._targets(table)[action]
        table.log("aim", action.seat, card.key, at=action.at, other=play.context.this.card.key)
        aimed = Play(play.action, Context(play.context.this, table.ref(card)), play.effects, play.target)
        table.plays = (*table.plays[:-1], aimed)

    def _targets(self, table: Table) -> dict[Action, Card]:
        play = table.plays[-1]
        cards = select(table, play.target, play.context) if play.target else []
        return {choice_of(table, play.context.seat, card): card for card in cards}


class _CarryOut(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        play = table.plays[-1]
        action, context, card = play.action, play.context, play.context.this.card
        if action.do in (CAST, ACT):
            that = context.that
            if play.target and that and that.card not in select(table, play.target, context):
                table.log("target-lost", action.seat, that.card.key)
                context = Context(context.this)
            table.then(Resolve(play.effects, context))
        elif table.is_current(context.this):  # a Counter can destroy a monster that was to transform
            if action.do == BUDDY_CALL:
                moves.change_life(table, action.seat, 1)
            _place(table, card, action.to or ITEM)


def _place(table: Table, card: Card, area: str) -> None:
    if old := table.players[card.owner].areas[area]:
        moves.drop(table, old, "replace-item" if area == ITEM else "replace")
    is_new = not table.is_on_field(card)
    moves.move(table, card, area)
    if is_new:
        fire(table, "enters", card)
    table.then(_FitSize(card))


class _FitSize(Question[Table]):
    __slots__ = ("newcomer",)

    def __init__(self, newcomer: Card) -> None:
        self.newcomer = newcomer

    def run(self, table: Table) -> None:
        seat = self.newcomer.owner
        player = table.players[seat]
        moves.check_losses(table)
        if player.size > MAX_SIZE and not table.outcome:
            others = [card for card in player.monsters if card is not self.newcomer]
            options = tuple(Action(seat, "drop", card.key, table.place[card.index]) for card in others)
            if len(options) == 1:
                self.answer(table, options[0])
            else:
                table.ask(self, Decision(seat, "size", options, self.newcomer.key))

    def answer(self, table: Table, action: Action) -> None:
        moves.drop(table, table.players[action.seat].get(action.card, action.at), "oversize")
        table.then(self)


class _Finish(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        card = table.plays[-1].context.this.card
        table.plays = table.plays[:-1]
        if table.place[card.index] != DECLARED:
            return
        moves.move(table, card, SET if card.is_set else DROP)
        if card.is_set:
            table.log("set", card.owner, card.key)
            fire(table, "enters", card)


_AIM: Final = _Aim()
_CARRY_OUT: Final = _CarryOut()
_FINISH: Final = _Finish()
