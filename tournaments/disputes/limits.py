"""What a case may hold. Each side and the judges have their own room, so none can use up another's."""

from typing import Final

MAX_CASES_A_SIDE: Final = 3  # on one match, since each holds up the round
MAX_TEXT: Final = 4_000  # of a statement or a reason
MAX_STATEMENTS_A_SIDE: Final = 30
MAX_FILES_AT_ONCE: Final = 5
MAX_FILES_A_SIDE: Final = 15
MAX_FINDINGS: Final = 60
MIN_PLAYOUTS: Final = 100

MAX_PHOTO_BYTES: Final = 15_000_000
MAX_PHOTO_PIXELS: Final = 64_000_000
KEPT_PHOTO_SIDE: Final = 2_400  # enough to read the cards on a whole table
MAX_RECORD_BYTES: Final = 2_000_000
MAX_TEXT_FILE_BYTES: Final = 200_000
MAX_BYTES_AN_ORGANISATION: Final = 500_000_000
MAX_BYTES_OF_THE_SITE: Final = 5_000_000_000  # since anybody can found an organisation
