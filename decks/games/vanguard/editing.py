"""The mat as the board editor has it."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Final

from decks.games.dials import Data, Dial, Gift, Listed, Switch, put_at
from decks.games.fields import Facts
from decks.games.layouts import Choice, FactsOf, Layout, Pile, Place, Slot, Verb
from engine.vanguard.narration import place_in_words
from engine.vanguard.setup import OPENING_HAND
from engine.vanguard.views import View
from engine.vanguard.zones import BACK_ROW, FRONT_LEFT, FRONT_RIGHT, MATE, REAR_CIRCLES, VANGUARD


def _grades(*likeliest: int) -> Callable[[Facts], int]:
    return lambda facts: likeliest.index(facts["grade"]) if facts.get("grade") in likeliest else 9


def _label(circle: str) -> str:
    return circle.replace("-", " ").capitalize()


def _circle(circle: str, *grades: int, dials: tuple[Dial, ...]) -> Slot:
    given = ("given", circle)
    usual = (
        Listed("Rested", ("rested",), member=circle),
        Gift("Power", given, (-1000, 1000, 5000), -99_000, 99_000, kind="power"),
        Gift("Critical", given, least=-9, most=9, kind="critical"),
    )
    return Slot(circle, _label(circle), ("circles", circle), _grades(*grades), dials=(*usual, *dials))


def _rear(circle: str, *grades: int) -> Slot:
    return _circle(circle, *grades, dials=(Listed("Locked", ("locked",), member=circle),))


_VANGUARD: Final = replace(
    _circle(
        VANGUARD, 3, 2, 1, 0, dials=(Switch("Deleted", ("deleted",)), Switch("Legion used", ("legion_used",)))
    ),
    is_required=True,
    within=(Slot(MATE, "Legion mate", ("circles", MATE), _grades(2, 3)),),
)


def _units(view: View, seat: int) -> list[Choice]:
    player = view.players[seat]
    units = {circle: on.unit for circle, on in player.circles.items() if circle != MATE} | player.locked
    return [
        Choice(f"{unit.name} ({place_in_words(circle)})", {"card": unit.key, "at": circle})
        for circle, unit in units.items()
    ]


def _any_units(view: View, seat: int) -> list[Choice]:
    return [
        Choice(
            f"{'Own' if owner == seat else 'Opposing' if owner == view.facing[seat] else 'Far'} {each.label}",
            {**each.fields, "owner": None if owner == seat else owner},
        )
        for owner in range(len(view.players))
        for each in _units(view, owner)
    ]


def _opposing_units(view: View, seat: int) -> list[Choice]:
    return [Choice(each.label, {"to": each.fields["at"]}) for each in _units(view, view.facing[seat])]


def _rear_circles(view: View, seat: int) -> list[Choice]:
    return [Choice(_label(circle), {"to": circle}) for circle in REAR_CIRCLES]


class VanguardLayout(Layout):
    phases = ("stand", "draw", "ride", "main", "battle", "end")
    usual_phase = "battle"
    usual_deck = 20
    deck = replace(Layout.deck, rank=lambda facts: int(not facts.get("trigger")))
    verbs = (
        Verb("ride", "Ride", ("ride",)),
        Verb("call", "Call", ("main",), targets=_rear_circles),
        Verb("move", "Move", ("main",), _units, _rear_circles),
        Verb("act", "Use an ACT", ("main",), _units, names_an_ability=True),
        Verb("attack", "Attack", ("attack",), _units, _opposing_units),
        Verb("boost", "Boost", ("boost",), _units),
        Verb("guard", "Guard", ("guard",)),
        Verb("intercept", "Intercept", ("guard",), _units),
        Verb("choose", "Choose a unit", ("choose",), _any_units),
    )

    def rows(self, side: Data) -> list[list[Place]]:
        return [
            [
                Pile("damage", "Damage", ("damage",), flips_to="face-down-damage"),
                _rear(FRONT_LEFT, 2, 3, 1, 0),
                _VANGUARD,
                _rear(FRONT_RIGHT, 2, 3, 1, 0),
                self.deck,
            ],
            [
                Pile("face-down-damage", "Face-down damage", ("face_down_damage",), flips_to="damage"),
                *(_rear(circle, 1, 0, 2, 3) for circle in BACK_ROW),
                Pile("drop", "Drop", ("drop",), _grades(0, 1, 2, 3)),
            ],
            [
                Pile("bind", "Bind", ("bind",)),
                self.hand,
                Pile("soul", "Soul", ("soul",), _grades(0, 1, 2, 3)),
            ],
        ]

    def opening(self, roles: Mapping[str, str], facts_of: FactsOf) -> Data:
        return {"hand": OPENING_HAND}

    def count(self, side: Data, count: int) -> None:
        put_at(side, ("damage",), count, 0)

    def folded(self, side: Data, facts_of: FactsOf) -> Data:
        still_held = Counter[str](side.get("revealed", ())) & Counter(self.hand.read(side))
        put_at(side, ("revealed",), list(still_held.elements()), [])
        for circle in side.get("given", {}).keys() - side.get("circles", {}).keys():
            put_at(side, ("given", circle), None)
        return side
