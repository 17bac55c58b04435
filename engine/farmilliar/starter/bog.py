"""The marsh beyond the last fence: frail Farmilliars that fight with Spells and Curses, and toll a bell."""

from typing import Final

from engine.core.decks import Deck
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.phrases import (
    AN_OPPOSING,
    BEARER,
    CANNOT_ATTACK,
    DIES,
    FIERCE,
    FOE,
    GUARD,
    ONE_OF_YOURS,
    OPPOSING,
    SUMMONED,
    THIS,
    YOU_CAST,
    activate,
    charm,
    curse,
    farmilliar,
    has,
    item,
    on,
    spell,
    this_turn,
    until_your_next_turn,
    when,
)

_CURSED: Final = t.Each("opponent", bearing="curse")
_SPELLS: Final = t.Graveyard("spell")

_FARMILLIARS: Final = (
    farmilliar("Grandmother Pike", 5, 3),
    farmilliar("Cauldron Toad", 2, 3, when(YOU_CAST, until_your_next_turn(THIS, t.Strength(2)))),
    farmilliar("Will-o'-the-Wisp", 1, 2, when(YOU_CAST, t.Damage(AN_OPPOSING, 1))),
    farmilliar("Grimoire Raven", 3, 2, when(SUMMONED, t.Recover(_SPELLS))),
    farmilliar("Doctor Leech", 2, 3, activate(t.Damage(t.Choose(_CURSED), 1))),
    farmilliar("Marsh Adder", 4, 2, has(THIS, FIERCE)),
    farmilliar("Snapping Turtle", 4, 4, has(THIS, GUARD), has(THIS, CANNOT_ATTACK)),
    farmilliar("Heron Augur", 3, 3, when(SUMMONED, t.Draw(2), t.Discard("you"))),
    farmilliar("Peat Hound", 1, 3, has(THIS, t.Strength(1, per=_SPELLS))),
    farmilliar("Apprentice Newt", 3, 2, when(SUMMONED, t.Search("curse"))),
    farmilliar("Lightning Eel", 2, 3, when(t.Happens("loses", THIS), t.Damage(FOE, 1))),
    farmilliar("Gallows Crow", 3, 3, when(t.Happens("dies", _CURSED), t.Draw())),
    farmilliar("Puffball Imp", 2, 2, activate(t.Damage(OPPOSING, 1), cost=t.Sacrifice(THIS))),
    farmilliar(
        "Gambling Natterjack",
        3,
        3,
        activate(t.Roll((on(1, 1, t.Damage(THIS, 1)), on(4, 6, this_turn(THIS, t.Strength(3)))))),
    ),
    farmilliar("Booming Bittern", 3, 3, when(DIES, t.Discard("opponent"))),
    farmilliar("Fen Vixen", 3, 2, when(SUMMONED, t.SendHome(t.Choose(t.Each("opponent", max_strength=3))))),
)

BOG: Final = Deck(
    "Bog Coven",
    (
        *((each, 1) for each in _FARMILLIARS),
        (
            charm(
                "Witch's Mark",
                has(BEARER, t.Strength(1)),
                when(t.Happens("dies", BEARER), t.Recover(_SPELLS)),
            ),
            1,
        ),
        (curse("Wasting Hex", when(t.Comes("turn-begins", "you"), t.Damage(BEARER, 1))), 3),
        (curse("Frog's Legs", has(BEARER, t.Strength(-3))), 2),
        (curse("Sleep of Reeds", has(BEARER, t.Endurance(-1), CANNOT_ATTACK)), 2),
        (spell("Marsh Fire", t.Damage(AN_OPPOSING, 2)), 2),
        (spell("Creeping Fog", t.Damage(OPPOSING, 1)), 2),
        (
            spell(
                "Cast the Bones",
                t.Roll(
                    (
                        on(1, 2, t.Draw(2)),
                        on(3, 5, t.Damage(AN_OPPOSING, 2)),
                        on(6, 6, t.Destroy(AN_OPPOSING)),
                    )
                ),
            ),
            3,
        ),
        (spell("Swallowed by the Bog", t.Destroy(t.Choose(t.Each("opponent", damaged=True)))), 3),
        (spell("Read the Tea Leaves", t.Draw(2)), 2),
        (
            spell(
                "Toll the Drowned Bell",
                t.BreakToken(),
                cost=t.Sacrifice(ONE_OF_YOURS),
                only_if=t.AtLeast(3, _SPELLS),
            ),
            3,
        ),
        (item("Bottled Lightning", activate(t.Damage(t.Choose(OPPOSING, 2), 1), cost=t.Spend())), 1),
    ),
)
