"""The tables of an event's matches and a league's fixtures, with the registered decks."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from foundation.accounts.actors import Actor
from foundation.errors import Refused
from foundation.locks import lock_row
from tournaments.events.locking import lock_match
from tournaments.events.log import log
from tournaments.events.models import Event, Match, Seat
from tournaments.online import scoring
from tournaments.online.decks import frozen
from tournaments.online.models import Chair, Table
from tournaments.online.refereeing import begin_if_ready
from tournaments.play.contests import Contest, contests_of, rule_set_for


def obstacles(match: Match, board: int = 0) -> list[str]:
    """Why it cannot begin online. Anybody may be told: no card is named."""
    event = match.event
    if event.played != Event.Played.ONLINE:
        return ["This event's matches are not played online."]
    if match.round.is_preview:
        return [f"{match.round} is still a preview."]
    contest = next((each for each in contests_of(match) if each.number == board), None)
    if contest is None:
        return ["There is nobody to play." if match.b_id is None else "A player is missing."]
    if scoring.has_its_result(match, contest.board):
        return ["It has its result."]
    if event.state == Event.State.FINISHED:
        return ["The event is over."]
    return [obstacle for seat in contest.seats if (obstacle := _obstacle_of(seat, event))]


def _obstacle_of(seat: Seat, event: Event) -> str:
    if seat.revision is None:
        return f"{seat} has registered no deck."
    if not seat.deck_accepted:
        return f"The deck of {seat} has not been accepted."
    contents = seat.revision.contents(event.format)
    if contents.unplayable or contents.unresolved:
        return f"The deck of {seat} has cards that are not automated."
    return ""


@transaction.atomic
def sit_down(*, match: Match, by: Actor) -> Table:
    """Say that the player is ready. The decks and the clock are those that hold when the last of them is."""
    own = [each for each in contests_of(match) if any(seat.belongs_to(by) for seat in each.seats)]
    if not own:
        if match.side_of(by):
            raise Refused("You have no game to play in this match.")
        raise PermissionDenied("Only this match's players may sit down at it.")
    contest, event = own[0], lock_match(match)
    table = match.tables.filter(board=contest.number).first()
    if table:
        lock_row(table)
        if table.state != Table.State.WAITING:
            return table
    if faults := obstacles(match, contest.number):
        raise Refused(" ".join(faults))
    table = table or _lay(match, contest)
    _take_terms(table, match)
    chair = table.chair_of(by)
    assert chair
    chair.is_ready = True
    chair.save(update_fields=["is_ready"])
    if all(each.is_ready for each in table.seated) and not table.halt:
        _take_decks(table, event)
        log(by, event, "began", f"{table} online, at table {match.table} of {match.round}")
    elif table.pulse == 0:
        log(by, event, "sat down", f"online, at table {match.table} of {match.round}")
    begin_if_ready(table)
    return table


def _lay(match: Match, contest: Contest) -> Table:
    table = Table(match=match, board=contest.number)
    _take_terms(table, match)
    table.save()
    Chair.objects.bulk_create(
        Chair(table=table, number=number, name=str(seat), seat=seat)
        for number, seat in enumerate(contest.seats)
    )
    table.games.create()
    scoring.count(table)
    return table


def _take_terms(table: Table, match: Match) -> None:
    event = match.event
    table.format, table.rule_set = event.format, rule_set_for(event.format, event.hands)
    table.best_of = match.round.best_of
    table.minutes, table.days = None if event.online_days else event.online_minutes, event.online_days


def _take_decks(table: Table, event: Event) -> None:
    for chair in table.seated:
        revision = chair.seat and chair.seat.revision
        assert revision
        try:
            chair.deck = frozen(revision.contents(event.format), revision.name, event.date)
        except Refused:
            raise Refused(f"The engine cannot play the deck of {chair}. Call a judge.") from None
        chair.deck_name = revision.name
        chair.save(update_fields=["deck", "deck_name"])
