"""The figures that docs/reference/online.md and limits.md state."""

from datetime import timedelta
from typing import Final

MAX_MINUTES: Final = 180
MAX_DAYS: Final = 14
MAX_GAMES: Final = 10  # of a match: in a cut, a drawn game is played again
MAX_REWINDS: Final = 20  # of a game
MAX_REASON_LENGTH: Final = 4000
MAX_CHAT_LENGTH: Final = 300
MAX_CHAT_LINES: Final = 500  # of a player at a table

# Unfinished challenges
MAX_PER_USER: Final = 20
MAX_PER_GUEST: Final = 5
MAX_OF_ALL_GUESTS: Final = 500  # in use within a day, since a browser can become a new guest at will

INCREMENT: Final = 3  # seconds, for each answer on a live clock
BETWEEN_GAMES: Final = 60  # seconds
READY_FOR: Final = 600  # seconds, after which somebody who waited for a live game may have gone
LEAST_AFTER_REWIND: Final = 60  # seconds
MAX_ADDED_MINUTES: Final = 120
KEEP_UNPLAYED_FOR: Final = timedelta(days=7)
KEEP_IDLE_FOR: Final = timedelta(days=30)
KEEP_GUESTS_GAMES_FOR: Final = timedelta(days=90)
