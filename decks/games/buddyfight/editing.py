"""The mat as the board editor has it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import combinations
from typing import Final

from decks.games.buddyfight.fields import FLAG, ITEM, MONSTERS
from decks.games.dials import Data, Dial, Listed, Switch, put_at
from decks.games.fields import Facts
from decks.games.layouts import Choice, FactsOf, Layout, Pile, Place, Slot, Verb
from engine.buddyfight.printed import Flag
from engine.buddyfight.views import View
from engine.buddyfight.zones import AREAS, FIGHTER, MONSTER_AREAS

_PLAYS: Final = ("main", "final", "counter", "respond")
_ATTACKS: Final = ("attack", "final")
_SET_HOLDERS: Final = ("set", "set-2", "set-3", "set-4")


def _types(*likeliest: str) -> Callable[[Facts], int | None]:
    """The bigger monsters come first."""
    return lambda facts: (
        10 * likeliest.index(facts["type"]) - (facts.get("size") or 0)
        if facts.get("type") in likeliest
        else None
    )


def _no_flag(facts: Facts) -> int | None:
    return None if facts.get("type") == FLAG else 0


def _soul(holder: str, label: str) -> Pile:
    face_down = Listed("Face down", ("face_down",), member=holder)
    return Pile(f"soul-{holder}", label, ("souls", holder), _no_flag, dials=(face_down,))


def _area(area: str, *types: str) -> Slot:
    rested = Listed("Rested", ("rested",), member=area)
    soul = _soul(area, "Soul")
    return Slot(area, area.capitalize(), ("field", area), _types(*types), dials=(rested,), within=(soul,))


def _start(flag: str | None, figure: str, facts_of: FactsOf) -> int:
    own = facts_of(flag).get(figure) if flag else None
    return int(getattr(Flag(), figure) if own is None else own)


def _cards(view: View, seat: int) -> list[Choice]:
    areas = view.players[seat].areas
    return [Choice(f"{on.card.name} ({at})", {"card": on.card.key, "at": at}) for at, on in areas.items()]


def _links(view: View, seat: int) -> list[Choice]:
    areas = view.players[seat].areas
    taken = [at for at in AREAS if at in areas]
    return [
        Choice(" and ".join(areas[at].card.name for at in group), {"at": "+".join(group)})
        for size in range(2, len(taken) + 1)
        for group in combinations(taken, size)
    ]


def _targets(view: View, seat: int) -> list[Choice]:
    cards = [Choice(each.label, {"to": each.fields["at"]}) for each in _cards(view, 1 - seat)]
    return [Choice("The fighter", {"to": FIGHTER}), *cards]


def _monster_areas(view: View, seat: int) -> list[Choice]:
    return [Choice(area.capitalize(), {"to": area}) for area in MONSTER_AREAS]


def _areas(view: View, seat: int) -> list[Choice]:
    return [Choice(area.capitalize(), {"to": area}) for area in AREAS]


class BuddyfightLayout(Layout):
    phases = ("start", "main", "attack", "final")
    side_dials = (Dial("Life", ("life",), (-3, -1, 1, 3)), Switch("Buddy called", ("buddy_called",)))
    usual_phase = "main"
    usual_deck = 20
    deck = replace(Layout.deck, rank=_no_flag)
    hand = replace(Layout.hand, rank=_no_flag)
    verbs = (
        Verb("charge", "Charge", ("charge",)),
        Verb("call", "Call", _PLAYS, targets=_monster_areas),
        Verb("buddy-call", "Buddy call", ("main", "final"), targets=_areas),
        Verb("equip", "Equip", _PLAYS),
        Verb("cast", "Cast", _PLAYS),
        Verb("act", "Use an Act", _PLAYS, _cards, names_an_ability=True),
        Verb("move", "Move", ("move",), _cards, _monster_areas),
        Verb("attack", "Attack", _ATTACKS, _cards, _targets),
        Verb("link", "Link attack", _ATTACKS, _links, _targets),
    )

    def rows(self, side: Data) -> list[list[Place]]:
        set_cards = Pile("set", "Set", ("set",), _types("Spell", "Impact"), takes_unknown=False)
        holders = _SET_HOLDERS[: len(set_cards.read(side))]
        souls = tuple(_soul(holder, f"Soul of card {n}") for n, holder in enumerate(holders, 1))
        return [
            [
                Pile("gauge", "Gauge", ("gauge",), _no_flag),
                *(_area(area, *MONSTERS) for area in MONSTER_AREAS),
                self.deck,
            ],
            [
                replace(set_cards, within=souls),
                Slot("flag", "Flag", ("flag",), _types(FLAG), is_required=True),
                _area("item", ITEM, *MONSTERS),
                Slot("buddy", "Buddy", ("buddy",), _types(*MONSTERS, ITEM)),
                Pile("drop", "Drop", ("drop",), _no_flag),
            ],
            [self.hand],
        ]

    def opening(self, roles: Mapping[str, str], facts_of: FactsOf) -> Data:
        piles = {pile: _start(roles.get("flag"), pile, facts_of) for pile in ("hand", "gauge")}
        return piles | {role: roles[role] for role in ("flag", "buddy") if role in roles}

    def count(self, side: Data, count: int) -> None:
        side["life"] = count

    def unfolded(self, side: Data, facts_of: FactsOf) -> Data:
        return {"life": _start(side.get("flag"), "life", facts_of)} | side

    def folded(self, side: Data, facts_of: FactsOf) -> Data:
        put_at(side, ("life",), side.get("life", 0), _start(side.get("flag"), "life", facts_of))
        holders = {*side.get("field", ()), *_SET_HOLDERS[: len(side.get("set", ()))]}
        put_at(side, ("souls",), {at: x for at, x in side.get("souls", {}).items() if at in holders}, {})
        put_at(side, ("face_down",), [at for at in side.get("face_down", ()) if at in holders], [])
        return side
