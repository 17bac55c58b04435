"""What every release's samples hold. Add to it, but change nothing: earlier samples hold it as it is."""

PASSWORD = "a lantern in winter"
RESULTS = """round,player_a,player_b,wins_a,wins_b,draws
1,Ann,大輔,2,0,0
1,Björn,Cy,2,1,0
2,Ann,Cy,2,1,0
2,Björn,大輔,2,0,0
3,Ann,Björn,2,1,0
3,Cy,大輔,2,0,0
"""
CARDS = """Number,Name,Type,Clan,Grade,Power,Shield,Trigger,Sentinel,Text
BT91/001EN,Lantern Heron,Normal Unit,Kagero,1,8000,5000,-,no,It wades through the marshlight.
"""
CARDS_TO_COME = "Number,Name,Type,Clan,Grade,Power\nBT91/002EN,Émeraude Crane,Normal Unit,Kagero,2,9000\n"
NOTES = "Ride early,\nguard “late”. 🂡"
DECKS = {
    "vanguard-classic": "First vanguard: Flogal\n4 Wingal\n2 Blaster Blade\n3 Flogal\n1 Kite (provisional)",
    "buddyfight": "Flag: Dragon World\nBuddy: Jamadhar Dragon\n4 Jamadhar Dragon",
}
RULE_SETS = ("vanguard", "vanguard-tag", "buddyfight", "farmilliar")
POSITIONS = {
    # V5: a sixth damage loses.
    "vanguard": {
        "board": {
            "turn": 5,
            "phase": "battle",
            "sides": [
                {"circles": {"vanguard": "Knight of Silence, Gallatin"}},
                {
                    "circles": {"vanguard": "Dragon Knight, Nehalem"},
                    "hand": ["Dragonic Overlord"],
                    "damage": 5,
                },
            ],
        },
        "actions": [{"seat": 0, "do": "attack"}, {"seat": 1, "do": "pass"}],
        "expect": {"1": {"damage": 6}, "game": {"rule": "V5"}},
    },
    # B12: a monster in the centre shields its fighter.
    "buddyfight": {
        "board": {
            "turn": 3,
            "phase": "attack",
            "sides": [
                {"flag": "Dragon World", "field": {"right": "Jamadhar Dragon"}},
                {
                    "flag": "Danger World",
                    "field": {"centre": "Armorknight Hellhound", "right": "Armorknight Griffin"},
                },
            ],
        },
        "actions": [
            {
                "seat": 0,
                "do": "attack",
                "card": "Jamadhar Dragon",
                "at": "right",
                "to": "fighter",
                "refused": "B12",
            },
            {"seat": 0, "do": "attack", "card": "Jamadhar Dragon", "to": "right"},
        ],
        "expect": {"1": {"right": "", "life": 10}},
    },
    # The weaker attacker takes the difference, and has 1 endurance left.
    "farmilliar": {
        "board": {
            "turn": 5,
            "phase": "combat",
            "sides": [
                {"field": [{"card": "Deathwatch Beetle", "damage": 2}]},
                {"field": ["Grandmother Pike"]},
            ],
        },
        "actions": [{"seat": 0, "do": "attack", "at": "Deathwatch Beetle", "to": "Grandmother Pike"}],
        "expect": {"0": {"graveyard": ["Deathwatch Beetle"]}},
    },
}
