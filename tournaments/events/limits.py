from typing import Final

MAX_ENTRIES: Final = 10_000
MAX_MEMBERS: Final = 6  # of a team: three seats and three substitutes
MAX_ROUNDS: Final = 100
MAX_CUT: Final = 512
MAX_ROUND_ROBIN: Final = 64
MAX_TABLE: Final = 9_999
MAX_NOTE_LENGTH: Final = 300
