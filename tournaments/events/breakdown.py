"""Which clans or worlds were played, and how they did."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from django.db.models import Prefetch, prefetch_related_objects

from decks.builder.contents import Contents
from decks.cards.models import Printing
from tournaments.events.models import Event, Seat
from tournaments.events.standings import Row

UNKNOWN: Final = "Not known"


class Listed(NamedTuple):
    row: Row
    seat: Seat
    contents: Contents | None
    faction: str


class Share(NamedTuple):
    faction: str
    decks: int
    best: int  # placing
    wins: int
    matches: int

    @property
    def win_rate(self) -> str:
        return f"{self.wins / self.matches:.0%}" if self.matches else "–"


def faction_of(contents: Contents) -> str:
    """The flag's, in a game that has flags, and otherwise the one that most of the cards belong to."""
    flag_zone = contents.format.rules.flag_zone
    cards: Counter[str] = Counter()
    for line in contents.lines:
        if line.card and line.zone == flag_zone:
            return line.card.name
        for faction in line.card.profile.factions if line.card else ():
            cards[faction] += line.count
    return min(cards, key=lambda faction: (-cards[faction], faction), default=UNKNOWN)


def lists_of(event: Event, placings: Sequence[Row]) -> list[Listed]:
    """By placing. The caller sees to it that the reader may see them."""
    seats: dict[int, list[Seat]] = defaultdict(list)
    registered = Seat.objects.filter(entry__event=event).exclude(revision=None, deck_log="")
    found = list(registered.select_related("player", "revision"))
    # Fetched apart from the slots, a printing is made once however many decks hold it.
    printings = Printing.objects.select_related("card").defer("statements")
    prefetch_related_objects(found, Prefetch("revision__slots__printing", printings))
    for seat in found:
        seats[seat.entry_id].append(seat)
    listed = []
    for row in placings:
        for seat in seats[row.entry.pk]:
            contents = seat.revision.contents(event.format) if seat.revision else None
            listed.append(Listed(row, seat, contents, faction_of(contents) if contents else UNKNOWN))
    return listed


def shares_of(lists: Iterable[Listed]) -> list[Share]:
    """Most played first. Wins are the entry's, before the cut, and byes are left out."""
    rows: dict[str, list[Row]] = defaultdict(list)
    for listed in lists:
        rows[listed.faction].append(listed.row)
    shares = []
    for faction, theirs in rows.items():
        played = [each for row in theirs for each in row.standing.card.showings if each.opponent is not None]
        wins = sum(each.is_win for each in played)
        shares.append(Share(faction, len(theirs), min(row.rank for row in theirs), wins, len(played)))
    return sorted(shares, key=lambda share: (-share.decks, share.best))
