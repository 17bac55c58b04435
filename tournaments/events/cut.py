"""The elimination stage. The seeds and the results decide the bracket, and its matches are kept in step."""

from collections.abc import Iterable

from django.db.models import QuerySet

from foundation.errors import Refused
from tournaments.events.holds import held_matches
from tournaments.events.limits import MAX_CUT
from tournaments.events.models import Board, Entry, Event, Match, Report, Round, Score, Source
from tournaments.events.refereed import under_way
from tournaments.events.seating import full_win, seat
from tournaments.events.standings import standings_of
from tournaments.swiss import brackets
from tournaments.swiss.brackets import Bout


def seeds_of(event: Event) -> list[Entry]:
    return list(event.entries.exclude(cut_seed=None).order_by("cut_seed"))


def matches_of(event: Event) -> list[Match]:
    return list(_in_the_bracket(event).select_related("round", "a", "b"))


def _in_the_bracket(event: Event) -> QuerySet[Match]:
    return Match.objects.filter(round__event=event, round__is_cut=True).exclude(node="")


def bouts_of(event: Event) -> list[Bout]:
    """Empty where the cut has not begun, or was played elsewhere."""
    if not event.rounds.exclude(wave=None).exists():
        return []
    seeds = list(event.entries.exclude(cut_seed=None).order_by("cut_seed").values_list("pk", flat=True))
    decided = _in_the_bracket(event).exclude(source="").values_list("node", "a", "b", "wins_a", "wins_b")
    winners: brackets.Winners = {(node, a, b): a if won > lost else b for node, a, b, won, lost in decided}
    return brackets.resolve(brackets.layout(len(seeds), lives=event.lives), seeds, winners)


def next_wave(event: Event) -> int | None:
    unplayed = (bout for bout in bouts_of(event) if bout.players and bout.winner is brackets.Gap.UNKNOWN)
    return min((bout.node.wave for bout in unplayed), default=None)


def is_unplayed(event: Event) -> bool:
    """Whether the cut is paired and nothing more, so that reseeding it takes nothing from anybody."""
    rounds = list(event.rounds.filter(is_cut=True))
    if [each.wave for each in rounds] != [1] or rounds[0].clock_started:
        return False
    signs = (
        rounds[0].matches.exclude(source=""),
        rounds[0].matches.filter(pk__in=held_matches(event)),
        Report.objects.filter(match__round=rounds[0]),
        Board.objects.filter(match__round=rounds[0], source__in=Board.PLAYED),
    )
    return not (any(rows.exists() for rows in signs) or under_way(rounds[0].matches.all()))


def fill(round_: Round) -> None:
    event = round_.event
    if round_.wave == 1:
        _seed(event)
    round_.title = _title(event, [bout for bout in bouts_of(event) if bout.node.wave == round_.wave])
    round_.save(update_fields=["title"])
    advance(event)


def _seed(event: Event) -> None:
    field = [row.entry for row in standings_of(event) if row.is_in][: event.cut_size]
    if not 2 <= len(field) <= MAX_CUT:
        raise Refused(f"A bracket is for 2 to {MAX_CUT} {event.entry_noun}s.")
    for number, entry in enumerate(field, 1):
        entry.cut_seed = number
    event.entries.exclude(cut_seed=None).update(cut_seed=None)
    Entry.objects.bulk_update(field, ["cut_seed"])


def _title(event: Event, wave: list[Bout]) -> str:
    node = wave[0].node
    if event.lives == 1:
        return column_title(len(wave))
    return (
        ("Final", "Final, replayed")[node.column - 1] if node.side == "final" else f"Cut, round {node.wave}"
    )


def column_title(matches: int) -> str:
    return {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}.get(matches, f"Last {2 * matches}")


def stale_matches(event: Event) -> list[Match]:
    """Those whose two players no longer meet there."""
    meeting = {bout.node.key: bout.players for bout in bouts_of(event)}
    matches = _in_the_bracket(event)
    stale = [
        pk for pk, node, a, b in matches.values_list("pk", "node", "a", "b") if meeting.get(node) != (a, b)
    ]
    return list(matches.filter(pk__in=stale).select_related("round", "a", "b"))


def advance(event: Event) -> list[Match]:
    """Within the rounds that are paired, remove the stale matches. Add those that are due, and give them."""
    Match.objects.filter(pk__in=[match.pk for match in stale_matches(event)]).delete()
    rounds, bouts = list(event.rounds.exclude(wave=None)), bouts_of(event)
    present = set(_in_the_bracket(event).values_list("node", flat=True))
    added: list[Match] = []
    for round_ in rounds:
        if due := [
            b for b in bouts if b.players and b.node.wave == round_.wave and b.node.key not in present
        ]:
            matches = _matches(round_, due)
            seat(round_, matches)
            added += matches
            bouts = bouts_of(event)  # a walkover sends somebody on
    while rounds and not rounds[-1].matches.exists():
        rounds.pop().delete()
    return added


def _matches(round_: Round, bouts: Iterable[Bout]) -> list[Match]:
    entries = {entry.pk: entry for entry in seeds_of(round_.event)}
    matches = []
    for bout in bouts:
        if bout.players:
            a, b = (entries[int(player)] for player in bout.players)
            match = Match(round=round_, a=a, b=b, why=Match.Why.BRACKET, node=bout.node.key)
            if not (a.is_playing and b.is_playing):
                wins = full_win(round_)
                match.set_score(Score(0, wins) if b.is_playing else Score(wins, 0), Source.RULED)
            matches.append(match)
    return matches
