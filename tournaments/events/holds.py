"""What a case holds back: its round from closing, and staff who play in its match from ruling on it."""

from collections.abc import Sequence

from foundation.accounts.actors import Actor
from foundation.errors import Refused, Unexplained
from foundation.files.prose import prose
from foundation.wording import counted, some_of
from tournaments.events.hooks import CONTESTED, ROUND_HOLDS, Hold
from tournaments.events.limits import MAX_NOTE_LENGTH
from tournaments.events.log import log
from tournaments.events.models import Event, Match


class Held(Unexplained):
    pass


def holds_on(event: Event) -> list[Hold]:
    return [hold for hook in ROUND_HOLDS for hold in hook(event)]


def held_matches(event: Event) -> set[int]:
    return {hold.match_id for hold in holds_on(event)}


def is_held(match: Match) -> bool:
    return match.pk in held_matches(match.event)


def is_a_party(by: Actor, match: Match) -> bool:
    """Also once the case is decided, or they could undo the decision."""
    return match.side_of(by) is not None and any(hook(match) for hook in CONTESTED)


def require_no_party(by: Actor, match: Match) -> None:
    if is_a_party(by, match):
        raise Refused("This match of yours has a case or is running online, so another judge must do that.")


def pass_over(event: Event, holds: Sequence[Hold], *, step: str, override: str, by: Actor) -> None:
    """In a locked event. An override is good for this one `step`, such as "finish the event"."""
    if not holds:
        return
    if not override.strip():
        named = some_of([hold.title for hold in holds], most=5)
        raise Held(
            f"The judges have {counted(len(holds), 'open case')}: {named}. "
            f"Wait for their decision, or give an override: your reason to {step} all the same."
        )
    try:
        reason = prose(override, most=MAX_NOTE_LENGTH)
    except Refused as refusal:
        raise Refused(f"The override: {refusal}") from None
    for hold in holds:
        log(by, event, "overrode", f"the open case of {hold.title}, to {step}: {reason}", case=hold.code)
