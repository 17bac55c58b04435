"""A match's seed follows from its event's and from who meets, so it is fixed before anybody asks for it."""

from collections.abc import Iterable

from django.db.models import Q

from engine.core.randomness import derive
from tournaments.events.models import Entry, Match


def meeting_of(match: Match) -> str:
    """Who meets, and for which time in the event. Pairing them afresh or entering them again keeps it.

    Merging two players changes who an entry is, so entries that bots have played keep the meeting they had.
    """
    rolled = match.event.rolls.filter(pairing=pairing_of(match)).values_list("meeting", flat=True)
    return rolled.first() or _numbered(match, map(_who, match.entries))


def pairing_of(match: Match) -> str:
    return _numbered(match, (f"entry-{entry.pk}" for entry in match.entries))


def _numbered(match: Match, sides: Iterable[str]) -> str:
    same_two = Q(a=match.a_id, b=match.b_id) | Q(a=match.b_id, b=match.a_id)
    earlier = Match.objects.filter(same_two, round__number__lt=match.round.number).count()
    return " ".join([*sorted(sides), f"#{earlier + 1}"])


def _who(entry: Entry) -> str:
    return f"team-{entry.team_id}" if entry.team_id else f"player-{entry.seats.get().player_id}"


def seed_of(match: Match) -> str:
    return derive(match.event.seed, "simulation", meeting_of(match))
