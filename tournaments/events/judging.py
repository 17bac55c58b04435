"""The judges' work on the floor: calls, extra time and deck checks."""

from collections.abc import Mapping
from typing import Final

from django.core.exceptions import PermissionDenied
from django.db import transaction

from decks.builder.lines import Line
from foundation.accounts.actors import Actor, user_of
from foundation.errors import Refused
from foundation.wording import counted
from tournaments.events.access import require_judge
from tournaments.events.holds import require_no_party
from tournaments.events.locking import lock_match, lock_seat, lock_unfinished
from tournaments.events.log import log
from tournaments.events.models import Call, DeckCheck, Match, Seat
from tournaments.events.results import lock_published

MAX_EXTRA_MINUTES: Final = 120


@transaction.atomic
def call_judge(*, match: Match, note: str = "", by: Actor) -> Call:
    if match.side_of(by) is None and not match.event.is_judged_by(by):
        raise PermissionDenied("Only this table's players may call a judge to it.")
    lock_unfinished(match.event)
    lock_published(match)
    if match.b_id is None:
        raise Refused("A bye has no table. Go to the desk.")
    call, is_new = match.calls.get_or_create(kind=Call.Kind.CALLED, defaults={"note": note})
    if is_new:
        log(
            by,
            match.event,
            "called a judge to",
            f"table {match.table}. {note}".strip(),
            concerns=match.entries,
        )
    return call


@transaction.atomic
def answer_calls(*, match: Match, by: Actor) -> None:
    """Reports that disagree are set aside with it: the stored result stands, or the players report again."""
    require_judge(by, match.event)
    event = lock_match(match)
    require_no_party(by, match)
    if match.calls.filter(kind=Call.Kind.DISAGREEMENT).exists():
        match.reports.all().delete()
    match.calls.all().delete()
    log(by, event, "answered", f"table {match.table} of {match.round}", concerns=match.entries)


@transaction.atomic
def extend_time(*, match: Match, minutes: int, by: Actor) -> None:
    """`minutes` is all of the table's extra time, so that a request sent twice gives it once."""
    require_judge(by, match.event)
    lock_published(match)
    if match.b_id is None or not 0 <= minutes <= MAX_EXTRA_MINUTES:
        raise Refused(f"A table can have from 0 to {MAX_EXTRA_MINUTES} extra minutes.")
    match.extra_minutes = minutes
    match.save(update_fields=["extra_minutes"])
    what = f"table {match.table} of {match.round} {counted(minutes, 'extra minute')}"
    log(by, match.event, "gave", what, concerns=match.entries)


def registered_lines(seat: Seat) -> list[Line]:
    sections = seat.revision.contents(seat.event.format).sections if seat.revision else []
    return [line for section in sections for line in section.lines]


@transaction.atomic
def check_deck(
    *, seat: Seat, found: Mapping[int, int] | None = None, other: str = "", by: Actor
) -> DeckCheck:
    """`found` gives the copies counted, by place in `registered_lines`. `other` is any other fault."""
    require_judge(by, seat.event)
    event = lock_seat(seat)
    if not seat.has_deck:
        raise Refused(f"{seat} has registered no deck to check against.")
    counts, lines = found or {}, registered_lines(seat)
    if not counts.keys() <= set(range(len(lines))):
        raise Refused("The count names a line that the registered list does not have.")
    faults = [
        f"{line.name}: {counts[place]} in the deck, {line.count} on the list."
        for place, line in enumerate(lines)
        if counts.get(place, line.count) != line.count
    ]
    check = seat.deck_checks.create(faults=[*faults, other] if other else faults, judge=user_of(by))
    log(
        by,
        event,
        "checked the deck of",
        f"{seat}: {'failed' if check.faults else 'passed'}",
        concerns=[seat.entry],
    )
    return check
