"""The table as the board editor has it."""

from collections import Counter
from collections.abc import Mapping
from typing import Final

from decks.games.dials import Data, Dial, Gift, Listed, Switch, put_at
from decks.games.fields import Facts
from decks.games.layouts import Choice, FactsOf, Layout, Pile, Place, Slot, Verb
from engine.farmilliar.faces import ATTACHABLE, CURSE, FARMILLIAR
from engine.farmilliar.setup import OPENING_HAND
from engine.farmilliar.starter.tokens import LIFE_TOKENS
from engine.farmilliar.views import View

_TOKENS: Final = [token.key for token in LIFE_TOKENS]
_PLAYS: Final = ("summon", "finishing")
_IN_A_ROW: Final = 4


def _kind(facts: Facts) -> str:
    return str(facts.get("type", "")).lower()


def _in_play(index: int, entry: Data) -> Slot:
    at = ("field", str(index))
    borne = Pile(
        f"borne-{index}",
        "Attached",
        (*at, "bears"),
        rank=lambda facts: ATTACHABLE.index(_kind(facts)) if _kind(facts) in ATTACHABLE else None,
        is_theirs=lambda facts: _kind(facts) == CURSE,
        takes_unknown=False,
    )
    usable = dict.fromkeys([entry["card"], *entry.get("bears", ())] if entry else [])
    return Slot(
        f"field-{index}",
        f"Farmilliar {index + 1}",
        (*at, "card"),
        rank=lambda facts: 0 if _kind(facts) == FARMILLIAR else None,
        dials=(
            Dial("Damage", (*at, "damage"), most=99),
            Gift("Strength", (*at, "this_turn"), least=-99, most=99, kind="strength"),
            Gift("Endurance", (*at, "this_turn"), least=-99, most=99, kind="endurance"),
            *(Listed(f"{key} activated", (*at, "used"), member=key) for key in usable),
        ),
        within=(borne,),
    )


def _own(view: View, seat: int) -> list[Choice]:
    return [Choice(piece.label, {"at": piece.label}) for piece in view.players[seat].field]


def _opposing(view: View, seat: int) -> list[Choice]:
    return [Choice(piece.label, {"to": piece.label}) for piece in view.players[1 - seat].field]


def _bearers(view: View, seat: int) -> list[Choice]:
    return [
        Choice(f"{whose} {piece.label}", {"to": piece.label})
        for whose, owner in (("Own", seat), ("Opposing", 1 - seat))
        for piece in view.players[owner].field
    ]


def _anyone(view: View, seat: int) -> list[Choice]:
    theirs = [Choice(f"Opposing {x.label}", {**x.fields, "owner": 1 - seat}) for x in _own(view, 1 - seat)]
    return _own(view, seat) + theirs


def _usable(view: View, seat: int) -> list[Choice]:
    return [
        Choice(
            piece.label if face is piece.face else f"{face.name} on {piece.label}",
            {"card": face.key, "at": piece.label, "owner": None if piece.seat == seat else piece.seat},
        )
        for player in view.players
        for piece in player.field
        for face in (piece.face, *piece.borne)
        if (face.kind == CURSE) != (piece.seat == seat)
    ]


class FarmilliarLayout(Layout):
    phases = ("summon", "combat", "finishing", "end")
    dials = (
        Dial("Summons made", ("summoned",), most=60),
        Dial("Extra summons", ("extra_summons",), most=60),
        Dial("Quiet turns", ("quiet_turns",), most=99),
        Switch("Not a quiet turn", ("eventful",)),
    )
    side_dials = tuple(
        Listed(token.removeprefix("Token of "), ("tokens",), member=token) for token in _TOKENS
    )
    side_caption = "Life Tokens left"
    usual_phase = "combat"
    usual_deck = 10
    supplied = _TOKENS
    verbs = (
        Verb("summon", "Summon", _PLAYS),
        Verb("cast", "Cast", _PLAYS),
        Verb("attach", "Attach", _PLAYS, targets=_bearers),
        Verb("activate", "Activate", _PLAYS, _usable, names_an_ability=True),
        Verb("attack", "Attack", ("combat",), _own, _opposing),
        Verb("attack-player", "Attack the player", ("combat",), _own),
        Verb("choose", "Choose a Farmilliar", ("choose",), _anyone),
    )

    def rows(self, side: Data) -> list[list[Place]]:
        """There is always room for one more."""
        entries: list[Data] = [*side.get("field", {}).values(), {}]
        field: list[Place] = [_in_play(index, entry) for index, entry in enumerate(entries)]
        graveyard = Pile("graveyard", "Graveyard", ("graveyard",), takes_unknown=False)
        rows = [field[start : start + _IN_A_ROW] for start in range(0, len(field), _IN_A_ROW)]
        return [*rows, [graveyard, self.hand, self.deck]]

    def opening(self, roles: Mapping[str, str], facts_of: FactsOf) -> Data:
        return {"hand": OPENING_HAND}

    def count(self, side: Data, count: int) -> None:
        """A pad does not say which tokens are left."""
        side["tokens"] = _TOKENS[:count]

    def unfolded(self, side: Data, facts_of: FactsOf) -> Data:
        field: list[str | Data] = side.get("field", [])
        entries = ({"card": each} if isinstance(each, str) else each for each in field)
        return {"tokens": _TOKENS} | side | {"field": {str(n): entry for n, entry in enumerate(entries)}}

    def folded(self, side: Data, facts_of: FactsOf) -> Data:
        entries = [entry for entry in side.get("field", {}).values() if "card" in entry]
        for entry in entries:
            used = Counter(entry.get("used", ())) & Counter([entry["card"], *entry.get("bears", ())])
            put_at(entry, ("used",), list(used.elements()), [])
        put_at(side, ("field",), [entry if len(entry) > 1 else entry["card"] for entry in entries], [])
        tokens = sorted(side.get("tokens", ()), key=lambda key: _TOKENS.index(key) if key in _TOKENS else 9)
        put_at(side, ("tokens",), tokens, _TOKENS)
        return side
