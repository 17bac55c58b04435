"""What keeps the bots from a match."""

from foundation.errors import Refused, Unconfirmed
from tournaments.events.holds import is_held
from tournaments.events.hooks import IN_PLAY
from tournaments.events.models import Event, Match, Seat
from tournaments.events.scores import forfeited
from tournaments.play.contests import Contest, contests_of


def require_engine(event: Event) -> None:
    if not event.format.rule_set:
        raise Refused(f"The engine does not play {event.format}.")


def require_decks(event: Event, seats: list[Seat]) -> None:
    if without := [str(seat) for seat in seats if seat.revision_id is None]:
        raise Refused(
            f"The engine needs every deck, and there is none registered for {' or '.join(without)}."
        )
    gaps = [
        f"Not automated in the deck of {seat}: {'; '.join(manual)}."
        for seat in seats
        if seat.revision and (manual := seat.revision.contents(event.format).unplayable)
    ]
    if gaps:
        raise Refused(" ".join(["The engine cannot play every card.", *gaps]))


def open_contests(match: Match, *, overrules_players: bool = False) -> list[Contest]:
    """What is left to play of a match. Refuses unless the bots may play all of that."""
    require_engine(match.event)
    if match.source:
        raise Refused("This match already has its result.")
    if is_held(match) or match.calls.exists():
        raise Refused("This match is with the judges.")
    if gone := [entry.name for entry in match.entries if not entry.is_playing]:
        raise Refused(f"{gone[0]} has left the event, so the staff must enter the result.")
    contests = [each for each in contests_of(match) if not (each.board and each.board.source)]
    if not contests:
        raise Refused("This table has no game left to play with all of its players seated.")
    if any(any(forfeited(match, each.board)) for each in contests):
        raise Refused("A game of this match is lost by penalty, so the players must play the rest.")
    require_decks(match.event, [seat for each in contests for seat in each.seats])
    if not overrules_players:
        _require_untouched(match)
    return contests


def _require_untouched(match: Match) -> None:
    if match.reports.exists():
        raise Unconfirmed("A player has reported a result, which a simulation would set aside.")
    if any(match.pk in hook(match.event) for hook in IN_PLAY):
        raise Unconfirmed("The players have a game under way, which a simulation would cut short.")
