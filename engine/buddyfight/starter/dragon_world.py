"""Trial deck 1."""

from typing import Final

from engine.buddyfight.abilities import phrases as p
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.starter.common import TrialDeck, World

DRAGON: Final = World("Dragon World")
RED: Final = "Armordragon / Red Dragon"
GREEN: Final = "Armordragon / Green Dragon"
WHITE: Final = "Armordragon / White Dragon"

_RISING_FLARE: Final = DRAGON.monster(
    "Rising Flare Dragon",
    RED,
    (2, 5000, 2, 4000),
    p.call_cost(t.PayGauge(2)),
    p.when_this("enters", t.Destroy(t.Choose(p.opposing("monster", max_size=2)))),
)
_GRIMOIRE: Final = DRAGON.spell(
    "Dragonic Grimoire",
    "Golden Dragon / Draw",
    p.only_if(t.LifeAtMost("you", 5)),
    t.OncePerTurn(),
    p.spell(t.Put(p.your("hand"), "drop"), t.Draw(3)),
)
_BREATH: Final = DRAGON.spell(
    "Dragon Breath",
    "Dragon",
    p.cast_cost(t.PayGauge(1)),
    p.counter(t.Destroy(p.IT), target=p.anyones("monster", max_power=4000)),
)
_DRAGOENERGY: Final = DRAGON.spell(
    "Dragoenergy",
    "Dragon",
    t.Spell(
        (t.Give(p.IT, (t.Power(3000), t.Defense(3000), p.COUNTERATTACK), "battle"),),
        target=p.anyones("monster", "item", attribute="Armordragon", battling="in-battle"),
        counter=True,
        in_any_number=True,
    ),
)
_SHIELD: Final = DRAGON.spell(
    "Green Dragon Shield",
    "Green Dragon / Defense",
    p.only_if(t.UnderAttack(), p.YOUR_CENTRE_IS_EMPTY),
    p.counter(t.NullifyAttack(), t.GainLife(1)),
)
_DRAGOBRAVE: Final = DRAGON.item(
    "Dragonblade, Dragobrave", "Dragon / Weapon", (5000, 3, 0), p.equip_cost(p.DISCARD_A_CARD, t.PayGauge(1))
)
_PUNISHER: Final = DRAGON.impact(
    "Gargantua Punisher!!",
    "Dragon",
    p.cast_cost(t.PayGauge(4)),
    p.only_if(t.LifeAtMost("opponent", 4), t.Count(p.anyones("centre"), at_most=0)),
    t.Spell((t.DealDamage(4, irreducible=True),), unstoppable=True),
)

TRIAL_DECK: Final = TrialDeck(
    "TD01",
    "Dragon World trial deck",
    DRAGON.flag(),
    _RISING_FLARE.key,
    (
        (DRAGON.monster("Gigant Sword Dragon", RED, (3, 8000, 4, 8000), p.call_cost(t.PayGauge(3))), 2),
        (DRAGON.monster("Jamadhar Dragon", GREEN, (2, 8000, 2, 4000)), 4),
        (_RISING_FLARE, 3),
        (DRAGON.monster("Extreme Sword Dragon", RED, (2, 5000, 3, 4000)), 3),
        (DRAGON.monster("Thousand Rapier Dragon", WHITE, (1, 5000, 2, 1000)), 4),
        (DRAGON.monster("Bear-Trap Fang Dragon", RED, (1, 4000, 2, 2000)), 4),
        (DRAGON.monster("Systemic Dagger Dragon", "Armordragon", (1, 3000, 2, 3000)), 4),
        (DRAGON.monster("Bronze Shield Dragon", GREEN, (1, 2000, 1, 6000)), 2),
        (_GRIMOIRE, 4),
        (_BREATH, 2),
        (_DRAGOENERGY, 4),
        (_SHIELD, 4),
        (_DRAGOBRAVE, 3),
        (DRAGON.item("Dragonblade, Dragofearless", "Dragon / Weapon", (3000, 2, 0)), 3),
        (_PUNISHER, 3),
        (DRAGON.monster("My Buddy!", "Buddy", (1, 1000, 1, 1000), t.StandsInForBuddy()), 1),
    ),
)
