"""The replay viewer, uploaded records and score pads."""

import json

from django.utils import timezone

from foundation.files.text import Source
from tests.cardsite.routes import EVERYONE, JUDGES, OWNER, PLAYER, TABLE, USERS, gets
from tournaments.events.models import Match
from tournaments.play.models import PlayedGame
from tournaments.play.uploads import upload_record
from tournaments.scorepads import services
from tournaments.scorepads.models import Tap

NEEDS = ("site", "event_pages")
AT_THE_TABLE = TABLE | JUDGES
NEW_PAD = {"table": "vanguard:4", "you": "<b>Eve", "opponent": "Bo", "minutes": 30}

CHANGES = [
    ("POST /games/upload/", EVERYONE, {"file": "{record_file}"}),
    ("POST /games/{upload}/remove/", PLAYER | OWNER, {}),
    ("POST /api/v1/games/", USERS, {"file": "{record_file}"}),
    ("DELETE /api/v1/games/{upload}/", PLAYER | OWNER, {}),
    ("POST /pads/", EVERYONE, NEW_PAD),
    ("POST /matches/{fresh_match}/pad/", AT_THE_TABLE, {"board": 0}),
    ("POST /pads/{guest_pad}/report/", JUDGES | {"guest"}, {"length": 1}),
    ("POST /pads/{own_pad}/address/", {"player"}, {}),
    ("POST /api/v1/pads/{own_pad}/renew-code/", {"player"}, {}),
    ("POST /api/v1/pads/", USERS, {"game": "buddyfight", "names": ["Ann", "Bo"], "minutes": 30}),
    ("POST /api/v1/matches/{fresh_match}/pads/", AT_THE_TABLE, {"board": 0}),
    ("POST /api/v1/pads/{guest_pad}/report/", JUDGES, {"length": 1}),
]
READS = [
    *gets(
        EVERYONE,
        """
        /games/ /games/upload/ /games/{upload}/?at=3 /games/{upload}/record.json /games/{game}/?as=all
        /games/{game}/frames/?at=3 /games/{upload}/frames/?at=3&as=all /api/v1/games/
        /api/v1/games/{game}/replay/ /api/v1/games/{game}/moments/3/
        /pads/ /pads/{own_pad}/ /pads/{guest_pad}/ /pads/{guest_pad}/news/ /api/v1/pads/
        /api/v1/pads/{guest_pad}/ /api/v1/matches/{guest_table}/pads/
        """,
    ),
    *gets(JUDGES, "/games/{game}/frames/?at=3&as=all /api/v1/games/{game}/moments/3/?as=all"),
    # Taps are their own log, and leave no audit entry.
    ("POST /pads/{own_pad}/taps/", EVERYONE, {"taps": "{taps_as_text}"}),
    ("POST /pads/{guest_pad}/taps/", JUDGES | {"guest"}, {"taps": "{taps_as_text}"}),
    ("POST /api/v1/pads/{own_pad}/taps/", USERS, {"taps": "{taps}"}),
    ("POST /api/v1/pads/{guest_pad}/taps/", JUDGES, {"taps": "{taps}"}),
]


def world(cast, known):
    record = PlayedGame.objects.get(code=known["game"]).document.encode()
    guest_pad = services.open_pad(match=Match.objects.get(pk=known["guest_table"]), by=cast.judge)
    won = Tap(key="won", kind="win", game=1, side=0, at=timezone.now())
    services.record_taps(pad=guest_pad, taps=[won], by=cast.judge)
    taps = [{"key": "hit", "kind": "count", "game": 1, "seat": 0, "was": 0, "now": 1}]
    return {
        "record_file": record,
        "upload": upload_record(source=Source("game.json", record), by=cast.player).code,
        "guest_pad": guest_pad.code,
        "own_pad": services.start_pad(game="vanguard", names=["<b>Eve", ""], minutes=30, by=cast.player).code,
        "taps": taps,
        "taps_as_text": json.dumps(taps),
    }
