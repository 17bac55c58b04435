"""From a face's trees to the kit with which it is played."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final

from engine.core.errors import NotAutomated
from engine.farmilliar.abilities import cards, effects, piles
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.checks import is_playable
from engine.farmilliar.abilities.conditions import Condition, condition_of
from engine.farmilliar.abilities.interpreter import Flip, If, Instruction, May, Roll
from engine.farmilliar.abilities.kits import (
    ACTIVATED,
    ENDURANCE,
    INSTANT,
    LAST_CHANCE,
    MARKS,
    STRENGTH,
    Ability,
    Aura,
    Figures,
    Kit,
)
from engine.farmilliar.abilities.queries import SIDES, Group, multiplier_of
from engine.farmilliar.faces import Face
from engine.farmilliar.figures import figures_of

_BLANK: Final = Ability(0, INSTANT, None)  # of a Spell that does nothing
_PLAIN: Final[dict[type, Callable[[Any, Instruction | None], Instruction]]] = {
    t.Damage: effects.Damage,
    t.Heal: effects.Heal,
    t.Give: effects.Give,
    t.Destroy: effects.Destroy,
    t.Sacrifice: effects.Sacrifice,
    t.SendHome: effects.SendHome,
    t.AttackAgain: effects.AttackAgain,
    t.Strip: effects.Strip,
    t.Pick: effects.Pick,
    t.Discard: piles.Discard,
    t.Recover: piles.Recover,
    t.Revive: piles.Revive,
    t.Search: piles.Search,
    t.BreakToken: piles.BreakToken,
    t.RegainToken: piles.RegainToken,
    t.Draw: cards.Draw,
    t.DiscardHand: cards.DiscardHand,
    t.Retrieve: cards.Retrieve,
    t.MoreSummons: cards.MoreSummons,
    t.Spend: cards.Spend,
    t.StripOne: cards.StripOne,
}


@lru_cache(maxsize=1024)
def kit_of(face: Face) -> Kit:
    if not is_playable(face):
        raise NotAutomated([face.key])
    figures, instant = Figures(face.strength, face.endurance), _BLANK
    listening: list[Ability] = []
    for number, tree in enumerate(face.abilities, 1):
        if isinstance(tree, t.Constant):
            for trait in tree.traits:
                if (aura := _aura(number, tree, trait)) is None:
                    figures = figures.plus(figures_of(trait))
                else:
                    listening.append(aura)
        elif isinstance(tree, t.Instant):
            instant = _usable(number, INSTANT, tree)
        elif isinstance(tree, t.Activated):
            listening.append(_usable(number, ACTIVATED, tree))
        elif isinstance(tree, t.Triggered):
            listening.append(_trigger(number, tree))
        elif isinstance(tree, t.LastChance):
            listening.append(Ability(number, LAST_CHANCE, _chain(tree.effects)))
    return Kit(face, figures, listening, instant)


def _aura(number: int, tree: t.Constant, trait: t.Trait) -> Aura | None:
    """None for a trait that the card's own Farmilliar, or its bearer, simply has."""
    group = _group(tree.target)
    per = multiplier_of(trait.per) if isinstance(trait, t.Boost) else None
    if group is None and per is None and tree.condition is None:
        return None
    topic = (
        STRENGTH if isinstance(trait, t.Strength) else ENDURANCE if isinstance(trait, t.Endurance) else MARKS
    )
    return Aura(number, topic, figures_of(trait), group=group, condition=_condition(tree.condition), per=per)


def _usable(number: int, topic: str, tree: t.Activated | t.Instant) -> Ability:
    start, condition = _paying(tree.cost, _chain(tree.effects)), _condition(tree.condition)
    return Ability(number, topic, start, condition=condition, has_cost=tree.cost is not None)


def _trigger(number: int, tree: t.Triggered) -> Ability:
    when, start = tree.when, _chain(tree.effects)
    if isinstance(when, t.Comes):
        return Ability(number, when.event, start, side=SIDES[when.player])
    if isinstance(when, t.Happens):
        return Ability(number, when.event, start, group=_group(when.who))
    return Ability(number, t.Attached.event, start)


def _group(tree: t.This | t.Bearer | t.Each) -> Group | None:
    return Group(tree) if isinstance(tree, t.Each) else None


def _condition(tree: t.Condition | None) -> Condition | None:
    return None if tree is None else condition_of(tree)


def _paying(cost: t.Cost | None, rest: Instruction | None) -> Instruction | None:
    return rest if cost is None else _instruction(cost, rest)


def _chain(trees: tuple[t.Effect, ...], rest: Instruction | None = None) -> Instruction | None:
    for effect in reversed(trees):
        rest = _instruction(effect, rest)
    return rest


def _instruction(effect: t.Effect, rest: Instruction | None) -> Instruction:
    match effect:
        case t.If():
            condition = condition_of(effect.condition)
            return If(effect, rest, condition, _chain(effect.effects, rest), _chain(effect.otherwise, rest))
        case t.May():
            return May(effect, rest, _paying(effect.cost, _chain(effect.effects, rest)))
        case t.Flip():
            return Flip(effect, rest, _chain(effect.heads, rest), _chain(effect.tails, rest))
        case t.Roll():
            by_pips = {
                pips: _chain(result.effects, rest)
                for result in effect.results
                for pips in range(result.low, result.high + 1)
            }
            return Roll(effect, rest, by_pips)
        case t.Discard(at_random=True):
            return piles.DiscardAtRandom(effect, rest)
    return _PLAIN[type(effect)](effect, rest)
