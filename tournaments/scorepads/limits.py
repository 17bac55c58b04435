from datetime import timedelta
from typing import Final

MAX_TAPS: Final = 2_000
MAX_TAPS_AT_ONCE: Final = 100
MAX_NAME_LENGTH: Final = 40
USUAL_MINUTES: Final = 30
MAX_MINUTES: Final = 600
MAX_DELAY: Final = timedelta(days=7)  # between a tap and its arrival
IN_PLAY_FOR: Final = timedelta(minutes=20)  # after its last tap, a table's game counts as under way

# Of the pads that belong to no match.
MAX_PER_KEEPER: Final = 30
MAX_OF_ALL_VISITORS: Final = 1_000  # since a browser can become a new visitor at will
KEEP_UNUSED_FOR: Final = timedelta(days=7)
