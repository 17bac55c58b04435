"""Whether an ability is worth its cost, and where its effects should go."""

from math import fsum

from msgspec import structs

from engine.core.messages import PASS, Action
from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.outlook import SHIELD_STEP, Outlook, total
from engine.vanguard.views import UnitView
from engine.vanguard.zones import DECK, FACE_DOWN_DAMAGE, FRONT_ROW, HAND, SOUL, VANGUARD

_LOW_DECK = 6


def worth_of_act(outlook: Outlook, option: Action) -> float:
    ability = outlook.unit(option.card).abilities[(option.ability or 1) - 1]
    assert isinstance(ability, t.Act)
    return _net_worth(outlook, ability, option.at or "") if ability.cost else 0


def pay(outlook: Outlook) -> Action:
    assert isinstance(outlook.about, t.Auto)
    return outlook.options[0] if _net_worth(outlook, outlook.about, "") > 0 else outlook.passing


def may(outlook: Outlook) -> Action:
    assert isinstance(outlook.about, t.May)
    return outlook.options[0] if _benefit(outlook, outlook.about.effects, "") > 0 else outlook.passing


def _net_worth(outlook: Outlook, ability: t.Act | t.Auto, place: str) -> float:
    price = fsum(_price(outlook, part, place) for part in ability.cost)
    return _benefit(outlook, ability.effects, place) - price


def _price(outlook: Outlook, part: t.CardEffect, place: str) -> float:
    match part:
        case t.CounterBlast():
            return 1.5 * part.count
        case t.SoulBlast():
            return 0.3 * part.count
        case t.Rest() if outlook.view.may_attack and place in outlook.me.circles:
            rested = structs.replace(outlook.me.circles[place], rested=True)
            return -outlook.gain({**outlook.me.circles, place: rested})
        case t.Put(target=t.This()) if place == HAND:
            return 2 if outlook.grade >= 3 else 20  # until then it may be the card to ride
        case t.Put():
            return min(map(outlook.worth_in_hand, outlook.me.hand), default=0)
        case _:
            return 0


def _benefit(outlook: Outlook, effects: tuple[t.Effect, ...], place: str) -> float:
    return fsum(_benefit_of_one(outlook, effect, place) for effect in effects)


def _benefit_of_one(outlook: Outlook, effect: t.Effect, place: str) -> float:
    match effect:
        case t.Give(target=t.This()):
            return _benefit_of_grants(outlook, effect.grants, place)
        case t.Draw():
            return 5 * effect.count if outlook.me.deck_size > _LOW_DECK else -50
        case t.Retire(target=t.Choose(among=among)):
            victims = [on for circle, on in outlook.foe.circles.items() if circle != VANGUARD]
            return 7 * any(_fits(among.match, on) for on in victims)
        case t.Stand():
            rested = [c for c, on in outlook.me.circles.items() if c in FRONT_ROW and on.rested]
            everything = isinstance(effect.target, t.Cards)
            return 8 * len(rested) if everything else 6 * any(circle != VANGUARD for circle in rested)
        case t.Put(target=t.Choose(among=among)) if DECK in among.zones:
            # A view does not tell the bot its own list, so a card already seen may have been the only copy.
            name = among.match.name if among.match else None
            return 0 if any(unit.name == name for unit in outlook.own_cards_in_sight()) else 4
        case t.Put(target=t.Choose()):
            return -3
        case t.If():
            return (
                _benefit(outlook, effect.effects, place) if _seem_to_hold(outlook, effect.conditions) else 0
            )
        case t.Call() | t.Ride():
            return 5
        case _:
            return 0


def _benefit_of_grants(outlook: Outlook, grants: tuple[t.Grant, ...], place: str) -> float:
    if battle := outlook.view.battle:
        before = battle.attack - battle.defence
        after = before + total(grants, t.Power)
        return 4 * (max(after // SHIELD_STEP, -1) - max(before // SHIELD_STEP, -1))
    if place not in outlook.me.circles or not outlook.view.may_attack:
        return 0
    lost_drive = place == VANGUARD and t.Loses("twin-drive") in grants
    return outlook.gain(outlook.with_grants(place, grants)) - 5 * lost_drive


def _fits(match: t.Match | None, on: UnitView) -> bool:
    return match is None or match.fits(on.unit.name, on.unit.clans, on.unit.grade)


def _seem_to_hold(outlook: Outlook, conditions: tuple[t.Condition, ...]) -> bool:
    """True only of counts of the bot's own soul or hand: what it cannot tell, it does not pay for."""
    piles = {(SOUL,): outlook.me.soul, (HAND,): outlook.me.hand}
    for condition in conditions:
        if not isinstance(condition, t.Count) or condition.cards.whose != "you":
            return False
        match = condition.cards.match or t.Match()
        pile = next((units for zones, units in piles.items() if zones == condition.cards.zones), None)
        if pile is None or not condition.allows(sum(match.fits(u.name, u.clans, u.grade) for u in pile)):
            return False
    return True


def choose(outlook: Outlook) -> Action:
    return max(outlook.options, key=lambda option: _appeal(outlook, option))


def _appeal(outlook: Outlook, option: Action) -> float:
    place, effect = option.at or "", outlook.about
    if option.do == PASS:
        return -100
    if option.owner is not None:
        victim = outlook.foe.circles.get(place)
        return victim.power + 2000 * (place in FRONT_ROW) if victim else 0
    if place == HAND:
        return -outlook.worth_in_hand(outlook.unit(option.card))
    if place not in outlook.me.circles:
        return place == FACE_DOWN_DAMAGE  # the one to heal, or to turn back up
    unit = outlook.me.circles[place]
    if isinstance(effect, t.Give):
        return _use_for_a_bonus(outlook, place, effect.grants) + unit.power / 100_000
    if isinstance(effect, t.Stand):
        return unit.rested * (unit.power + 20_000 * (place in FRONT_ROW))
    return -unit.power / 1000


def _use_for_a_bonus(outlook: Outlook, circle: str, grants: tuple[t.Grant, ...]) -> float:
    battle, unit = outlook.view.battle, outlook.me.circles[circle]
    if not outlook.my_turn:
        return circle == VANGUARD
    if battle and circle == battle.attacker:
        hits = battle.attack >= battle.defence
        if total(grants, t.Critical):
            return 3 if hits and battle.target == VANGUARD else 0
        return 3 if not hits and battle.attack + total(grants, t.Power) >= battle.defence else 0.5
    if circle not in FRONT_ROW:
        return 0
    about_to_stand = circle != VANGUARD and any(card.trigger == "stand" for card in outlook.me.trigger)
    return 2.5 if unit.rested and about_to_stand else 0 if unit.rested else 2
