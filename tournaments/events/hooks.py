"""Where the apps that build on events add to them."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from django.http import HttpRequest

from tournaments.events.models import Event, Match, Organisation, Seat


class Hold(NamedTuple):
    """An open case on a match."""

    match_id: int
    code: str
    title: str
    url: str


class Refereed(NamedTuple):
    """A match, or a board of one, that is under way online."""

    match_id: int
    board: int
    is_paused: bool


# Each gives the HTML of a panel on a page, or nothing. An app registers these beside its routes.
MATCH_PANELS: list[Callable[[HttpRequest, Match], str]] = []
# On a player's phone page, in their unfinished or latest match. It is polled, so keep these cheap and steady.
TABLE_PANELS: list[Callable[[HttpRequest, Match, Seat], str]] = []
EVENT_PANELS: list[Callable[[HttpRequest, Event], str]] = []
ORGANISATION_PANELS: list[Callable[[HttpRequest, Organisation], str]] = []

# Each gives the address of the page where an event is paired, if that is not its own.
PAIRED_ELSEWHERE: list[Callable[[Event], str]] = []

# Each gives what keeps an event's rounds from closing, oldest first. Workers need these too.
ROUND_HOLDS: list[Callable[[Event], list[Hold]]] = []

# Each says whether a match is out of its own players' hands: it has had a case, or is running online.
CONTESTED: list[Callable[[Match], bool]] = []

# Each gives the ids of an event's matches that have a game under way. Workers need these too.
IN_PLAY: list[Callable[[Event], set[int]]] = []

# Each is given matches of a locked event. Workers need these too.
REFEREED: list[Callable[[Collection[Match]], list[Refereed]]] = []

# Called in the locked event, once a match's result or its penalties have changed. Workers need these too.
AFTER_RULING: list[Callable[[Match], None]] = []

# Each locks the rows that `AFTER_REPEAT` changes and that come before the event's. Workers need these too.
BEFORE_REPEAT: list[Callable[[Event], object]] = []

# Called with an event and next week's copy, in the transaction that makes it. Workers need these too.
AFTER_REPEAT: list[Callable[[Event, Event], None]] = []
