"""What an event must know of the matches that are played online."""

from collections.abc import Collection

from tournaments.events.hooks import AFTER_RULING, REFEREED, Refereed
from tournaments.events.models import Match


def under_way(matches: Collection[Match]) -> list[Refereed]:
    return [each for hook in REFEREED for each in hook(matches)]


def tell_the_referee(match: Match) -> None:
    for hook in AFTER_RULING:
        hook(match)
