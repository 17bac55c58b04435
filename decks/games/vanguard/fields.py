"""What is recorded of a Vanguard card."""

from typing import Final

from decks.games.fields import LIMITS, Choice, Figure, Label, Labels, Switch

NORMAL_UNIT: Final = "Normal Unit"
TRIGGER_UNIT: Final = "Trigger Unit"
G_UNIT: Final = "G Unit"
CREST: Final = "Ride Deck Crest"
OTHER: Final = "Others"  # tokens, markers and gifts
UNITS: Final = (NORMAL_UNIT, TRIGGER_UNIT)
TRIGGER_TYPES: Final = (TRIGGER_UNIT, "Trigger Order")
TYPES: Final = (*UNITS, G_UNIT, "Normal Order", "Blitz Order", "Set Order", "Trigger Order", CREST, OTHER)
TRIGGERS: Final = ("critical", "draw", "stand", "heal", "front", "over")

FIELDS: Final = (
    Choice("type", "Type", ("cardtype", "unittype"), search="type", choices=TYPES),
    Label("clan", "Clan", ("group", "nation", "clanornation"), search="clan", help="Or its nation."),
    Labels(
        "also", "Also of", ("extraclans",), search="clan", help="Further clans or nations, with / between."
    ),
    Label("race", "Race", search="race"),
    Figure("grade", "Grade", search="grade", most=11),
    Figure("power", "Power", ("atk",), search="power", most=100_000),
    Figure("shield", "Shield", search="shield", most=50_000),
    Figure("critical", "Critical", ("crit",), search="critical", most=5),
    Choice(
        "trigger", "Trigger", ("triggertype", "gift"), search="trigger", choices=TRIGGERS, may_be_none=True
    ),
    Switch("sentinel", "Sentinel"),
    *LIMITS,
    Figure("sentinel_limit", "Sentinels, if all are this card", most=16),
    Switch("any_clan", "Goes with any clan"),
    Switch("clan_in_doubt", "May have a further clan"),
    Switch("strides", "Uses a G zone"),
    Switch("own_ride_deck", "Changes the ride deck"),
)

_CLANS_OF_NATIONS = {
    ("United Sanctuary", "Keter Sanctuary"): (
        "Royal Paladin, Oracle Think Tank, Angel Feather, Shadow Paladin, Gold Paladin, Genesis"
    ),
    ("Dragon Empire",): "Kagero, Nubatama, Tachikaze, Murakumo, Narukami",
    ("Star Gate", "Brandt Gate"): "Nova Grappler, Dimension Police, Link Joker, Etranger",
    ("Dark Zone", "Dark States"): "Spike Brothers, Dark Irregulars, Pale Moon, Gear Chronicle",
    ("Magallanica", "Stoicheia"): "Granblue, Aqua Force",
    ("Magallanica", "Lyrical Monasterio"): "Bermuda Triangle",
    ("Zoo", "Stoicheia"): "Megacolony, Great Nature, Neo Nectar",
}
NATIONS: Final = {clan: nations for nations, clans in _CLANS_OF_NATIONS.items() for clan in clans.split(", ")}
OLD_NATIONS: Final = ("United Sanctuary", "Star Gate", "Dark Zone", "Magallanica", "Zoo")
CRAY_ELEMENTAL: Final = "Cray Elemental"
FACTIONS: Final = (*NATIONS, *dict.fromkeys(n for each in _CLANS_OF_NATIONS for n in each), CRAY_ELEMENTAL)
