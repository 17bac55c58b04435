"""The lab."""

from foundation.jobs import runner
from tests.cardsite.routes import EVERYONE, PLAYER, USERS, gets
from tests.tournaments.lab.studying import STARTERS, started

NEEDS = ("site",)
STARTER = STARTERS["vanguard"][0]
TERMS = {"against": STARTER, "games": 2, "bot": "random", "seed": "<b>Deck"}
PARTNERS = {"rules": "vanguard-tag", "partner": "{public_deck}", "opposing_partner": STARTER}
CHANGE = {"before": 1, "after": 1, "bot": "standard"}

CHANGES = [
    ("POST /lab/decks/{starter}/", EVERYONE, TERMS | PARTNERS),
    ("POST /lab/decks/{public_deck}/", EVERYONE, {"bot": "random", "address": STARTER}),
    ("POST /lab/decks/{private_deck}/", PLAYER, {"bot": "random"}),
    ("POST /lab/decks/{public_deck}/change/", PLAYER, CHANGE),
    ("POST /lab/{running_study}/stop/", PLAYER, {}),
    ("POST /lab/{study}/remove/", PLAYER, {}),
    ("POST /api/v1/studies/", USERS, {"deck": "{public_deck}", **TERMS, **PARTNERS}),
    ("POST /api/v1/studies/", PLAYER, {"deck": "{public_deck}", **CHANGE}),
    ("POST /api/v1/studies/{running_study}/stop/", PLAYER, {}),
    ("DELETE /api/v1/studies/{study}/", PLAYER, {}),
]
READS = [
    *gets(EVERYONE, "/lab/ /lab/decks/{starter}/ /lab/decks/{public_deck}/ /games/{lab_game}/"),
    *gets(USERS, "/api/v1/studies/"),
    *gets(
        PLAYER,
        """
        /lab/decks/{private_deck}/ /lab/decks/{public_deck}/change/?before=1 /lab/{study}/
        /lab/{running_study}/ /api/v1/studies/{study}/ /api/v1/studies/{running_study}/
        /games/{lab_game}/record.json
        """,
    ),
]


def world(cast, known):
    study = started(known["public_deck"], cast.player, against=known["public_deck"], games=1, seed="<b>Deck")
    runner.run(study.job_id)
    return {
        "starter": STARTER,
        "study": study.code,
        "lab_game": study.samples.get().game.code,
        "running_study": started(known["public_deck"], cast.player, against=STARTER, before=1).code,
    }
