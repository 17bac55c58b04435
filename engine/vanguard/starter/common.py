"""How a trial deck is written down, and the abilities that several clans share."""

from typing import Final

from msgspec import Struct, structs

from engine.core.decks import Deck
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import (
    ATTACKS,
    BOOSTS,
    DISCARD,
    FORERUNNER,
    INTERCEPTS,
    THAT,
    THIS,
    act,
    auto,
    boosts,
    named,
    power,
    vanguard_is,
    your,
)
from engine.vanguard.units import Trigger, Unit
from engine.vanguard.zones import DECK, REAR_GUARD, UNITS


class TrialDeck(Struct, frozen=True):
    code: str
    deck: Deck[Unit]  # in the order of the cards' numbers, from 001


def unit(
    clan: str,
    name: str,
    race: str | None,
    grade: int,
    power: int,
    *abilities: t.Ability,
    trigger: Trigger | None = None,
    sentinel: bool = False,
) -> Unit:
    """In the starter pool, the shield follows from the rest."""
    shield = 0 if sentinel else 10000 if grade == 0 and trigger != "draw" else 5000
    return Unit(
        key=name,
        name=name,
        clans=(clan,),
        race=race,
        grade=grade,
        power=power,
        shield=None if grade == 3 else shield,
        trigger=trigger,
        sentinel=sentinel,
        abilities=abilities,
    )


def card(
    copies: int,
    name: str,
    race: str | None,
    grade: int,
    power: int,
    *abilities: t.Ability,
    trigger: Trigger | None = None,
) -> tuple[Unit, int]:
    """A line of a trial deck, which gives it its clan."""
    return unit("", name, race, grade, power, *abilities, trigger=trigger), copies


def trial_deck(code: str, clan: str, *lines: tuple[Unit, int]) -> TrialDeck:
    cards = tuple((structs.replace(each, clans=(clan,)), copies) for each, copies in lines)
    return TrialDeck(code, Deck(f"{clan} ({code})", cards))


PAID_STRIKE: Final = auto(on=UNITS, when=ATTACKS, cost=t.CounterBlast(1), do=power(3000, "battle"))
CYCLE_A_CARD: Final = act(cost=(t.Rest(THIS), DISCARD), do=t.Draw())
PASSING_BOOSTER: Final = (
    FORERUNNER,
    auto(
        on=REAR_GUARD,
        when=BOOSTS,
        do=(power(3000, "battle", to=THAT), t.Later("end-begins", (t.Put(THIS, DECK), t.Shuffle()))),
    ),
)


def partner_of(name: str) -> t.Auto:
    return auto(on=REAR_GUARD, when=boosts(your(UNITS, named(name))), do=power(4000, "battle", to=THAT))


def strong_intercept(clan: str) -> t.Auto:
    return auto(when=INTERCEPTS, only_if=vanguard_is(clan), do=t.Give(THIS, (t.Shield(5000),), "battle"))
