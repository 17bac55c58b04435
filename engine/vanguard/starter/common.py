"""How a trial deck is written down, and the abilities that several clans share."""

from typing import Final

from msgspec import Struct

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


class Entry(Struct, frozen=True):
    copies: int
    name: str
    race: str | None
    grade: int
    power: int
    abilities: tuple[t.Ability, ...]
    trigger: Trigger | None

    @property
    def shield(self) -> int | None:
        """In these decks the shield follows from the grade and the trigger."""
        if self.grade == 3:
            return None
        return 10000 if self.grade == 0 and self.trigger != "draw" else 5000


class TrialDeck(Struct, frozen=True):
    code: str
    deck: Deck[Unit]  # in the order of the cards' numbers, from 001


def card(
    copies: int,
    name: str,
    race: str | None,
    grade: int,
    power: int,
    *abilities: t.Ability,
    trigger: Trigger | None = None,
) -> Entry:
    return Entry(copies, name, race, grade, power, abilities, trigger)


def trial_deck(code: str, clan: str, *entries: Entry) -> TrialDeck:
    def unit(entry: Entry) -> Unit:
        return Unit(
            key=entry.name,
            name=entry.name,
            clans=(clan,),
            race=entry.race,
            grade=entry.grade,
            power=entry.power,
            shield=entry.shield,
            trigger=entry.trigger,
            abilities=entry.abilities,
        )

    return TrialDeck(code, Deck(f"{clan} ({code})", tuple((unit(entry), entry.copies) for entry in entries)))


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
