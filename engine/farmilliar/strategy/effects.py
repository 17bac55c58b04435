"""What effects are worth here and now, read from their trees."""

from math import fsum
from typing import Final, TypeGuard, assert_never, get_args

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import CURSE, FARMILLIAR
from engine.farmilliar.strategy.outlook import CARD, WINNING, Outlook
from engine.farmilliar.strategy.traits import removal_worth, traits_worth
from engine.farmilliar.strategy.units import Unit, body_worth

_TARGETED: Final = frozenset(get_args(t.Targeted))
_BRANCHING: Final = frozenset((t.If, t.May, t.Flip, t.Roll))
_FULL_HAND: Final = 12  # more cards than could be played

Odds = list[tuple[float, t.Targeted]]


def is_targeted(effect: t.Effect) -> TypeGuard[t.Targeted]:
    """Several times as fast as `isinstance` with the union."""
    return type(effect) in _TARGETED


def effects_worth(outlook: Outlook, effects: tuple[t.Effect, ...], home: Unit | None) -> float:
    """`home` is the Farmilliar that has or bears the ability."""
    total = 0.0
    for index, effect in enumerate(effects):
        if not is_targeted(effect):
            total += _untargeted(outlook, effect, home)
        elif isinstance(target := effect.target, t.Choose):
            if candidates := outlook.each(target.among, home):
                total += _chosen(
                    outlook, target, candidates, on_the_chosen(outlook, effects[index:], home), home
                )
        elif isinstance(target, t.Each):
            total += worth_on(outlook, effect, outlook.each(target, home), home)
        elif home and isinstance(target, (t.This, t.Bearer)):
            total += worth_on(outlook, effect, [home], home)
    return total


def _chosen(outlook: Outlook, choice: t.Choose, units: list[Unit], effects: Odds, home: Unit | None) -> float:
    manner, count = choice.manner, choice.count
    if manner in ("strongest", "weakest"):
        strengths = [unit.strength for unit in units]
        extreme = max(strengths) if manner == "strongest" else min(strengths)
        units = [unit for unit in units if unit.strength == extreme]
    ignores_ward = manner in ("random", "theirs")
    worths = [
        choice_worth(outlook, effects, unit, home)
        for unit in units
        if ignores_ward or unit.sign > 0 or "ward" not in unit.marks
    ]
    if manner == "random":
        return fsum(worths) * count / max(len(worths), count)
    worths.sort(reverse=manner != "theirs")
    return fsum([each for each in worths[:count] if each > 0] if manner == "up-to" else worths[:count])


def on_the_chosen(outlook: Outlook, effects: tuple[t.Effect, ...], home: Unit | None) -> Odds:
    """The first effect, which chooses a Farmilliar, and those that go on to speak of it."""
    found: Odds = []
    for effect in effects:
        if is_targeted(effect):
            if not found or isinstance(effect.target, t.It):
                found.append((1.0, effect))
            elif isinstance(effect.target, t.Choose):
                break
        elif type(effect) in _BRANCHING:
            for odds, branch in _branches(outlook, effect, home):
                found += [
                    (odds, each) for each in branch if is_targeted(each) and isinstance(each.target, t.It)
                ]
    return found


def choice_worth(outlook: Outlook, effects: Odds, unit: Unit, home: Unit | None) -> float:
    total = 0.0
    for odds, effect in effects:
        total += odds * worth_on(outlook, effect, [unit], home)
    return total


def _branches(outlook: Outlook, effect: t.Effect, home: Unit | None) -> list[tuple[float, t.Branch]]:
    """Each with its odds."""
    if isinstance(effect, t.Roll):
        return [((each.high - each.low + 1) / t.DIE_FACES, each.effects) for each in effect.results]
    if isinstance(effect, t.Flip):
        return [(0.5, effect.heads), (0.5, effect.tails)]
    if isinstance(effect, t.If):
        return [(1.0, effect.effects if outlook.holds(effect.condition, home) else effect.otherwise)]
    assert isinstance(effect, t.May)
    return [(1.0, (effect.cost, *effect.effects) if effect.cost else effect.effects)]


def branching_worth(outlook: Outlook, effect: t.Effect, home: Unit | None) -> float:
    total = 0.0
    for odds, branch in _branches(outlook, effect, home):
        total += odds * effects_worth(outlook, branch, home)
    return total


def worth_on(outlook: Outlook, effect: t.Targeted, units: list[Unit], home: Unit | None) -> float:
    total = 0.0
    if isinstance(effect, t.Damage):
        for unit in units:
            amount = effect.amount * outlook.times(effect.per, home, unit) if effect.per else effect.amount
            if amount >= unit.endurance and not unit.tricks.spare_lives:
                total += removal_worth(outlook, unit)
            elif amount:
                amount = min(amount, unit.endurance)
                total -= unit.sign * unit.harm(amount)
                if unit.sign < 0:
                    total += outlook.gain_after(unit, amount)
    elif isinstance(effect, t.Give):
        return traits_worth(outlook, effect.traits, effect.until, units, home)
    elif isinstance(effect, t.Heal):
        for unit in units:
            if damage := unit.seen.damage:
                total += unit.sign * min(effect.amount or damage, damage) * unit.worth / 4
    elif isinstance(effect, (t.Destroy, t.Sacrifice)):
        for unit in units:
            total += removal_worth(outlook, unit)
    elif isinstance(effect, t.SendHome):
        for unit in units:
            total += removal_worth(outlook, unit) + unit.sign * (CARD + 0.5 * unit.seen.damage)
    elif isinstance(effect, t.Strip):
        for unit in units:
            total += unit.bearing(effect.kind) * strip_worth(effect.kind, unit)
    elif isinstance(effect, t.AttackAgain):
        for unit in units:
            if unit.sign > 0 and unit.seen.attacked and outlook.combat_is_ahead:
                total += max([foe.harm(1) for foe in outlook.foes if foe.strength < unit.might], default=0.0)
    elif not isinstance(effect, t.Pick):
        assert_never(effect)
    return total


def strip_worth(kind: t.Attachable, bearer: Unit) -> float:
    return CARD * bearer.sign * (1 if kind == CURSE else -1)


def _untargeted(outlook: Outlook, effect: t.Effect, home: Unit | None) -> float:
    me, opponent = outlook.me, outlook.opponent
    if isinstance(effect, t.Draw):
        count = effect.count * outlook.count(effect.per, home) if effect.per else effect.count
        if effect.by_opponent:
            return -0.9 * CARD * min(count, opponent.deck_size)
        return _cards(outlook, min(count, me.deck_size))
    if type(effect) in _BRANCHING:
        worth = branching_worth(outlook, effect, home)
        return max(worth, 0.0) if isinstance(effect, t.May) else worth
    if isinstance(effect, t.Recover):
        cards = effect.cards
        return 1.1 * _cards(outlook, min(effect.count, len(outlook.buried(cards.kind, cards.name))))
    if isinstance(effect, t.MoreSummons):
        waiting = len([face for face in me.hand if face.kind == FARMILLIAR]) - outlook.view.summons_left
        return 2.0 * max(min(effect.count, waiting), 0)
    if isinstance(effect, t.Discard):
        if effect.player == "you":
            return -0.8 * CARD * effect.count
        return 0.9 * CARD * min(effect.count, opponent.hand_size)
    if isinstance(effect, t.Search):
        return 1.2 * _cards(outlook, min(1, me.deck_size))
    if isinstance(effect, t.BreakToken):
        return _token(outlook)
    if isinstance(effect, t.Spend):
        return -CARD
    if isinstance(effect, t.Retrieve):
        return CARD
    if isinstance(effect, t.DiscardHand):
        return (-0.8 if effect.player == "you" else 0.9) * CARD * outlook.player(effect.player).hand_size
    if isinstance(effect, t.Revive):
        buried = outlook.buried(FARMILLIAR, effect.name)
        return max([1 + body_worth(face.strength, face.endurance) for face in buried], default=0.0)
    if isinstance(effect, t.StripOne):
        bearers = [unit for unit in outlook.each(effect.on, home) if unit.bearing(effect.kind)]
        return max([1.2 * strip_worth(effect.kind, unit) for unit in bearers], default=0.0)
    assert isinstance(effect, t.RegainToken)
    return 10.0 - len(me.tokens) if me.lost_tokens else 0.0


def _cards(outlook: Outlook, count: int) -> float:
    room = _FULL_HAND - outlook.me.hand_size
    return CARD * (count if count <= room else max(room, 0))


def _token(outlook: Outlook) -> float:
    left = len(outlook.opponent.tokens)
    if left == 1 + (not outlook.foes and len(outlook.ready) > 1) and outlook.combat_is_ahead:
        return WINNING
    return 12.0 - left if left else 0.0
