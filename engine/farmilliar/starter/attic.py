"""Whatever lives in the walls: many small Farmilliars that are strong together and keep coming back."""

from typing import Final

from engine.core.decks import Deck
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.phrases import (
    AN_OPPOSING,
    BEARER,
    DIES,
    OPPOSING,
    STUBBORN,
    SUMMONED,
    THIS,
    YOUR_OTHERS,
    YOURS,
    charm,
    curse,
    farmilliar,
    has,
    item,
    last_chance,
    spell,
    this_turn,
    until_your_next_turn,
    when,
)

_RAT: Final = "Attic Rat"
_YOUR_RATS: Final = t.Each("you", _RAT)

_FARMILLIARS: Final = (
    farmilliar("Rat King", 4, 3, when(SUMMONED, t.Search(name=_RAT))),
    farmilliar("Pied Cricket", 2, 2, when(SUMMONED, t.Draw(), t.MoreSummons())),
    farmilliar("Chimney Swift", 5, 1, when(SUMMONED, t.Draw())),
    farmilliar("Pantry Mouse", 2, 2, when(DIES, t.Draw())),
    farmilliar("Rafter Bat", 2, 2, has(THIS, t.Strength(4), while_=t.TurnOf("you"))),
    farmilliar("Moth Matriarch", 2, 3, has(YOUR_OTHERS, t.Strength(1))),
    farmilliar("Stove Salamander", 3, 2, when(SUMMONED, t.Damage(AN_OPPOSING, 1))),
    farmilliar("Eaves Wasp", 4, 1, when(DIES, t.Damage(AN_OPPOSING, 1))),
    farmilliar(
        "Thieving Magpie",
        3,
        2,
        when(SUMMONED, t.Strip(OPPOSING, "item")),
        when(t.Happens("raids", THIS), t.Draw()),
    ),
    farmilliar("Ninth-Life Cat", 4, 1, last_chance(THIS, t.Flip((t.Heal(THIS, 1),)))),
    farmilliar("Dust Bunny", 3, 2, when(t.Happens("summoned", YOUR_OTHERS), this_turn(THIS, t.Strength(2)))),
    farmilliar("Drainpipe Ferret", 4, 2, when(t.Happens("dies", OPPOSING), t.AttackAgain(THIS))),
    farmilliar("Cellar Spider", 3, 2, when(SUMMONED, until_your_next_turn(AN_OPPOSING, t.Strength(-3)))),
    farmilliar("Deathwatch Beetle", 4, 3),
)

ATTIC: Final = Deck(
    "Attic Uprising",
    (
        *((each, 1) for each in _FARMILLIARS),
        (
            farmilliar(_RAT, 2, 2, has(THIS, t.Strength(1, per=t.Each("you", _RAT, other=True))), t.Limit(8)),
            8,
        ),
        (charm("Borrowed Courage", has(BEARER, t.Strength(1, per=YOURS))), 2),
        (curse("Fleas", has(BEARER, t.Strength(-2)), when(t.Happens("dies", BEARER), t.Draw())), 2),
        (spell("Midnight Stampede", this_turn(YOURS, t.Strength(3)), t.Draw()), 3),
        (spell("Raid the Pantry", t.Draw(2), t.MoreSummons()), 2),
        (spell("Out of the Woodwork", t.Recover(t.Graveyard(name=_RAT), 2)), 2),
        (spell("A Thousand Nibbles", t.Damage(AN_OPPOSING, 1, per=_YOUR_RATS)), 2),
        (spell("Bump in the Night", t.SendHome(AN_OPPOSING)), 2),
        (item("Darning Needle", has(BEARER, t.Strength(2))), 2),
        (item("Thimble Helm", has(BEARER, t.Endurance(1), STUBBORN)), 1),
    ),
)
