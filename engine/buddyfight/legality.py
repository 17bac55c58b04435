"""What stands in the way of a call, an equip, a cast or an Act.

Options and refusals both come from the `*_obstacle` functions, unless a card's `Needs` settle the matter.
"""

from typing import Final

from msgspec import structs

from engine.buddyfight import obstacles as no
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.costs import Cost, cost_of, unpaid_part
from engine.buddyfight.abilities.laws import covers, is_barred
from engine.buddyfight.abilities.listeners import facing
from engine.buddyfight.abilities.printed_match import plain
from engine.buddyfight.abilities.queries import finds, fits, hold, holds
from engine.buddyfight.cards import ACT, CALL, CAST, EQUIP, IN_YOUR_FINAL_PHASE, Card, abilities_of
from engine.buddyfight.obstacles import Obstacle
from engine.buddyfight.pending import Context, Ref
from engine.buddyfight.printed import IMPACTS, can_be_buddy
from engine.buddyfight.prompts import COUNTER, FINAL, MAIN, RESPOND
from engine.buddyfight.state import Table
from engine.buddyfight.zones import ITEM, MAX_SIZE, MONSTER_AREAS, SOUL
from engine.core.messages import Action

BY_EFFECT: Final = "by-effect"  # in place of a prompt


def context_of(
    table: Table, card: Card, cues: tuple[t.Trigger, ...], playing: str | None = None, is_trial: bool = False
) -> Context:
    """In which a play is weighed or made, with the event to which it responds."""
    context = Context(card.owner, table.ref(card), playing=playing, is_trial=is_trial)
    if moment := table.moment:
        for cue in cues:
            if (card, cue) in moment.met:
                cued = facing(context, moment.occurrence, moment.met[card, cue])
                return structs.replace(cued, moment=moment)
    return context


def allowances(ability: t.Act | t.Auto, this: Ref, which: object) -> list[tuple[object, ...]]:
    """What using the ability uses up for the turn. `which` tells it from the card's other abilities."""
    own: list[tuple[object, ...]] = [(this.card, this.stay, which)] if ability.once_per_turn else []
    return [*own, (this.card.owner, ACT, plain(ability.once_as))] if ability.once_as else own


def name_allowance(card: Card) -> tuple[object, ...]:
    return (card.owner, CAST, card.name)


def is_free(table: Table, card: Card, context: Context) -> bool:
    return card.face.free_if is not None and hold(table, card.face.free_if.conditions, context)


def is_counter(card: Card, action: Action) -> bool:
    if action.do == ACT:
        acts = card.face.acts.values()
        return any(act.ability.counter for act in acts if action.ability in (None, act.number))
    return card.face.is_counter


def buddy_areas(table: Table, seat: int) -> tuple[str, ...]:
    return (ITEM,) if table.players[seat].buddy.kind == "item" else MONSTER_AREAS


def call_obstacle(
    table: Table, card: Card, area: str | None, prompt: str, shown: Card | None = None, *, free: bool = False
) -> Obstacle | None:
    if obstacle := _timing_obstacle(table, card, prompt):
        return obstacle
    if card.kind in IMPACTS and table.this_turn.has_called_impact_monster:
        return no.SECOND_IMPACT_MONSTER
    if card.size > MAX_SIZE:
        return no.TOO_LARGE
    if (card.face.barred_areas or table.box.has_laws_on_plays) and is_barred(table, card, area):
        return no.BARRED
    return _text_obstacle(table, card, CALL, area, shown or card, free)


def buddy_call_obstacle(table: Table, shown: Card, area: str | None, prompt: str) -> Obstacle | None:
    buddy = table.players[shown.owner].buddy
    if obstacle := swap_obstacle(table, shown):
        return obstacle
    if buddy.kind == "item":
        return _timing_obstacle(table, buddy, prompt) or _text_obstacle(
            table, buddy, EQUIP, None, shown, False
        )
    return call_obstacle(table, buddy, area, prompt, shown)


def swap_obstacle(table: Table, shown: Card) -> Obstacle | None:
    """What keeps this card from taking the buddy's place."""
    player = table.players[shown.owner]
    if player.has_buddy_called:
        return no.BUDDY_CALLED
    buddy = player.buddy.printed
    if not ((shown.face.stands_in or shown.name == buddy.name) and can_be_buddy(buddy)):
        return no.NOT_THE_BUDDY
    return None if shown.face.is_allowed else no.NOT_ALLOWED


def equip_obstacle(table: Table, card: Card, prompt: str, *, free: bool = False) -> Obstacle | None:
    if card.kind != "item" and card.face.transform is None:
        return no.NOT_AN_ITEM
    return _timing_obstacle(table, card, prompt) or _text_obstacle(table, card, EQUIP, None, card, free)


def cast_obstacle(table: Table, card: Card, prompt: str, *, free: bool = False) -> Obstacle | None:
    obstacle = (
        _timing_obstacle(table, card, prompt)
        or _origin_obstacle(table, card, prompt)
        or _text_obstacle(table, card, CAST, None, card, free)
    )
    if obstacle or card.face.target is None:
        return obstacle
    return _target_obstacle(table, card.face.target, context_of(table, card, card.face.cues), "B10")


def _origin_obstacle(table: Table, card: Card, prompt: str) -> Obstacle | None:
    host = table.host_of(card) if table.place[card.index] == SOUL else None
    if only := card.face.only_from_soul:
        return None if host and fits(table, host, only.host, table.context(card)) else no.NOT_IN_ITS_SOUL
    if host is None or prompt == BY_EFFECT:
        return None
    leaves = abilities_of(host.printed, t.CastsFromSoul)
    return (
        None if any(covers(table, each.match, card, table.context(host)) for each in leaves) else no.IN_A_SOUL
    )


def act_obstacle(table: Table, card: Card, number: int, prompt: str) -> Obstacle | None:
    act, cues = card.face.acts[number].ability, card.face.acts[number].cues
    if not table.is_at_home(card, act.home):
        return no.NO_ACT_THERE
    if not (card.face.is_allowed or card.kind == "flag"):
        return no.NOT_ALLOWED
    is_its_phase = prompt == FINAL and IN_YOUR_FINAL_PHASE in act.conditions
    if not is_its_phase and (obstacle := _moment_obstacle(table, card, prompt, cues, is_counter=act.counter)):
        return obstacle
    context = context_of(table, card, cues)
    if table.this_turn.used and not table.this_turn.used.isdisjoint(allowances(act, context.this, number)):
        return no.ACT_USED
    return (
        _condition_obstacle(table, act.conditions, context, "B5")
        or _cost_obstacle(table, act.cost, context, ())
        or (_target_obstacle(table, act.target, context, "B5") if act.target else None)
    )


def _timing_obstacle(table: Table, card: Card, prompt: str) -> Obstacle | None:
    if not card.face.is_allowed:
        return no.NOT_ALLOWED
    if card.kind in IMPACTS:
        if prompt == FINAL or (prompt == BY_EFFECT and (table.turn_seat, table.phase) == (card.owner, FINAL)):
            return None
        if not (card.face.is_counter and prompt in (COUNTER, RESPOND)):
            return no.IMPACT if card.kind == "impact" else no.IMPACT_MONSTER
    if prompt == MAIN or (prompt == FINAL and IN_YOUR_FINAL_PHASE in card.face.conditions):
        return None
    return _moment_obstacle(table, card, prompt, card.face.cues, is_counter=card.face.is_counter)


def _moment_obstacle(
    table: Table, card: Card, prompt: str, cues: tuple[t.Trigger, ...], *, is_counter: bool
) -> Obstacle | None:
    if prompt in (MAIN, BY_EFFECT):
        return None
    is_cued = table.moment is not None and any((card, cue) in table.moment.met for cue in cues)
    if prompt == COUNTER:
        return None if is_counter or is_cued else no.NO_COUNTER
    if prompt != RESPOND:
        return no.NO_MOMENT if is_counter else no.NOT_IN_MAIN
    if is_counter and table.battle and card.owner in table.battle.countered:
        return no.COUNTER_USED
    return None if is_cued else no.NO_RESPONSE


def _text_obstacle(
    table: Table, card: Card, of: str, area: str | None, shown: Card, free: bool
) -> Obstacle | None:
    if not card.face.has_terms:
        return None
    rule = no.RULE_OF[of]
    if card.face.is_once_per_turn and name_allowance(card) in table.this_turn.used:
        return Obstacle(rule, "You have played {card} this turn, and it allows only one.")
    context = context_of(table, card, card.face.cues, area or of, is_trial=True)
    if obstacle := _condition_obstacle(table, card.face.conditions, context, rule):
        return obstacle
    if free or is_free(table, card, context):
        return None
    cost = cost_of(table, card, of, context, shown)
    return _cost_obstacle(table, cost, context, (shown,)) if cost else None  # it cannot pay for itself


def _condition_obstacle(
    table: Table, conditions: tuple[t.Condition, ...], context: Context, rule: str
) -> Obstacle | None:
    for condition in conditions:
        if not holds(table, condition, context):
            return Obstacle(rule, "{card} can be played only if {part}.", condition)
    return None


def _cost_obstacle(
    table: Table, cost: Cost, context: Context, spoken_for: tuple[Card, ...]
) -> Obstacle | None:
    part = unpaid_part(table, cost, context, spoken_for)
    return Obstacle("B20", "A cost is paid whole, and for {card} you cannot {part}.", part) if part else None


def _target_obstacle(table: Table, target: t.Cards, context: Context, rule: str) -> Obstacle | None:
    if finds(table, target, context):
        return None
    return Obstacle(rule, "{card} has to choose {part}, and there is none.", target)
