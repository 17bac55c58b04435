"""Whether an ability is worth its cost."""

from typing import Final

from engine.core.messages import Action
from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.appraisal import Appraisal
from engine.vanguard.strategy.outlook import Outlook
from engine.vanguard.strategy.spots import EVERYWHERE, TYPICAL, Spot, roles_of, spot_at, spots_of
from engine.vanguard.strategy.summaries import sequels_in
from engine.vanguard.zones import BIND, DAMAGE, DECK, DROP, HAND, SOUL

_SPENDING: Final = (t.CounterBlast, t.Rest, t.Movement, t.Lock)
# Where a card is by the time that it answers its own departure.
_GONE_TO: Final = {
    "ridden": SOUL,
    "put-into-soul": SOUL,
    "dropped": DROP,
    "put-into-damage": DAMAGE,
    "returned-to-hand": HAND,
    "bound": BIND,
}


def worth_of_act(outlook: Outlook, option: Action) -> float:
    """An ability that spends nothing could be used for ever, and so is left alone."""
    this = spot_at(outlook.view, outlook.seat, option.at, option.card)
    printed = this.unit.abilities[(option.ability or 1) - 1 :]
    acts = printed[:1] or [ability for ability in _abilities_of(this) if isinstance(ability, t.Act)]
    ability = acts[-1] if acts else None
    if not isinstance(ability, t.Act):
        return 0
    is_limited = ability.once or ability.once_a_turn or any(isinstance(p, _SPENDING) for p in ability.cost)
    return net_worth(outlook, ability, this) - (option.at == HAND) if is_limited else 0


def net_worth(outlook: Outlook, ability: t.Act | t.Auto, this: Spot) -> float:
    appraisal = Appraisal(outlook, this, ability.when if isinstance(ability, t.Auto) else None)
    return appraisal.of((*ability.cost, *ability.effects))


def pay_or_accept(outlook: Outlook) -> Action:
    about = outlook.about
    appraisal, later = in_the_midst(outlook)
    if isinstance(about, t.Auto):
        worth = appraisal.of((*about.cost, *about.effects))
    else:
        assert isinstance(about, t.May | t.Pay)
        sequel = tuple(each for each in later[:1] if isinstance(each, t.If) and t.Did() in each.conditions)
        worth = appraisal.of((*(about.cost if isinstance(about, t.Pay) else about.effects), *sequel))
    return outlook.options[0] if worth > 0 else outlook.passing


def in_the_midst(outlook: Outlook) -> tuple[Appraisal, tuple[t.Effect, ...]]:
    """The ability that is asking, and the effects that follow the one that asks."""
    view, about = outlook.view, outlook.about
    copies = spots_of(view, outlook.seat, EVERYWHERE, outlook.card or "")
    asking = [(spot, each) for spot in copies for each in _abilities_of(spot) if about in sequels_in(each)]
    if not asking:
        return Appraisal(outlook, copies[0] if copies else Spot(outlook.seat, DECK, TYPICAL)), ()
    this, ability = asking[0]
    if len(asking) > 1:  # a view does not say which copy it is
        this, ability = max(asking, key=lambda pair: (_is_in_place(*pair), bool(roles_of(view, pair[0]))))
    return Appraisal(outlook, this, ability.when if isinstance(ability, t.Auto) else None), sequels_in(
        ability
    )[about]


def _is_in_place(spot: Spot, ability: t.Ability) -> bool:
    if (
        isinstance(ability, t.Auto)
        and isinstance(ability.when.who, t.This)
        and ability.when.event in _GONE_TO
    ):
        return spot.zone == _GONE_TO[ability.when.event]
    return spot.zone in ability.zones


def _abilities_of(spot: Spot) -> tuple[t.Ability, ...]:
    if spot.on is None or not spot.on.traits:
        return spot.unit.abilities
    return (*spot.unit.abilities, *[trait.ability for trait in spot.on.traits if isinstance(trait, t.Gains)])
