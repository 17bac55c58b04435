"""What effects are worth here and now, read from their trees."""

from collections.abc import Sequence
from typing import Final, assert_never

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.interpreter import DIE_FACES
from engine.farmilliar.faces import CURSE, FARMILLIAR
from engine.farmilliar.figures import CANNOT_ATTACK
from engine.farmilliar.strategy.fighting import best_attack, strength_now
from engine.farmilliar.strategy.outlook import CARD, RAID, Outlook, harm, worth
from engine.farmilliar.views import PieceView

_WINNING: Final = 100.0
_KEYWORD_WORTH: Final = {"fierce": 2.0, "guard": 0.5, "stubborn": 0.7, "ward": 0.6}


def effects_worth(outlook: Outlook, effects: Sequence[t.Effect], home: PieceView | None) -> float:
    """`home` is the Farmilliar that has or bears the ability."""
    total = 0.0
    for index, effect in enumerate(effects):
        if not isinstance(effect, t.Targeted):
            total += _untargeted(outlook, effect, home)
        elif isinstance(choice := effect.target, t.Choose):
            candidates = outlook.each(choice.among, home)
            allowed = (p for p in candidates if p.seat == outlook.seat or "ward" not in p.marks)
            worths = sorted((choice_worth(outlook, effects[index:], p, home) for p in allowed), reverse=True)
            total += sum(worths[: choice.count])
        elif isinstance(effect.target, t.Each):
            total += sum(worth_on(outlook, effect, p, home) for p in outlook.each(effect.target, home))
        elif isinstance(effect.target, t.This | t.Bearer) and home:
            total += worth_on(outlook, effect, home, home)
    return total


def choice_worth(
    outlook: Outlook, effects: Sequence[t.Effect], piece: PieceView, home: PieceView | None
) -> float:
    """Of choosing it for the first effect, with those that go on to speak of it."""
    total = 0.0
    for index, effect in enumerate(effects):
        if isinstance(effect, t.Targeted):
            if index and isinstance(effect.target, t.Choose):
                break
            if not index or isinstance(effect.target, t.It):
                total += worth_on(outlook, effect, piece, home)
    return total


def worth_on(outlook: Outlook, effect: t.Targeted, piece: PieceView, home: PieceView | None) -> float:
    sign = outlook.sign(piece)
    match effect:
        case t.Damage():
            amount = effect.amount * outlook.times(effect.per, home, piece)
            return _removal(outlook, piece) if amount >= piece.endurance else -sign * harm(piece, amount)
        case t.Heal():
            return sign * min(effect.amount or piece.damage, piece.damage) * worth(piece) / 4
        case t.Give():
            return sum(_gift(outlook, trait, effect.until, piece, home) for trait in effect.traits)
        case t.Destroy() | t.Sacrifice():
            return _removal(outlook, piece)
        case t.SendHome():
            return _removal(outlook, piece) + sign * (CARD + 0.5 * piece.damage)
        case t.AttackAgain():
            return (
                best_attack(outlook, piece) if sign > 0 and piece.attacked and outlook.combat_is_ahead else 0
            )
        case t.Strip():
            stripped = sum(face.kind == effect.kind for face in piece.borne)
            return stripped * CARD * (sign if effect.kind == CURSE else -sign)
        case _:
            assert_never(effect)


def lasting_worth(outlook: Outlook, trait: t.Trait, piece: PieceView, home: PieceView | None) -> float:
    """Of a trait that stays. It matters more on a Farmilliar that will live long."""
    sign, life = outlook.sign(piece), 0.5 + 0.25 * min(piece.endurance, 4)
    match trait:
        case t.Strength():
            change = max(trait.amount * outlook.times(trait.per, home, piece), -piece.strength)
            rivals = outlook.foes if sign > 0 else outlook.own
            is_needless = change > 0 and all(piece.strength > rival.strength + 1 for rival in rivals)
            return sign * change * life * (0.5 if is_needless else 0.8) + strength_now(outlook, piece, change)
        case t.Endurance() if -trait.amount >= piece.endurance:
            return _removal(outlook, piece)
        case t.Endurance():
            return sign * trait.amount * worth(piece) / 5
        case t.Keyword():
            return 0 if trait.name in piece.marks else sign * _KEYWORD_WORTH[trait.name] * worth(piece) / 5
    return 0 if CANNOT_ATTACK in piece.marks else -sign * 0.4 * min(piece.strength, 8) * life


def _gift(
    outlook: Outlook, trait: t.Trait, until: t.Duration, piece: PieceView, home: PieceView | None
) -> float:
    spans_their_turn = until == "your-next-turn"
    if isinstance(trait, t.Strength):
        change = trait.amount * outlook.times(trait.per, home, piece)
        defence = 0.2 * outlook.sign(piece) * max(change, -piece.strength) * spans_their_turn
        return strength_now(outlook, piece, change) + defence
    if isinstance(trait, t.Endurance) and -trait.amount >= piece.endurance:
        return _removal(outlook, piece)
    matters = spans_their_turn or (piece in outlook.ready and bool(outlook.foes))
    return 0.5 * lasting_worth(outlook, trait, piece, home) * matters


def _removal(outlook: Outlook, piece: PieceView) -> float:
    if piece.seat == outlook.seat:
        return -worth(piece) - RAID * (len(outlook.own) == 1)
    opens_the_way = len(outlook.foes) == 1 and bool(outlook.ready) and not outlook.view.raided
    return worth(piece) + RAID * opens_the_way


def _untargeted(outlook: Outlook, effect: t.Effect, home: PieceView | None) -> float:
    me = outlook.me
    match effect:
        case t.If():
            return effects_worth(outlook, effect.effects, home) * outlook.holds(effect.condition, home)
        case t.Flip():
            return (
                effects_worth(outlook, effect.heads, home) + effects_worth(outlook, effect.tails, home)
            ) / 2
        case t.Roll():
            worths = ((r.high - r.low + 1) * effects_worth(outlook, r.effects, home) for r in effect.results)
            return sum(worths) / DIE_FACES
        case t.Draw():
            return CARD * min(effect.count, me.deck_size)
        case t.Discard(player="you"):
            return -0.8 * CARD * effect.count
        case t.Discard():
            return 0.9 * CARD * min(effect.count, outlook.opponent.hand_size)
        case t.Recover():
            return 1.1 * CARD * min(effect.count, len(outlook.buried(effect.cards)))
        case t.Search():
            return 1.2 * CARD * bool(me.deck_size)
        case t.MoreSummons():
            waiting = sum(face.kind == FARMILLIAR for face in me.hand) - outlook.view.summons_left
            return 2 * max(min(effect.count, waiting), 0)
        case t.BreakToken():
            return _token(outlook)
        case t.Spend():
            return -CARD
    return 0


def _token(outlook: Outlook) -> float:
    left = len(outlook.opponent.tokens)
    if left == 1 + (not outlook.foes and len(outlook.ready) > 1) and outlook.combat_is_ahead:
        return _WINNING
    return 12 - left if left else 0
