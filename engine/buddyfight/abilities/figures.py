"""What a card's figures and keywords come to, given its grants."""

from collections.abc import Sequence
from typing import Final

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.cards import Card

Bonus = t.Power | t.Defense | t.Critical | t.Size

INFINITE: Final = 10**9  # a power that no sum of values reaches
_ADDS_TO: Final = {"power": t.Power, "defense": t.Defense, "critical": t.Critical, "size": t.Size}


def figure(card: Card, name: t.FigureName, given: Sequence[t.Grant]) -> int:
    base: int = getattr(card.printed, name)
    if not given:
        return base
    added, most = 0, INFINITE
    for grant in given:
        if isinstance(grant, Bonus):
            if type(grant) is _ADDS_TO[name] and isinstance(grant.amount, int):
                added += grant.amount
        elif isinstance(grant, t.CriticalAtMost) and name == "critical":
            most = min(most, grant.limit)
        elif isinstance(grant, t.InfinitePower) and name == "power":
            return INFINITE
    return max(0, min(base + added, most))


def keywords_with(card: Card, given: Sequence[t.Grant]) -> frozenset[str]:
    if not given:
        return card.face.keywords
    gained = {grant.name for grant in given if isinstance(grant, t.Keyword)}
    return (card.face.keywords | gained) - {grant.name for grant in given if isinstance(grant, t.Loses)}
