from typing import Final

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import (
    HITS,
    HITS_A_VANGUARD,
    UNFLIP,
    act,
    auto,
    choose,
    clan,
    opposing,
    power,
    vanguard_is,
    your,
)
from engine.vanguard.starter.common import (
    CYCLE_A_CARD,
    PAID_STRIKE,
    PASSING_BOOSTER,
    card,
    partner_of,
    strong_intercept,
    trial_deck,
)
from engine.vanguard.zones import REAR_GUARD, UNITS, VANGUARD

CLAN: Final = "Nova Grappler"

_RUTILE: Final = (
    auto(on=VANGUARD, when=t.When("hits", your(REAR_GUARD), other=opposing(VANGUARD)), do=UNFLIP),
    auto(
        on=VANGUARD,
        when=HITS_A_VANGUARD,
        cost=t.CounterBlast(2),
        do=t.Stand(choose(your(REAR_GUARD, clan(CLAN)))),
    ),
)
_INVINCIBLE: Final = (
    auto(on=VANGUARD, when=t.When("main-begins", "you"), do=(t.SoulCharge(1), UNFLIP)),
    auto(on=UNITS, when=HITS, cost=(t.SoulBlast(8), t.CounterBlast(5)), do=t.Stand(your(UNITS))),
)
_STORM: Final = auto(on=UNITS, when=HITS_A_VANGUARD, only_if=vanguard_is(CLAN), do=UNFLIP)

DECK: Final = trial_deck(
    "TD03",
    CLAN,
    card(1, "Gold Rutile", "Battleroid", 3, 10000, *_RUTILE),
    card(2, "Death Metal Droid", "Battleroid", 3, 10000, PAID_STRIKE),
    card(4, "Mr. Invincible", "Dragonman", 3, 10000, *_INVINCIBLE),
    card(4, "King of Sword", "Battleroid", 2, 10000),
    card(2, "Super Electromagnetic Lifeform, Storm", "Alien", 2, 9000, _STORM),
    card(4, "NGM Prototype", "Battleroid", 2, 8000, strong_intercept(CLAN)),
    card(4, "Tough Boy", "Battleroid", 1, 8000),
    card(4, "Oasis Girl", "Workeroid", 1, 7000, act(cost=t.CounterBlast(1), do=power(1000, "turn"))),
    card(4, "Screamin' and Dancin' Announcer, Shout", "Alien", 1, 7000, CYCLE_A_CARD),
    card(3, "Queen of Heart", "Battleroid", 1, 6000, partner_of("King of Sword")),
    card(2, "Battering Minotaur", "Warbeast", 1, 6000, PAID_STRIKE),
    card(4, "Shining Lady", "Battleroid", 0, 5000, trigger="critical"),
    card(4, "Cannon Ball", "Battleroid", 0, 5000, trigger="stand"),
    card(4, "Ring Girl, Clara", "Workeroid", 0, 5000, trigger="heal"),
    card(4, "Battleraizer", "Battleroid", 0, 3000, *PASSING_BOOSTER, trigger="stand"),
)
