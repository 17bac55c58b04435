"""What the load generator and the site's side of the benchmark tell each other."""

from msgspec import Struct

Cookies = dict[str, str]


class Sizes(Struct):
    players: int
    games: int


class Pairing(Struct):
    match: int
    score: str  # the value of the button that both will press
    sessions: dict[str, Cookies]  # by username


class Seated(Struct):
    address: str
    session: Cookies


class Cast(Struct):
    event: str  # its address
    organiser: Cookies
    pairings: list[Pairing]
    seated: list[Seated]


class StoredResult(Struct):
    score: str  # as a button's value, or empty
    reported_by: list[str]  # a username for each report in the log
    decisions: int  # in the log


class Stored(Struct):
    """What the database holds."""

    results: dict[int, StoredResult]  # by match
    moves: dict[str, list[tuple[int, str]]]  # versions and actions, by the table's address
    stuck: list[str]  # tables that are halted, or have long waited for a worker
    simulated: int  # games
