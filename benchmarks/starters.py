"""The starter decks of each rule set, as the engine receives them."""

from typing import Any

from engine.buddyfight.starter import TRIAL_DECKS as BUDDYFIGHT_TRIAL_DECKS
from engine.core.decks import Deck
from engine.farmilliar.starter import DECKS as FARMILLIAR_DECKS
from engine.rulesets import RULE_SETS
from engine.vanguard.starter import TRIAL_DECKS as VANGUARD_TRIAL_DECKS

Decks = tuple[Deck[Any], ...]

_VANGUARD: Decks = tuple(trial.deck for trial in VANGUARD_TRIAL_DECKS)
STARTERS: dict[str, Decks] = {
    "vanguard": _VANGUARD,
    "vanguard-tag": _VANGUARD,
    "vanguard-tag-closed": _VANGUARD,
    "buddyfight": tuple(trial.deck for trial in BUDDYFIGHT_TRIAL_DECKS),
    "farmilliar": FARMILLIAR_DECKS,
}


def seated(name: str, one: int, other: int) -> Decks:
    """A deck a seat: side 0 has starter deck `one`, side 1 has `other`, and a partner has the next."""
    starters, teams = STARTERS[name], RULE_SETS[name].seating.teams
    by_seat = {
        seat: starters[(first + place) % len(starters)]
        for team, first in zip(teams, (one, other), strict=True)
        for place, seat in enumerate(team)
    }
    return tuple(by_seat[seat] for seat in sorted(by_seat))
