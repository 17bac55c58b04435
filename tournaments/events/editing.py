"""Changing pairings by hand."""

from django.db import transaction

from foundation.accounts.actors import Actor
from foundation.errors import Refused
from tournaments.events import cut, stages
from tournaments.events.access import require_organiser
from tournaments.events.holds import held_matches
from tournaments.events.locking import lock_unfinished
from tournaments.events.log import log
from tournaments.events.models import Board, Entry, Event, Match, Round
from tournaments.events.refereed import under_way
from tournaments.events.results import apply_waiting
from tournaments.events.rounds import latest_round
from tournaments.events.seating import seat
from tournaments.events.standings import standings_of


@transaction.atomic
def pair_by_hand(*, event: Event, a: Entry, b: Entry | None, expected: int | None = None, by: Actor) -> None:
    """In the latest round, `a` meets `b` or has a bye. Those whom they leave are paired with each other."""
    require_organiser(by, event)
    lock_unfinished(event)
    round_ = latest_round(event, expected)
    if a == b:
        raise Refused(f"{a} cannot meet themselves.")
    held = round_.matches.filter(pk__in=held_matches(event)).of(*filter(None, (a, b)))
    if match := held.first():
        raise Refused(f"Table {match.table} has an open case. Have it decided or withdrawn first.")
    if not all(each.is_paused for each in under_way(round_.matches.of(*filter(None, (a, b))))):
        raise Refused("That would discard a match that is under way online. To do so, pause it first.")
    if round_.is_cut:
        new = _swap_seeds(round_, a, b)
    elif event.is_swiss:
        new = _rearrange(round_, a, b)
    else:
        raise Refused("In a round robin, a changed pairing would make two players meet twice.")
    log(by, event, "paired by hand", f"{a} with {b or 'the bye'} in {round_}")
    apply_waiting(event, new, by)


def _rearrange(round_: Round, a: Entry, b: Entry | None) -> list[Match]:
    moved = [a, b] if b else [a]
    broken = list(round_.matches.of(*moved))
    for match in broken:
        if match.b_id and (match.source or match.boards.filter(source__in=Board.PLAYED).exists()):
            raise Refused(f"Table {match.table} has a result. Clear it first.")
    earlier = [row for row in standings_of(round_.event, before=round_.number) if row.is_in]
    still_in = {row.entry.pk for row in earlier}
    if gone := [entry.name for entry in moved if entry.pk not in still_in]:
        raise Refused(f"{gone[0]} is not playing in this round.")
    freed = {pk for match in broken for pk in (match.a_id, match.b_id) if pk in still_in} | {
        e.pk for e in moved
    }
    if (len(freed) - len(moved)) % 2:
        # One would be left over, so they meet whoever had the bye.
        spare = round_.matches.filter(why=Match.Why.BYE).exclude(a__in=freed)
        for match in [match for match in spare if match.a_id in still_in][:1]:
            broken.append(match)
            freed.add(match.a_id)
    round_.matches.filter(pk__in=[match.pk for match in broken]).delete()
    field = [row for row in earlier if row.entry.pk in freed]
    matches = stages.swiss_matches(round_, field, [(a.pk, b.pk if b else None)])
    seat(round_, matches)
    return matches


def _swap_seeds(round_: Round, a: Entry, b: Entry | None) -> list[Match]:
    event = round_.event
    if not cut.is_unplayed(event):
        raise Refused("Once the cut is under way, the bracket decides who meets whom.")
    match, mover = (
        round_.matches.of(a).first(),
        b and event.entries.filter(pk=b.pk).exclude(cut_seed=None).first(),
    )
    if match is None or mover is None:
        raise Refused("Name somebody who plays in this round, and another who is in the cut.")
    [opponent] = [entry for entry in match.entries if entry != a]
    opponent.cut_seed, mover.cut_seed = mover.cut_seed, opponent.cut_seed
    Entry.objects.bulk_update([opponent, mover], ["cut_seed"])
    return cut.advance(event)
