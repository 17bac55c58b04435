"""Whether the engine can play a card exactly. A tree from a file may be well typed and still mean nothing."""

from functools import lru_cache
from typing import Final

from engine.core.trees import Node, nodes_in
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import ATTACHABLE, CURSE, FARMILLIAR, SPELL, TOKEN, Face

_FIGHT_EVENTS: Final = ("attacks", "wins", "loses")
_NEEDS_TO_STAY_IN_PLAY: Final = (t.Constant, t.Triggered, t.Activated, t.LastChance)


@lru_cache(maxsize=1024)
def is_playable(face: Face) -> bool:
    return _suits_its_kind(face) and all(map(_makes_sense, face.abilities))


def _suits_its_kind(face: Face) -> bool:
    used = {type(node) for node in nodes_in(face.abilities)}
    instants = [ability for ability in face.abilities if isinstance(ability, t.Instant)]
    if face.kind == FARMILLIAR:
        return face.endurance > 0 and used.isdisjoint((t.Instant, t.Bearer, t.Spend))
    if face.strength or face.endurance:
        return False
    if face.kind == CURSE and t.Sacrifice(t.Bearer()) in nodes_in(face.abilities):
        return False  # the bearer is not its player's to give up
    if face.kind in ATTACHABLE:
        return used.isdisjoint((t.Instant, t.This))
    if len(instants) != 1 or not used.isdisjoint((*_NEEDS_TO_STAY_IN_PLAY, t.This, t.Bearer, t.Spend)):
        return not face.abilities and face.kind not in (SPELL, TOKEN)
    return face.kind == SPELL or (face.kind == TOKEN and not instants[0].cost and not instants[0].condition)


def _makes_sense(ability: t.Ability) -> bool:
    nodes = list(nodes_in(ability))
    if isinstance(ability, t.Limit):
        return True
    if isinstance(ability, t.Constant):  # strength is worked out from these, so they cannot ask about it
        groups = (node for node in nodes if isinstance(node, t.Each))
        return all(each.min_strength is None and each.max_strength is None for each in groups)
    when = ability.when if isinstance(ability, t.Triggered) else None
    has_subject = isinstance(when, t.Happens) or isinstance(ability, t.LastChance)
    has_foe = isinstance(when, t.Happens) and when.event in _FIGHT_EVENTS
    cost = ability.cost if isinstance(ability, t.Activated | t.Instant) else None
    return (
        (has_foe or t.Foe() not in nodes)
        and _it_is_always_known(ability.effects, known=has_subject)
        and (cost is None or _is_yours_to_pay(cost))
        and all(map(_is_sound, nodes))
    )


def _it_is_always_known(effects: tuple[t.Effect, ...], *, known: bool) -> bool:
    for effect in effects:
        if isinstance(effect, t.Targeted):
            if isinstance(effect.target, t.It) and not known:
                return False
            if isinstance(effect.target, t.Choose):
                known = effect.target.count == 1
        elif branches := _branches(effect):
            if not all(_it_is_always_known(branch, known=known) for branch in branches):
                return False
            known = known and not any(isinstance(node, t.Choose) for node in nodes_in(effect))
    return True


def _branches(effect: t.Effect) -> list[t.Branch]:
    match effect:
        case t.If():
            return [effect.effects]
        case t.Flip():
            return [effect.heads, effect.tails]
        case t.Roll():
            return [result.effects for result in effect.results]
    return []


def _is_yours_to_pay(cost: t.Cost) -> bool:
    match cost:
        case t.Discard():
            return cost.player == "you"
        case t.Damage(target=t.Choose(among=among)):
            return among.whose == "you" and cost.per is None
        case t.Damage():
            return isinstance(cost.target, t.This | t.Bearer) and cost.per is None
    return True


def _is_sound(node: Node) -> bool:
    match node:
        case t.Sacrifice(target=t.Choose(among=among)):
            return among.whose == "you"
        case t.Roll():
            pips = [pip for result in node.results for pip in range(result.low, result.high + 1)]
            return len(pips) == len(set(pips)) and all(r.low <= r.high for r in node.results)
    return True
