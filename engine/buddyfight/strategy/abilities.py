"""What an ability is worth now, judged by its tree."""

from math import fsum
from operator import itemgetter
from typing import Final, cast, get_args

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.pronouns import seats_of
from engine.buddyfight.strategy import boosts
from engine.buddyfight.strategy.cards import on_card
from engine.buddyfight.strategy.guesses import NO_SCOPE, Scope, amount, found, odds, scope_of
from engine.buddyfight.strategy.outlook import CARD, WIN, Outlook, Seen
from engine.buddyfight.strategy.traits import traits_of
from engine.buddyfight.zones import CENTRE, DECK, HAND

_IDLE: Final = 0.4 * CARD  # a card in hand that neither fights nor defends
_FIXED: Final[dict[type, float]] = {
    t.WinGame: WIN,
    t.ExtraTurn: 12.0,
    t.ExtraAttackPhase: 5.0,
    t.NullifyLifelink: 3.0,
}
_LATER: Final = 0.4  # how much counts of what an ability may do some time later
_WHOLE_HAND: Final = t.Cards("you", (HAND,))
_ON_CARDS: Final = frozenset(get_args(t.CardEffect))
_PRONOUNS: Final = frozenset(get_args(t.Pronoun))
_BY_WORTH: Final = itemgetter(0)

Effects = tuple[t.Effect, ...]


def price(outlook: Outlook, cost: tuple[t.Payment, ...], scope: Scope) -> float:
    return -worth(outlook, cost, scope) if cost else 0.0


def best_use(outlook: Outlook, effects: Effects, target: t.Cards | None, scope: Scope) -> float:
    if target is None:
        return worth(outlook, effects, scope)
    uses = [worth(outlook, effects, scope.about([seen])) for seen in found(outlook, target, scope)]
    return max(uses) if uses else 0.0


def worth(outlook: Outlook, effects: Effects, scope: Scope) -> float:
    total = 0.0
    given: boosts.Grants = ()
    for index, effect in enumerate(effects):
        if type(effect) not in _ON_CARDS:
            total += _not_on_cards(outlook, effect, given, scope)
        elif isinstance(effect, t.Pick):
            rest = effects[index + 1 :]
            ranked = _ranked(outlook, effect, effect.target, scope, rest)
            return total + worth(outlook, rest, scope.about([seen for _, seen in ranked]))
        elif isinstance(effect, t.Give) and isinstance(effects[-1], t.AttackWith):
            given += effect.grants
        else:
            deed = cast("t.CardEffect", effect)
            ranked = _ranked(outlook, deed, deed.target, scope, ())
            total += _on_cards(outlook, deed, ranked)
            if type(deed.target) not in _PRONOUNS:
                scope = scope.about([seen for _, seen in ranked])
    return total


def _ranked(
    outlook: Outlook, effect: t.CardEffect, selector: t.Selector, scope: Scope, rest: Effects
) -> list[tuple[float, Seen]]:
    """The cards that would be affected, each with its worth. That of a Pick is the worth of the `rest`."""
    if isinstance(selector, t.Together):
        return [each for part in selector.parts for each in _ranked(outlook, effect, part, scope, rest)]
    ranked: list[tuple[float, Seen]] = []
    for seen in found(outlook, selector, scope):
        if ranked and seen.is_like(ranked[-1][1]):
            ranked.append(ranked[-1])
        elif isinstance(effect, t.Pick):
            ranked.append((worth(outlook, rest, scope.about([seen])), seen))
        else:
            ranked.append((on_card(outlook, effect, seen, scope), seen))
    if not isinstance(selector, t.Choose):
        return ranked
    ranked.sort(key=_BY_WORTH, reverse=not selector.by_opponent)
    if selector.up_to or selector.count is None:
        ranked = [each for each in ranked if (each[0] > 0) != selector.by_opponent]
    return ranked if selector.count is None else ranked[: max(0, amount(outlook, selector.count, scope))]


def _on_cards(outlook: Outlook, effect: t.CardEffect, ranked: list[tuple[float, Seen]]) -> float:
    total, milled = 0.0, 0
    for each, seen in ranked:
        total += each
        milled += seen.place == DECK and seen.seat == outlook.seat
    if not isinstance(effect, t.Put):
        return total
    if effect.target == _WHOLE_HAND:
        return -_whole_hand(outlook)
    return -WIN if milled >= outlook.mine.deck_size else total


def _whole_hand(outlook: Outlook) -> float:
    """It is given up last, when all that can be played has been. One card is the spell that asks for it."""
    hand = [traits_of(card) for card in outlook.mine.hand]
    return max(0.0, fsum([CARD if card.guards or card.is_monster else _IDLE for card in hand]) - _IDLE)


def _not_on_cards(outlook: Outlook, effect: t.Effect, given: boosts.Grants, scope: Scope) -> float:
    if isinstance(effect, t.PayGauge):
        return -outlook.gauge_card(outlook.seat) * effect.count
    if isinstance(effect, t.NullifyAttack):
        return outlook.nullifying()
    if isinstance(effect, t.Draw):
        count = max(0, amount(outlook, effect.count, scope))
        if effect.by_opponent:
            return -CARD * count
        return -WIN if count + 1 >= outlook.mine.deck_size else CARD * count
    if isinstance(effect, (t.GainLife, t.PayLife, t.DealDamage, t.SetLife, t.Reduce)):
        return _on_life(outlook, effect, scope)
    if isinstance(effect, t.AttackWith):
        return _ordered_attack(outlook, effect, given, scope)
    if isinstance(effect, t.NullifyPlay):
        return _nullified(outlook)
    return _FIXED.get(type(effect)) or _flow(outlook, effect, scope)


def _on_life(
    outlook: Outlook, effect: t.GainLife | t.PayLife | t.DealDamage | t.SetLife | t.Reduce, scope: Scope
) -> float:
    seat, life = outlook.seat, outlook.mine.life
    if isinstance(effect, t.GainLife):
        return max(0, amount(outlook, effect.amount, scope)) * (-1.0 if effect.by_opponent else 1.0)
    if isinstance(effect, t.PayLife):
        return outlook.damage(seat, effect.count)
    if isinstance(effect, t.DealDamage):
        damage = amount(outlook, effect.amount, scope)
        return fsum([outlook.damage(each, damage) for each in seats_of(effect.to or "opponent", seat)])
    if isinstance(effect, t.SetLife):
        lost = life - effect.life
        return outlook.damage(seat, lost) if lost > 0 else float(-lost) if life else WIN
    coming = outlook.incoming()
    left = 0 if effect.by is None else max(0, coming - effect.by)
    return outlook.damage(seat, left) - outlook.damage(seat, coming)


def _nullified(outlook: Outlook) -> float:
    """What the opponent's play would be worth to them, and at least the two cards that it costs to stop."""
    plays = outlook.view.plays
    spell = traits_of(plays[-1].card).spell if plays and plays[-1].seat != outlook.seat else None
    theirs = Outlook(outlook.view, 1 - outlook.seat)
    return max(2 * CARD, best_use(theirs, spell.effects, spell.target, NO_SCOPE) if spell else 0.0)


def _flow(outlook: Outlook, effect: t.Effect, scope: Scope) -> float:
    if isinstance(effect, t.If):
        chance = odds(outlook, effect.conditions, scope)
        then = chance * worth(outlook, effect.then, scope) if chance else 0.0
        return then + (1 - chance) * worth(outlook, effect.otherwise, scope)
    if isinstance(effect, t.IfDone):
        return _if_done(outlook, effect, scope)
    if isinstance(effect, t.May):
        taken, declined = offer(outlook, effect, scope), worth(outlook, effect.otherwise, scope)
        return min(taken, declined) if effect.by_opponent else max(taken, declined)
    if isinstance(effect, t.Either):
        modes = [mode for mode in effect.modes if odds(outlook, mode.conditions, scope)]
        return max(
            [worth(outlook, m.effects, scope) - price(outlook, m.cost, scope) for m in modes], default=0.0
        )
    if isinstance(effect, t.Repeat):
        return max(0, amount(outlook, effect.times, scope)) * worth(outlook, effect.effects, scope)
    if isinstance(effect, t.RockPaperScissors):
        return (worth(outlook, effect.win, scope) + worth(outlook, effect.lose, scope)) / 2
    return standing(outlook, effect.ability, scope) if isinstance(effect, t.Lasting) else 0.0


def _if_done(outlook: Outlook, effect: t.IfDone, scope: Scope) -> float:
    attempt, undone = effect.attempt, worth(outlook, effect.otherwise, scope)
    if isinstance(attempt, t.May):
        return max(worth(outlook, (*attempt.cost, *attempt.effects, *effect.then), scope), undone)
    if isinstance(attempt, t.CardEffect) and not found(outlook, attempt.target, scope):
        return undone
    return worth(outlook, (attempt, *effect.then), scope)


def offer(outlook: Outlook, may: t.May, scope: Scope) -> float:
    """The worth of its being taken up, by whoever decides."""
    payer = Outlook(outlook.view, 1 - outlook.seat) if may.by_opponent else outlook
    paid = price(payer, may.cost, scope)
    return worth(outlook, may.effects, scope) + (paid if may.by_opponent else -paid)


def standing(outlook: Outlook, ability: t.Auto | t.Cont | t.Rule, scope: Scope) -> float:
    """Of an ability that is left behind for a while."""
    if isinstance(ability, t.Rule):
        return _LATER
    if isinstance(ability, t.Cont):
        cards = found(outlook, ability.target, scope)
        return fsum([boosts.worth(outlook, seen.spot, ability.grants, scope) for seen in cards])
    event = ability.when
    if event.event == "would-be-damaged":
        return worth(outlook, ability.effects, scope)
    if event.event in ("would-be-destroyed", "would-leave") and not isinstance(event.who, str):
        is_at_stake = any(outlook.is_attacked(seen.spot) for seen in found(outlook, event.who, scope))
        return max(0.0, -outlook.battle()) if is_at_stake else 0.0
    return _LATER * worth(outlook, ability.effects, scope_of(outlook, event, scope.this))


def _ordered_attack(outlook: Outlook, effect: t.AttackWith, given: boosts.Grants, scope: Scope) -> float:
    card = outlook.at(scope.that[0].spot) if scope.that else None
    if card is None or card.rested or outlook.view.turn == 1 or scope.that[0].seat != outlook.seat:
        return 0
    hit = boosts.first_blow(outlook, scope.that[0].spot, card, boosts.Boost(outlook, given, scope))
    return hit + (
        worth(outlook, effect.on_damage, scope) if hit and CENTRE not in outlook.theirs.areas else 0.0
    )
