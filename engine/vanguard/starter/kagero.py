from typing import Final

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import (
    DISCARD,
    OPPOSING_REAR_GUARD_DROPPED,
    THIS,
    act,
    auto,
    choose,
    clan,
    cont,
    drive_reveals,
    have,
    have_no,
    opposing,
    placed_on,
    power,
    vanguard_is,
    your,
)
from engine.vanguard.starter.common import (
    CYCLE_A_CARD,
    card,
    partner_of,
    trial_deck,
)
from engine.vanguard.zones import HAND, REAR_GUARD, UNITS, VANGUARD

CLAN: Final = "Kagero"

_ETERNAL_FLAME: Final = auto(
    on=UNITS, when=t.When("hits", THIS, other=opposing(REAR_GUARD)), do=t.Stand(THIS)
)
_OVERLORD: Final = (
    cont(t.Power(-2000), only_if=have_no(your(UNITS, clan(CLAN, another=True)))),
    act(
        cost=t.CounterBlast(3),
        do=t.Give(THIS, (t.Power(5000), t.Gains(_ETERNAL_FLAME), t.Loses("twin-drive")), "turn"),
    ),
)
_GOKU: Final = auto(
    on=VANGUARD,
    when=drive_reveals(clan(CLAN, grade=3)),
    do=t.Retire(choose(opposing(REAR_GUARD, t.Match(max_grade=1)))),
)
_YAKSHA: Final = auto(
    on=HAND,
    when=OPPOSING_REAR_GUARD_DROPPED,
    only_if=have(your(VANGUARD, t.Match(min_grade=2, max_grade=2))),
    cost=t.Reveal(THIS),
    do=t.Ride(THIS),
)
_BERSERK: Final = auto(
    when=placed_on(VANGUARD, REAR_GUARD),
    only_if=vanguard_is(CLAN),
    cost=t.CounterBlast(2),
    do=t.Retire(choose(opposing(REAR_GUARD, t.Match(max_grade=2)))),
)
_AERMO: Final = auto(on=REAR_GUARD, when=t.When("boosted-attack-hits", THIS), cost=DISCARD, do=t.Draw())
_GLOAT: Final = auto(on=REAR_GUARD, when=OPPOSING_REAR_GUARD_DROPPED, do=power(3000, "turn"))

DECK: Final = trial_deck(
    "TD02",
    CLAN,
    card(2, "Dragonic Overlord", "Flame Dragon", 3, 11000, *_OVERLORD),
    card(1, "Dragon Monk, Goku", "Warbeast", 3, 10000, _GOKU),
    card(4, "Demonic Dragon Berserker, Yaksha", "Dragonman", 3, 9000, _YAKSHA),
    card(4, "Dragon Knight, Nehalem", "Human", 2, 10000),
    card(4, "Berserk Dragon", "Flame Dragon", 2, 9000, _BERSERK),
    card(4, "Wyvern Strike, Tejas", "Winged Dragon", 2, 8000, cont(t.ReachesBackRow())),
    card(4, "Embodiment of Armor, Bahr", "Demon", 1, 8000),
    card(2, "Dragon Monk, Gojo", "Gillman", 1, 7000, CYCLE_A_CARD),
    card(4, "Flame of Hope, Aermo", "Salamander", 1, 6000, _AERMO),
    card(2, "Demonic Dragon Madonna, Joka", "Dragonman", 1, 6000, _GLOAT),
    card(2, "Wyvern Strike, Jarran", "Winged Dragon", 1, 6000, partner_of("Wyvern Strike, Tejas")),
    card(1, "Lizard Runner, Undeux", "Dragonman", 0, 6000),
    card(4, "Dragon Dancer, Monica", "Human", 0, 5000, trigger="draw"),
    card(4, "Lizard Soldier, Ganlu", "Dragonman", 0, 5000, trigger="stand"),
    card(4, "Dragon Monk, Genjo", "Human", 0, 5000, trigger="heal"),
    card(4, "Demonic Dragon Mage, Rakshasa", "Dragonman", 0, 3000, _GLOAT, trigger="critical"),
)
