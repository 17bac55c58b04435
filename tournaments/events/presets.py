"""Ready-made kinds of event. Each gives the settings that differ from the model's defaults."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from tournaments.events.models import Event


class Preset(NamedTuple):
    name: str
    about: str
    settings: Mapping[str, object] = {}


_OFFICIAL: Final = {"at_time": Event.AtTime.DOUBLE_LOSS, "tiebreaks": Event.Tiebreaks.WINS}

PRESETS: Final = {
    "shop": Preset("Shop night", "Swiss, best of one, 30 minutes. Deck lists are optional."),
    "top-4": Preset(
        "Swiss with a top 4",
        "Best of one, then semi-finals and a final.",
        {"cut": Event.Cut.SINGLE, "cut_size": 4},
    ),
    "best-of-three": Preset(
        "Best of three", "Swiss, 50 minutes a round.", {"best_of": 3, "cut_best_of": 3, "minutes": 50}
    ),
    "regional": Preset(
        "Regional",
        "Check-in, required lists, both lose at time, and a top 8.",
        _OFFICIAL | {"needs_check_in": True, "needs_decks": True, "cut": Event.Cut.SINGLE, "cut_size": 8},
    ),
    "two-losses": Preset(
        "Out at the second loss",
        "Swiss until one is left. Both lose at time.",
        _OFFICIAL | {"structure": Event.Structure.TWO_LOSSES},
    ),
    "round-robin": Preset(
        "Round robin", "Everybody meets everybody.", {"structure": Event.Structure.ROUND_ROBIN}
    ),
    "knockout": Preset(
        "Knockout",
        "A single-elimination bracket.",
        {"structure": Event.Structure.CUT_ONLY, "cut": Event.Cut.SINGLE},
    ),
    "tag": Preset(
        "Tag Fight",
        "Teams of two in one shared game, with open hands.",
        {"teams": Event.Teams.TAG, "minutes": 50},
    ),
    "trios": Preset(
        "Teams of three",
        "Seat against seat, with a substitute. Two wins take the round.",
        {"teams": Event.Teams.SEATS, "team_size": 3, "substitutes": 1},
    ),
}
