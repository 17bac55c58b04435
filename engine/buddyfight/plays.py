"""Calling, equipping, casting and using an Act (B6-B10, B28): declare, pay, aim, be answered, carry out."""

from typing import Final

from msgspec import structs

from engine.buddyfight import legality, moves, offers
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.costs import Cost, cost_of, due, unpaid_part
from engine.buddyfight.addresses import card_of
from engine.buddyfight.cards import ACT, BUDDY_CALL, CALL, CAST, EQUIP, Card, Face
from engine.buddyfight.pending import Context, Play, Ref, Terms
from engine.buddyfight.play_steps import ANNOUNCE, ARRIVING, EVENT_OF, FINISH, PLAIN, Aim, Arriving, Resolving
from engine.buddyfight.state import Table
from engine.buddyfight.steps import Fork, Runner, Steps
from engine.buddyfight.zones import BUDDY, DECLARED, FIELD, ITEM, SOUL
from engine.core.messages import Action
from engine.core.state import Step

_BLANK: Final = t.Spell(())


def declare(table: Table, action: Action, runner: Runner, answers: Steps = ()) -> None:
    """Begin a legal play. `answers` run once it is paid for and aimed."""
    card = card_of(table, action)
    if action.do == ACT:
        _act(table, action, card, runner, answers)
    elif _is_routine(table, action, card.face):
        _play_routinely(table, action, card, runner, answers)
    else:
        _play(table, action, card, runner, answers, PLAIN)


def _act(table: Table, action: Action, card: Card, runner: Runner, answers: Steps) -> None:
    number = action.ability or 0
    act = card.face.acts[number].ability
    context = legality.context_of(table, card, card.face.acts[number].cues)
    table.log(ACT, action.seat, card.key, at=action.at, amount=number)
    table.this_turn.acts += 1
    table.this_turn.use(legality.allowances(act, context.this, number))
    _open(table, action, context)
    paying = runner(due(table, act.cost, context), True)
    table.then(paying, Aim(act), *answers, Resolving(act, runner), FINISH)


def _is_routine(table: Table, action: Action, face: Face) -> bool:
    """Whether a card comes from the hand at its printed price, and nothing else has a say."""
    return (
        face.has_fixed_price
        and action.at is None
        and action.do != BUDDY_CALL
        and not (face.cues or face.is_rationed or table.box.minds_plays or table.is_in_peril)
    )


def _play_routinely(table: Table, action: Action, card: Card, runner: Runner, answers: Steps) -> None:
    """All that `_play` then comes to."""
    seat, do, face = action.seat, action.do, card.face
    table.this_turn.plays += 1
    table.log(do, seat, card.key, to=action.to)
    moves.transfer(table, card, table.players[seat].hand, DECLARED)
    _open(table, action, Context(seat, Ref(card, table.stay[card.index]), playing=action.to or do))
    if face.cost:
        moves.pay_gauge(table, seat, face.needs.gauge)
    if do == CAST:
        _cast(table, face, runner, answers)
    else:
        table.then(*answers, ARRIVING, FINISH)


def _cast(table: Table, face: Face, runner: Runner, answers: Steps) -> None:
    spell = face.spell or _BLANK
    table.then(*answers, Resolving(spell, runner), FINISH)
    if face.target:
        table.then(Aim(spell))


def _play(table: Table, action: Action, shown: Card, runner: Runner, answers: Steps, terms: Terms) -> None:
    do, area = action.do, action.to
    if do == CAST and action.at == SOUL:  # its `to` told whose soul
        action, area = structs.replace(action, to=None), None
    card = table.players[action.seat].buddy if do == BUDDY_CALL else shown
    face, of = card.face, do if do != BUDDY_CALL else EQUIP if area == ITEM else CALL
    cost: Cost = ()
    is_waived = False
    if (face.cost or face.transform) and not terms.free:
        trial = legality.context_of(table, card, face.cues, area or of, is_trial=True)
        cost = cost_of(table, card, of, trial, shown)
        is_waived = bool(cost) and legality.is_free(table, card, trial)
    if do == BUDDY_CALL:
        _swap_for_buddy(table, shown)
    table.this_turn.plays += 1
    table.log(do, action.seat, card.key, at=action.at, to=area)
    if table.place[card.index] not in FIELD:
        _show(table, card)
    _open(table, action, legality.context_of(table, card, face.cues, area or of))
    if of != EQUIP and EVENT_OF[of] in table.box.heeded:
        answers = (ANNOUNCE, *answers)
    if do != CAST:
        table.then(*answers, ARRIVING if terms is PLAIN else Arriving(terms), FINISH)
    else:
        _cast(table, face, runner, answers)
    if is_waived:
        _offer_waiver(table, cost, runner)
    elif cost:
        table.then(runner(cost, True))


def _open(table: Table, action: Action, context: Context) -> None:
    table.plays += (Play(action, context.this),)
    table.frames += (context,)
    table.stop_if_runaway(table.frames)


def _swap_for_buddy(table: Table, shown: Card) -> None:
    player = table.players[shown.owner]
    table.log("buddy-swap", shown.owner, shown.key)
    player.chosen_buddy = player.buddy
    player.has_buddy_called = True
    moves.move(table, shown, BUDDY)


def _show(table: Table, card: Card) -> None:
    host = table.host_of(card) if table.place[card.index] == SOUL else None
    moves.move(table, card, DECLARED)
    if host:
        moves.soul_changed(table, [host])
    if card.face.is_once_per_turn:
        table.this_turn.use([legality.name_allowance(card)])
    if card.kind == "impact-monster":
        table.this_turn.has_called_impact_monster = True


def _offer_waiver(table: Table, cost: Cost, runner: Runner) -> None:
    context = table.frame
    branches: dict[Action, Steps] = {Action(context.seat, "waive"): ()}
    if not unpaid_part(table, cost, context):
        branches[Action(context.seat, "pay")] = (runner(cost, True),)
    Fork(branches).put(table, "waive", context.this.card.key, cost)


class ByEffect(Step[Table]):
    """One card of a Call, Cast or Equip, if it can still be played."""

    __slots__ = ("effect", "ref", "runner")

    def __init__(self, effect: t.Call | t.Cast | t.Equip, ref: Ref, runner: Runner) -> None:
        self.effect = effect
        self.ref = ref
        self.runner = runner

    def run(self, table: Table) -> None:
        card, context, effect = self.ref.card, table.frame, self.effect
        ways = offers.ways_by_effect(table, effect, card, context) if table.is_current(self.ref) else []
        areas, terms = table.players[card.owner].areas, Terms(effect.free)
        if isinstance(effect, t.Call):
            terms = Terms(effect.free, effect.rested, effect.on_this)
        branches: dict[Action, Steps] = {
            Action(card.owner, "place", card.key, to=way.to): (_Playing(way, card, terms, self.runner),)
            for way in ways
            if areas.get(way.to or "") not in context.picked  # those called together take an area each
        }
        Fork(branches).put_unless_forced(table, "area", context.this.card.key, effect)


class _Playing(Step[Table]):
    __slots__ = ("action", "card", "runner", "terms")

    def __init__(self, action: Action, card: Card, terms: Terms, runner: Runner) -> None:
        self.action = action
        self.card = card
        self.terms = terms
        self.runner = runner

    def run(self, table: Table) -> None:
        _play(table, self.action, self.card, self.runner, (), self.terms)
