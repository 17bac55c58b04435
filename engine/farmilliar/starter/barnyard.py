"""The farm's self-appointed chivalry: a few sturdy Farmilliars, armed with whatever was in the shed."""

from typing import Final

from engine.core.decks import Deck
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.phrases import (
    AN_OPPOSING,
    BEARER,
    CANNOT_ATTACK,
    DIES,
    FIERCE,
    GUARD,
    IT,
    ONE_OF_YOURS,
    OPPOSING,
    STUBBORN,
    SUMMONED,
    THIS,
    WARD,
    YOUR_OTHERS,
    YOURS,
    activate,
    charm,
    curse,
    farmilliar,
    has,
    item,
    last_chance,
    spell,
    this_turn,
    when,
)

_FARMILLIARS: Final = (
    farmilliar("Sir Gander", 4, 2, has(THIS, FIERCE)),
    farmilliar("Old Plough Ox", 3, 4),
    farmilliar("Sheepdog Sergeant", 3, 3, has(THIS, GUARD)),
    farmilliar("Squire Piglet", 2, 2, when(SUMMONED, t.Search("item"))),
    farmilliar("Dame Buttercup", 2, 3, when(SUMMONED, t.Heal(YOUR_OTHERS, 2))),
    farmilliar("Dawn Rooster", 3, 2, when(t.Comes("turn-begins", "you"), this_turn(YOURS, t.Strength(1)))),
    farmilliar("Battering Ram", 3, 2, when(t.Happens("attacks", THIS), this_turn(THIS, t.Strength(3)))),
    farmilliar("Miller's Mule", 3, 3, has(THIS, STUBBORN)),
    farmilliar("Tinker's Pony", 3, 2, has(THIS, t.Strength(2, per=t.Borne("item")))),
    farmilliar("Broody Hen", 2, 2, when(DIES, t.Search("farmilliar"))),
    farmilliar("Barn Owl", 4, 2, when(SUMMONED, t.Strip(YOURS, "curse"))),
    farmilliar("Prize Bull", 6, 2, has(THIS, CANNOT_ATTACK, while_=t.NoneOf(YOUR_OTHERS))),
    farmilliar("Black Sheep", 3, 2, has(THIS, WARD)),
    farmilliar(
        "Nanny Goat", 3, 2, activate(t.Heal(THIS), this_turn(THIS, t.Strength(2)), cost=t.Discard("you"))
    ),
    farmilliar("Truffle Hog", 3, 2, when(SUMMONED, t.Recover(t.Graveyard("item")))),
    farmilliar("Turkey Herald", 2, 3, has(t.Each("you", bearing="item"), t.Strength(1))),
    farmilliar("Runt of the Litter", 3, 2, has(THIS, t.Strength(3), while_=t.Behind())),
    farmilliar("Shire Champion", 4, 2, when(t.Happens("dies", OPPOSING), t.Heal(THIS, 1))),
)

BARNYARD: Final = Deck(
    "Barnyard Knights",
    (
        *((each, 1) for each in _FARMILLIARS),
        (
            charm(
                "Blue Ribbon",
                has(BEARER, t.Strength(1)),
                when(t.Happens("wins", BEARER), t.Flip((t.Draw(),))),
            ),
            2,
        ),
        (charm("Harvest Blessing", has(BEARER, t.Strength(1), t.Endurance(1))), 3),
        (charm("Rowan Wreath", has(BEARER, t.Strength(1), WARD)), 1),
        (
            curse(
                "Muddy Boots",
                has(BEARER, t.Strength(-1)),
                when(t.Happens("attacks", BEARER), t.Flip((t.Damage(BEARER, 1),))),
            ),
            2,
        ),
        (spell("Second Helping", t.Heal(ONE_OF_YOURS), this_turn(IT, t.Strength(2)), t.Draw()), 1),
        (spell("Ring the Dinner Bell", t.Search("farmilliar"), t.If(t.Behind(), (t.Draw(),))), 3),
        (item("Pitchfork Lance", has(BEARER, t.Strength(1), FIERCE)), 2),
        (item("Milk-Pail Helm", has(BEARER, t.Endurance(2))), 2),
        (item("Barn-Door Shield", has(BEARER, t.Strength(2), GUARD)), 2),
        (item("Lucky Horseshoe", last_chance(BEARER, t.Heal(BEARER), t.Spend())), 2),
        (item("Apple Catapult", activate(t.Flip((t.Damage(AN_OPPOSING, 1),)))), 2),
    ),
)
