from collections import Counter
from typing import Final, NamedTuple

from tournaments.events.models import Entry, Event, Match
from tournaments.swiss import standings as swiss


class Column(NamedTuple):
    key: str
    heading: str
    meaning: str
    is_rate: bool = True


COLUMNS: Final = {
    column.key: column
    for column in (
        Column("omw", "OMW", "the mean match-win rate of your opponents, each counted as at least a third"),
        Column("gw", "GW", "your own game-win rate, counted as at least a third"),
        Column("ogw", "OGW", "the mean GW of your opponents"),
        Column("oomw", "OOMW", "the mean OMW of your opponents"),
        Column("sos", "SoS", "the mean points a round of your opponents", is_rate=False),
        Column("esos", "ESoS", "the mean SoS of your opponents", is_rate=False),
    )
}


class Row(NamedTuple):
    rank: int
    entry: Entry
    standing: swiss.Standing
    columns: list[Column]
    simulated: int  # how many of the player's results

    @property
    def tiebreaks(self) -> dict[str, float]:
        return {c.key: float(value) for c, value in zip(self.columns, self.standing.tiebreaks, strict=True)}

    @property
    def shown_tiebreaks(self) -> list[str]:
        return [
            f"{value:.1%}" if COLUMNS[key].is_rate else f"{value:.3f}"
            for key, value in self.tiebreaks.items()
        ]


def standings_of(event: Event) -> list[Row]:
    entries = {entry.pk: entry for entry in event.entries.all()}
    decided = list(Match.objects.filter(round__event=event).exclude(source="").order_by())
    simulated = Counter(pk for m in decided if m.source == Match.Source.SIMULATED for pk in (m.a_id, m.b_id))
    table = swiss.standings(entries, (m.result() for m in decided), system=event.tiebreaks, seed=event.seed)
    columns = [COLUMNS[key] for key in swiss.SYSTEMS[event.tiebreaks].columns[1:]]
    return [
        Row(rank, entries[int(standing.player)], standing, columns, simulated[int(standing.player)])
        for rank, standing in enumerate(table, 1)
    ]
