"""How far an event has come, and what its staff would do next."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tournaments.events import cut, stages
from tournaments.events.models import Entry, Event, Match, Round
from tournaments.events.rounds import usual_rounds
from tournaments.events.standings import Row
from tournaments.swiss.brackets import Gap

Step = Literal["publish", "round", "cut", "finish"]


class Progress(NamedTuple):
    latest: Round | None
    planned: int | None  # rounds before the cut
    unfinished: list[tuple[Round, int]]  # with how many tables
    steps: list[Step]  # the usual one first
    runs_out_of_opponents: bool

    @property
    def outstanding(self) -> int:
        return sum(tables for _, tables in self.unfinished)

    @property
    def next_number(self) -> int:
        return self.latest.number + 1 if self.latest else 1


def progress_of(event: Event, table: Sequence[Row]) -> Progress:
    rounds = list(event.rounds.all())
    latest = rounds[-1] if rounds else None
    still_in = {row.entry.pk for row in table if row.is_in}
    planned = _planned(event, len(table))
    steps = _steps(event, latest, planned, len(still_in))
    has_met_all = any(
        len(still_in.intersection(row.standing.card.opponents)) == len(still_in) - 1 > 0
        for row in table
        if row.is_in
    )
    playing = Counter(
        Match.objects.filter(round__in=rounds).published().undecided().values_list("round", flat=True)
    )
    unfinished = [(each, playing[each.pk]) for each in rounds if playing[each.pk]]
    is_swiss_next = event.is_swiss and "round" in steps and not (latest and latest.is_cut)
    return Progress(latest, planned, unfinished, steps, is_swiss_next and has_met_all)


def _planned(event: Event, players: int) -> int | None:
    match event.structure:
        case Event.Structure.ROUND_ROBIN:
            return stages.rotation_length(event)
        case Event.Structure.SWISS:
            return event.planned_rounds or usual_rounds(players)
        case Event.Structure.TWO_LOSSES:
            return event.planned_rounds
    return None


def _steps(event: Event, latest: Round | None, planned: int | None, still_in: int) -> list[Step]:
    if event.state == Event.State.FINISHED:
        return []
    if latest is None:
        return ["round"]
    if latest.is_preview:
        return ["publish"]
    if latest.is_cut:
        return ["round"] if _has_a_wave_after(latest) else ["finish"]
    endings: list[Step] = ["cut", "finish"] if event.has_cut and still_in > 1 else ["finish"]
    is_played_out = planned is not None and latest.number >= planned
    if still_in < 2 or (is_played_out and not event.is_swiss):
        return endings
    return [*endings, "round"] if is_played_out else ["round", *endings]


def _has_a_wave_after(latest: Round) -> bool:
    bouts = cut.bouts_of(latest.event)
    return any(bout.node.wave > (latest.wave or 0) and Gap.NOBODY not in (bout.a, bout.b) for bout in bouts)


def resting_in(round_: Round) -> list[Entry]:
    """Those who are still in but have no match: a round robin's odd one, or a bracket's waiting seeds."""
    event = round_.event
    if round_.wave:
        earlier = Match.objects.filter(
            round__event=event, round__is_cut=True, round__number__lt=round_.number
        )
        losses = Counter(m.b_id if m.wins_a > m.wins_b else m.a_id for m in earlier.decided())
        field = [entry for entry in cut.seeds_of(event) if losses[entry.pk] < event.lives]
    elif event.structure == Event.Structure.ROUND_ROBIN and not round_.is_cut:
        field = list(event.entries.exclude(rotation=None))
    else:
        return []
    seated = {pk for sides in round_.matches.values_list("a", "b") for pk in sides}
    return [entry for entry in field if entry.is_playing and entry.pk not in seated]
