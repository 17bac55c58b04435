"""How much the lab does for one asker."""

import datetime
from typing import Final, NamedTuple

MAX_GAMES: Final = 100_000
MAX_RUNNING: Final = 3
MAX_KEPT: Final = 200  # for each asker. With its cards and replays, a study takes some hundred kilobytes
MAX_KEPT_OF_ALL_GUESTS: Final = 1_000  # since a browser can become a new guest at will
MAX_FIELD: Final = 32
MAX_ROUND_ROBIN: Final = 12  # decks, the tested one included
MAX_SEED_LENGTH: Final = 64
MAX_HANDLE_LENGTH: Final = 300
MAX_REVISION: Final = 2**31 - 1
GUESTS_SHARE: Final = 20  # without an account, a study may have a twentieth of the games
KEEP_FOR: Final = datetime.timedelta(days=30)


class Pace(NamedTuple):
    label: str
    most_games: int  # in one study
    usual_games: int  # of a matchup


PACES: Final = {
    "standard": Pace("Standard", MAX_GAMES, 400),
    "strong": Pace("Strong: plays better, and takes seconds a game", 2_000, 20),
    "random": Pace("Random: any legal move", MAX_GAMES, 400),
}
