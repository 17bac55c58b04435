"""Opening a case, withdrawing it, and opening it again."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction

from foundation.accounts.actors import Actor
from foundation.errors import Conflict, Refused
from foundation.files.text import Source
from tournaments.disputes import asking, limits, statements
from tournaments.disputes.access import Reader, require_case_judge
from tournaments.disputes.changing import (
    lock_case,
    lock_open,
    log_case,
    paused_for,
    release_the_event,
    set_state,
)
from tournaments.disputes.models import Case
from tournaments.events.models import Entry, Event, Match
from tournaments.events.results import board_of, lock_published
from tournaments.online.pacing import call_the_judges


def require_a_say(by: Actor, match: Match) -> None:
    if match.side_of(by) is None and not match.event.is_judged_by(by):
        raise PermissionDenied("Only this table's players and the event's staff may open a case on it.")


def open_case(
    *,
    match: Match,
    topic: str,
    text: str,
    board: int = 0,
    files: Sequence[Source] = (),
    is_private: bool = False,
    by: Actor,
) -> Case:
    """Where one is open already, as when both players reach for their phones, the statement joins it."""
    require_a_say(by, match)
    sent, side = statements.read(text, files, is_private), match.side_of(by)
    with transaction.atomic():
        lock_published(match)
        case = match.cases.open().filter(board=board).first() or _new_case(match, board, topic, side, by)
        statements.add(case, sent, side, by)
    return case


def _new_case(match: Match, board: int, topic: str, side: Entry | None, by: Actor) -> Case:
    if match.b is None:
        raise Refused("A bye has no table to have a case about. Go to the desk.")
    if topic not in Case.Topic.values:
        raise Refused("Say what the case is about.")
    if side and match.event.state == Event.State.FINISHED:
        raise Refused("The event is over. Ask its staff to open the case.")
    if side and match.cases.filter(opened_for=side).count() >= limits.MAX_CASES_A_SIDE:
        raise Refused(f"You have opened {limits.MAX_CASES_A_SIDE} cases on this match. Call a judge instead.")
    seat_game = board_of(match, board)
    place = f"{match.round}, table {match.table}" + (f", seat {board}" if board else "")
    case = match.cases.create(
        event=match.event, board=board, title=f"{place}, {seat_game or match}", topic=topic, opened_for=side
    )
    case.parties.set(match.entries)
    log_case(by, case, "opened", case.get_topic_display().lower())
    asking.verify_the_sites_records(case, by)
    return case


@transaction.atomic
def withdraw_case(*, case: Case, by: Actor) -> None:
    lock_open(case)
    if not Reader(case, by).may_withdraw:
        raise PermissionDenied(
            "Only those who opened a case may withdraw it, until the other side has spoken."
        )
    set_state(case, Case.State.WITHDRAWN)
    log_case(by, case, "withdrew")
    for table in paused_for(case):
        call_the_judges(table, "Its case is withdrawn, and the game is still paused.")
    release_the_event(case, by)


@transaction.atomic
def reopen_case(*, case: Case, by: Actor) -> None:
    """For an appeal. What was decided stays in force until it is decided again."""
    require_case_judge(by, case)
    lock_case(case)
    if case.match is None:
        raise Conflict("The case's pairing has been undone.")
    if case.is_open:
        return
    if case.match.cases.open().filter(board=case.board).exists():
        raise Conflict("Another case is open on this match. Add to that one.")
    set_state(case, Case.State.OPEN)
    log_case(by, case, "reopened")
