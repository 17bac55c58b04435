"""What players at a table keep count of, and the count at which a side has lost."""

from collections.abc import Mapping
from typing import NamedTuple


class Scoring(NamedTuple):
    noun: str
    start: int
    most: int  # beyond what the rules allow, since a card may bend them
    loses_at: Mapping[int, int]  # a side's total, by the number of players at the table
