"""The table of the rounds before the cut, and the final placings."""

from collections import Counter
from itertools import groupby
from math import inf
from typing import Final, NamedTuple

from foundation.memory import collector_paused
from tournaments.events.models import Entry, Event, Match, Source
from tournaments.swiss import brackets
from tournaments.swiss import standings as swiss
from tournaments.swiss.results import Result


class Column(NamedTuple):
    key: str
    heading: str
    meaning: str
    is_rate: bool = True

    def shown(self, value: float) -> str:
        return f"{value:.1%}" if self.is_rate else f"{value:.3f}"


COLUMNS: Final = {
    column.key: column
    for column in (
        Column("omw", "OMW", "the mean match-win rate of the opponents"),
        Column("gw", "GW", "the player's own game-win rate"),
        Column("ogw", "OGW", "the mean GW of the opponents"),
        Column("oomw", "OOMW", "the mean OMW of the opponents"),
        Column("sos", "SoS", "the opponents' mean points a round", is_rate=False),
        Column("esos", "ESoS", "the mean SoS of the opponents", is_rate=False),
    )
}


class Row(NamedTuple):
    rank: int
    entry: Entry
    standing: swiss.Standing
    columns: list[Column]
    simulated: int  # how many of the entry's results

    @property
    def is_out(self) -> bool:
        """Computed, not stored, so that a corrected result brings the player back."""
        return self.entry.event.structure == Event.Structure.TWO_LOSSES and self.standing.card.record[1] >= 2

    @property
    def is_in(self) -> bool:
        return self.entry.is_playing and not self.is_out

    @property
    def tiebreaks(self) -> dict[str, float]:
        return {c.key: float(value) for c, value in zip(self.columns, self.standing.tiebreaks, strict=True)}

    @property
    def shown_tiebreaks(self) -> list[str]:
        return [COLUMNS[key].shown(value) for key, value in self.tiebreaks.items()]


def _results(event: Event, before: int | None = None) -> tuple[list[Result], Counter[int]]:
    """Those before the cut, and how many of each entry's were simulated, in the cut too."""
    matches = Match.objects.filter(round__event=event).decided().order_by("round", "pk")
    matches = matches.filter(round__number__lt=before) if before else matches
    result = ("a", "b", "wins_a", "wins_b", "draws", "double_loss")
    rows = list(matches.values_list("source", "round__is_cut", *result))
    simulated = Counter(pk for row in rows if row[0] == Source.SIMULATED for pk in row[2:4])
    return [Result(*row[2:]) for row in rows if not row[1]], simulated


@collector_paused()
def standings_of(event: Event, *, before: int | None = None) -> list[Row]:
    """Best first, now or `before` a round. The disqualified come last, and still count as opponents."""
    entries = {entry.pk: entry for entry in event.entries.ranked()}
    results, simulated = _results(event, before)
    table = swiss.standings(
        entries, results, system=event.tiebreaks, seed=event.seed, floor=event.exact_floor
    )
    if any(entry.seeding for entry in entries.values()):
        ties = (list(tied) for _, tied in groupby(table, key=lambda each: (each.score, each.tiebreaks)))
        table = [
            each
            for tied in ties
            for each in sorted(tied, key=lambda x: entries[int(x.player)].seeding or inf)
        ]
    table.sort(key=lambda each: entries[int(each.player)].status == Entry.Status.DISQUALIFIED)
    columns = [COLUMNS[key] for key in swiss.SYSTEMS[event.tiebreaks].columns[1:]]
    return [
        Row(rank, entries[int(standing.player)], standing, columns, simulated[int(standing.player)])
        for rank, standing in enumerate(table, 1)
    ]


def placings_of(event: Event) -> list[Row]:
    """The standings with the cut on top, in the order that it has decided so far. `rank` is the placing."""
    table = standings_of(event)
    if not event.rounds.filter(is_cut=True, is_preview=False).exists():
        return table
    seeds = sorted((row.entry.cut_seed, row.entry.pk) for row in table if row.entry.cut_seed)
    matches = Match.objects.filter(round__event=event, round__is_cut=True).decided().exclude(b=None)
    decided = [
        (number, a, b) if wins_a > wins_b else (number, b, a)
        for number, a, b, wins_a, wins_b in matches.values_list("round__number", "a", "b", "wins_a", "wins_b")
    ]
    order = brackets.finishing_order([pk for _, pk in seeds], decided, lives=event.lives)
    place = {pk: at for at, pk in enumerate(order)}
    table.sort(
        key=lambda row: (row.entry.status == Entry.Status.DISQUALIFIED, place.get(row.entry.pk, len(place)))
    )
    return [row._replace(rank=rank) for rank, row in enumerate(table, 1)]


def workings_of(entry: Entry) -> list[swiss.Working]:
    """How each of the entry's tiebreak figures comes about."""
    event = entry.event
    players = {entry.pk, *event.entries.ranked().values_list("pk", flat=True)}
    return swiss.workings(
        entry.pk, players, _results(event)[0], system=event.tiebreaks, floor=event.exact_floor
    )
