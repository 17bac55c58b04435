"""Whether an ability is worth its cost."""

from math import fsum

from msgspec import structs

from engine.core.messages import Action
from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.conditions import seem_to_hold
from engine.vanguard.strategy.outlook import SHIELD_STEP, Outlook, fits, total
from engine.vanguard.zones import DAMAGE, DECK, DROP, FRONT_ROW, HAND, REAR_CIRCLES, ROW_OF, SOUL, VANGUARD

_LOW_DECK = 6
_COPIES = 4


def worth_of_act(outlook: Outlook, option: Action) -> float:
    ability = outlook.unit(option.card).abilities[(option.ability or 1) - 1]
    assert isinstance(ability, t.Act)
    return net_worth(outlook, ability, option.at or "") if ability.cost else 0


def pay(outlook: Outlook) -> Action:
    assert isinstance(outlook.about, t.Auto)
    return outlook.options[0] if net_worth(outlook, outlook.about, "") > 0 else outlook.passing


def may(outlook: Outlook) -> Action:
    assert isinstance(outlook.about, t.May)
    return outlook.options[0] if _benefit(outlook, outlook.about.effects, "") > 0 else outlook.passing


def net_worth(outlook: Outlook, ability: t.Act | t.Auto, place: str) -> float:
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
        case t.Put(target=t.Choose(among=among)) if DROP in among.zones:
            return 0
        case t.Put(target=t.Choose(among=among, count=count)):
            worths = (outlook.worth_in_hand(unit) for unit in outlook.me.hand if fits(among.match, unit))
            return fsum(sorted(worths)[:count])
        case _:
            return 0


def _benefit(outlook: Outlook, effects: tuple[t.Effect, ...], place: str) -> float:
    return fsum(_benefit_of_one(outlook, effect, place) for effect in effects)


def _benefit_of_one(outlook: Outlook, effect: t.Effect, place: str) -> float:
    match effect:
        case t.Give(target=t.This()):
            return _benefit_of_grants(outlook, effect.grants, place)
        case t.Give(target=t.Choose(among=among)) if t.CannotBeHit() in effect.grants:
            return 30 * is_worth_sheltering(outlook, among.match)
        case t.Draw():
            return 5 * effect.count if outlook.me.deck_size > _LOW_DECK else -50
        case t.Retire(target=t.Choose(among=among)):
            return 7 * _has_a_victim(outlook, among.match)
        case t.Lock(target=t.Choose(among=among)):
            return 4 * _has_a_victim(outlook, among.match)
        case t.Delete():
            return 0 if outlook.foe.circles[VANGUARD].deleted else 20
        case t.Legion(target=t.Choose(among=among)):
            in_sight = sum(fits(among.match, unit) for unit in outlook.own_cards_in_sight())
            return 15 * (in_sight < _COPIES or any(fits(among.match, unit) for unit in outlook.me.drop))
        case t.WinGame():
            return 1000
        case t.LoseGame():
            return 1000 if effect.who == "opponent" else -1000
        case t.Stand():
            rested = [c for c, on in outlook.me.circles.items() if c in FRONT_ROW and on.rested]
            everything = isinstance(effect.target, t.Cards)
            return 8 * len(rested) if everything else 6 * any(circle != VANGUARD for circle in rested)
        case t.Put(target=t.Choose(among=among)) if DECK in among.zones:
            # A view does not tell the bot its own list, so a card already seen may have been the only copy.
            names = among.match.names if among.match else ()
            return 0 if any(unit.name in names for unit in outlook.own_cards_in_sight()) else 4
        case t.Put(target=t.Choose(among=among), to="hand") if DAMAGE in among.zones:
            me = outlook.me
            worths = [outlook.worth_in_hand(unit) + 1.5 for unit in me.face_down_damage]
            return max([*worths, *map(outlook.worth_in_hand, me.face_up_damage)], default=0)
        case t.Put(target=t.Choose()):
            return -3
        case t.If():
            holds = seem_to_hold(effect.conditions, {SOUL: outlook.me.soul, HAND: outlook.me.hand})
            return _benefit(outlook, effect.effects, place) if holds else 0
        case t.Call():
            return 5 * bool(outlook.open_circles)
        case t.Ride():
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
    if t.AttacksAll() in grants:
        return (
            0
            if t.AttacksAll() in outlook.me.circles[place].traits
            else 5 * len(outlook.foe.circles.keys() & REAR_CIRCLES)
        )
    lost_drive = place == VANGUARD and t.Loses("twin-drive") in grants
    return outlook.gain(outlook.with_grants(place, grants)) - 5 * lost_drive


def _has_a_victim(outlook: Outlook, match: t.Match | None) -> bool:
    return any(
        circle in REAR_CIRCLES
        and fits(match, on.unit)
        and (match is None or match.row in (None, ROW_OF[circle]))
        for circle, on in outlook.foe.circles.items()
    )


def is_worth_sheltering(outlook: Outlook, match: t.Match | None) -> bool:
    """Whether one of the bot's own units is under attack, and an effect with this test could save it."""
    battle = outlook.view.battle
    if battle is None or outlook.view.facing[outlook.view.turn_seat] != outlook.seat:
        return False
    return battle.targets[0].can_be_hit and fits(match, outlook.me.circles[battle.target].unit)
