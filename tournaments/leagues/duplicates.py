"""Names on a roster that are likely to be one player or team."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from rapidfuzz import fuzz, process

from tournaments.events.models import Organisation
from tournaments.leagues.double_entries import played_entries, played_seats
from tournaments.leagues.models import Contender

NEWEST: Final = 500  # so many are each compared with the whole roster
MOST_SUGGESTED: Final = 50
_ALIKE: Final = 85


class Likeness(NamedTuple):
    """`one` has played in more events, and so is the name to keep."""

    one: Contender
    other: Contender
    events_of_one: int
    events_of_other: int
    percent: int


def likely_duplicates(organisation: Organisation, *, teams: bool) -> list[Likeness]:
    """The most alike first. Two that could not be merged are left out."""
    named = organisation.teams.all() if teams else organisation.players.filter(is_anonymised=False)
    roster: list[Contender] = list(named.order_by("-pk"))
    played = (
        played_entries().filter(team__organisation=organisation).values_list("team", "event")
        if teams
        else played_seats().filter(player__organisation=organisation).values_list("player", "entry__event")
    )
    events = defaultdict(set)
    for pk, event in played:
        events[pk].add(event)
    found = []
    for first, second, percent in _alike([_words(each.key) for each in roster]):
        one, other = sorted((roster[second], roster[first]), key=lambda each: -len(events[each.pk]))
        has_two_accounts = all(getattr(each, "user_id", None) for each in (one, other))
        if not has_two_accounts and events[one.pk].isdisjoint(events[other.pk]):
            found.append(Likeness(one, other, len(events[one.pk]), len(events[other.pk]), percent))
    return sorted(found, key=lambda each: (-each.percent, each.one.key))[:MOST_SUGGESTED]


def _words(key: str) -> str:
    """Without accents or punctuation, so that “Núñez, José” is like “Jose Nunez”."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", key) if not unicodedata.combining(char))
    return " ".join(sorted(re.findall(r"[^\W_]+", bare))) or key


def _alike(names: Sequence[str]) -> Iterator[tuple[int, int, int]]:
    words = [name.split() for name in names]
    having = defaultdict(set)
    for place, own in enumerate(words):
        for word in own:
            having[word].add(place)
    for first, name in enumerate(names[:NEWEST]):
        sharing = set().union(*(having[word] for word in words[first]))
        found = {n: _ALIKE for n in sharing if n > first and _is_shortened(words[first], words[n])}
        spelt_alike = process.extract(name, names[first + 1 :], scorer=fuzz.ratio, score_cutoff=_ALIKE)
        found |= {first + 1 + n: round(score) for _, score, n in spelt_alike}
        yield from ((first, second, percent) for second, percent in found.items())


def _is_shortened(one: list[str], other: list[str]) -> bool:
    """As “Ann” and “A. Smith” are of “Ann Smith”."""
    short, long = sorted(({*one} - {*other}, {*other} - {*one}), key=lambda words: len("".join(words)))
    return all(not part.isdigit() and any(word.startswith(part) for word in long) for part in short)
