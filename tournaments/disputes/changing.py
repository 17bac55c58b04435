"""What every change to a case begins and ends with."""

from foundation.accounts.actors import Actor
from foundation.errors import Conflict, Refused
from foundation.files.prose import prose
from foundation.locks import lock_row
from tournaments.disputes.limits import MAX_TEXT
from tournaments.disputes.models import Case
from tournaments.events.log import log
from tournaments.events.models import Match
from tournaments.events.results import reopen_or_finish
from tournaments.online.models import Table


def lock_case(case: Case) -> None:
    """Its event comes first, as for any change to a result. The case and its match are then read afresh."""
    event = case.event
    lock_row(event)
    lock_row(case)
    case.event = event
    if case.match:
        case.match.round.event = event


def lock_open(case: Case) -> Match:
    lock_case(case)
    return open_match(case)


def open_match(case: Case) -> Match:
    if case.match is None:
        raise Conflict("The case's pairing has been undone.")
    if not case.is_open:
        raise Conflict(f"The case has been {case.state}. A judge can open it again.")
    return case.match


def reason_in(text: str) -> str:
    try:
        return prose(text, most=MAX_TEXT)
    except Refused as refusal:
        raise Refused(f"The reason: {refusal}") from None


def set_state(case: Case, state: Case.State) -> None:
    case.state = state
    case.save(update_fields=["state"])


def log_case(by: Actor, case: Case, verb: str, what: str = "") -> None:
    concerns = case.match.entries if case.match else None
    log(by, case.event, verb, f"the case of {case}{what and ': '}{what}", concerns=concerns, case=case.code)


def paused_for(case: Case) -> list[Table]:
    """Of a case that has closed: its paused online games, unless another case is still about them."""
    contested = set(Case.objects.open().filter(match=case.match_id).values_list("board", flat=True))
    paused = Table.objects.in_play().filter(match=case.match_id, halt=Table.Halt.PAUSED)
    return [table for table in paused if case.board in (0, table.board) and not contested & {0, table.board}]


def release_the_event(case: Case, by: Actor) -> None:
    """One that a correction has reopened may have been waiting for this case alone."""
    lock_row(case.event)
    if case.event.is_mending:
        reopen_or_finish(case.event, by)
