"""What it is worth to give a card power, keywords or restrictions for a while."""

from typing import Final

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.battle import STANDS
from engine.buddyfight.strategy.guesses import Scope, amount
from engine.buddyfight.strategy.outlook import Outlook, Spot
from engine.buddyfight.views import CardView
from engine.buddyfight.zones import CENTRE, FIGHTER, ITEM

_INFINITE: Final = 1_000_000
_SHELTERS: Final = ("be-destroyed", "be-attacked")
_TRIFLE: Final = 0.05

Grants = tuple[t.Grant, ...]


class Boost:
    """Some grants, added up."""

    __slots__ = ("critical", "defense", "disarms", "gained", "is_harmful", "lost", "power", "shelters")

    def __init__(self, outlook: Outlook, grants: Grants, scope: Scope) -> None:
        self.power = 0
        self.defense = 0
        self.critical = 0
        self.gained: list[str] = []  # keywords
        self.lost: list[str] = []
        self.shelters = False
        self.disarms = False
        self.is_harmful = False
        for grant in grants:
            if isinstance(grant, (t.Power, t.Defense, t.Critical)):
                self._add_figure(grant, amount(outlook, grant.amount, scope))
            else:
                self._add(grant)

    def _add_figure(self, grant: t.Grant, added: int) -> None:
        if isinstance(grant, t.Power):
            self.power += added
        elif isinstance(grant, t.Defense):
            self.defense += added
        else:
            self.critical += added
        self.is_harmful = self.is_harmful or added < 0

    def _add(self, grant: t.Grant) -> None:
        if isinstance(grant, t.Keyword):
            self.gained.append(grant.name)
        elif isinstance(grant, t.InfinitePower):
            self.power += _INFINITE
        elif isinstance(grant, t.Cannot):
            self.shelters = self.shelters or (grant.what in _SHELTERS and not grant.by)
            self.disarms = self.disarms or grant.what == "attack"
            self.is_harmful = self.is_harmful or not grant.what.startswith("be-")
        elif isinstance(grant, t.Loses):
            self.lost.append(grant.name)
            self.is_harmful = True
        elif isinstance(grant, t.CriticalAtMost):
            self.is_harmful = True

    def is_new(self, keyword: str, card: CardView) -> bool:
        return keyword in self.gained and keyword not in card.keywords

    def further_damage(self, card: CardView) -> int:
        """By the attacks that it adds."""
        stands = [STANDS.get(keyword, 0) for keyword in self.gained if keyword not in card.keywords]
        return max(stands) * card.critical if stands else 0


def worth(outlook: Outlook, spot: Spot, grants: Grants, scope: Scope) -> float:
    """If nothing comes of it now, a trifle still sends good things to own cards and bad ones to others."""
    card = outlook.at(spot)
    if card is None:
        return 0.0
    boost = Boost(outlook, grants, scope)
    trifle = _TRIFLE * outlook.sign(spot[0]) * (-1 if boost.is_harmful else 1)
    if outlook.is_attacking(spot):
        return trifle + _attacking(outlook, spot, card, boost)
    if outlook.is_attacked(spot):
        return trifle + _attacked(outlook, spot, card, boost)
    if outlook.view.battle is None and outlook.readiness(spot):
        return trifle + _before_attacking(outlook, spot, card, boost)
    return trifle


def _attacking(outlook: Outlook, spot: Spot, card: CardView, boost: Boost) -> float:
    loses = "penetrate" in boost.lost and "penetrate" in card.keywords
    penetrating = (boost.is_new("penetrate", card) - loses) * card.critical
    after = outlook.battle(power=boost.power, critical=boost.critical, penetrating=penetrating)
    return after - outlook.battle() + outlook.sign(spot[0]) * boost.further_damage(card)


def _attacked(outlook: Outlook, spot: Spot, card: CardView, boost: Boost) -> float:
    now = outlook.battle()
    after = 0.0 if boost.shelters else outlook.battle(power=-boost.defense)
    if after or not boost.is_new("counterattack", card):
        return after - now
    reach = card.power + boost.power
    attackers = [seen.spot for seen in outlook.battling() if seen.seat != spot[0] and seen.place != ITEM]
    prey = [outlook.removal(each) for each in attackers if (foe := outlook.at(each)) and foe.defense <= reach]
    return max(prey, key=abs, default=0.0) - now


def _before_attacking(outlook: Outlook, spot: Spot, card: CardView, boost: Boost) -> float:
    if boost.disarms:
        return -outlook.sign(spot[0]) * outlook.readiness(spot)
    gained = first_blow(outlook, spot, card, boost) - first_blow(outlook, spot, card, None)
    return gained / 2 + outlook.sign(spot[0]) * boost.further_damage(card)


def first_blow(outlook: Outlook, spot: Spot, card: CardView, boost: Boost | None) -> float:
    """Of the card alone, at the centre or else at the fighter."""
    defender, power, critical, pierces = 1 - spot[0], card.power, card.critical, "penetrate" in card.keywords
    if boost is not None:
        power, critical = power + boost.power, critical + boost.critical
        pierces = pierces or "penetrate" in boost.gained
    target = CENTRE if CENTRE in outlook.view.players[defender].areas else FIGHTER
    return outlook.hit(defender, target, power, critical, critical * pierces)
