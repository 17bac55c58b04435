from typing import Final

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import (
    ATTACKS,
    DISCARD,
    THIS,
    act,
    auto,
    choose,
    clan,
    drive_reveals,
    have,
    named,
    opposing,
    placed_on,
    power,
    search,
    vanguard_is,
    your,
)
from engine.vanguard.starter.common import (
    PAID_STRIKE,
    card,
    partner_of,
    trial_deck,
)
from engine.vanguard.zones import HAND, REAR_GUARD, SOUL, UNITS, VANGUARD

CLAN: Final = "Royal Paladin"

_RALLY: Final = auto(on=VANGUARD, when=drive_reveals(clan(CLAN, grade=3)), do=power(5000, "battle"))
_GANCELOT: Final = (
    act(
        on=VANGUARD,
        cost=t.CounterBlast(2),
        do=t.If(
            (have(your(SOUL, named("Blaster Blade"))),),
            (t.Give(THIS, (t.Power(5000), t.Critical(1)), "turn"),),
        ),
    ),
    act(on=HAND, cost=t.Put(THIS, "deck", revealed=True), do=search(named("Blaster Blade"))),
)
_BLASTER_BLADE: Final = (
    auto(when=placed_on(VANGUARD), cost=t.CounterBlast(2), do=t.Retire(choose(opposing(REAR_GUARD)))),
    auto(
        when=placed_on(REAR_GUARD),
        only_if=vanguard_is(CLAN),
        cost=t.CounterBlast(2),
        do=t.Retire(choose(opposing(REAR_GUARD, t.Match(min_grade=2)))),
    ),
)
_RANDOLF: Final = auto(
    on=UNITS, when=ATTACKS, only_if=t.MoreThan(your(HAND), opposing(HAND)), do=power(3000, "battle")
)
_UNICORN: Final = auto(
    when=placed_on(REAR_GUARD), do=power(2000, "turn", to=choose(your(UNITS, clan(CLAN, another=True))))
)
_MORGANA: Final = auto(on=UNITS, when=ATTACKS, cost=DISCARD, do=power(4000, "turn"))

DECK: Final = trial_deck(
    "TD01",
    CLAN,
    card(4, "Crimson Butterfly, Brigitte", "Salamander", 3, 10000, _RALLY),
    card(1, "Knight of Conviction, Bors", "Human", 3, 10000, PAID_STRIKE),
    card(2, "Solitary Knight, Gancelot", "Elf", 3, 9000, *_GANCELOT),
    card(4, "Knight of Silence, Gallatin", "Human", 2, 10000),
    card(1, "Blaster Blade", "Human", 2, 9000, *_BLASTER_BLADE),
    card(3, "Knight of the Harp, Tristan", "Human", 2, 8000, _RALLY),
    card(4, "Covenant Knight, Randolf", None, 2, 8000, _RANDOLF),
    card(4, "Little Sage, Marron", None, 1, 8000),
    card(2, "Wingal", "High Beast", 1, 6000, partner_of("Blaster Blade")),
    card(4, "Starlight Unicorn", "High Beast", 1, 6000, _UNICORN),
    card(4, "Knight of Rose, Morgana", "Human", 1, 6000, _MORGANA),
    card(1, "Stardust Trumpeter", "Angel", 0, 6000),
    card(4, "Bringer of Good Luck, Epona", "Sylph", 0, 5000, trigger="critical"),
    card(4, "Yggdrasil Maiden, Elaine", "Elf", 0, 5000, trigger="heal"),
    card(4, "Weapons Dealer, Govannon", "Gnome", 0, 5000, trigger="draw"),
    card(4, "Flogal", "High Beast", 0, 5000, trigger="stand"),
)
