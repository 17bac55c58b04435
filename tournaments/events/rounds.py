"""Pairing rounds and deciding matches."""

from collections.abc import Mapping

from django.core.exceptions import PermissionDenied
from django.db import transaction

from engine.core.randomness import derive
from foundation.accounts.actors import Actor
from foundation.audit.services import audit
from foundation.errors import Conflict, Refused
from foundation.locks import lock_row
from tournaments.events.access import require_staff
from tournaments.events.models import Event, Match, Round
from tournaments.events.standings import standings_of
from tournaments.swiss.pairing import Pairing, pair

MAX_ROUNDS = 50


def usual_rounds(players: int) -> int:
    """As many as leave at most one player unbeaten."""
    return max(1, (players - 1).bit_length())


def require_all_results(event: Event) -> None:
    if tables := [str(match.table) for match in Match.objects.filter(round__event=event).undecided()]:
        raise Refused(f"There is no result yet for table{'s' * (len(tables) > 1)} {', '.join(tables)}.")


@transaction.atomic
def pair_next_round(*, event: Event, expected: int | None = None, by: Actor) -> Round:
    """`expected` is the round that the caller means, so that a stale page cannot pair the one after."""
    require_staff(by, event)
    lock_row(event)
    number = event.rounds.count() + 1
    if expected not in (None, number):
        raise Conflict(f"The next round is {number}, not {expected}. Nothing was paired.")
    if event.state == Event.State.FINISHED or number > MAX_ROUNDS:
        raise Refused("The event has had its last round.")
    require_all_results(event)
    playing = [row.standing for row in standings_of(event) if not row.entry.dropped]
    if len(playing) < 2:
        raise Refused("A round needs at least two players.")
    round_ = event.rounds.create(number=number)
    pairings = pair(playing, seed=derive(event.seed, "round", number))
    Match.objects.bulk_create(_match(round_, table, pairing) for table, pairing in enumerate(pairings, 1))
    event.state = Event.State.RUNNING
    event.save(update_fields=["state"])
    audit(by, "paired", event, round=number)
    return round_


def _match(round_: Round, table: int, pairing: Pairing) -> Match:
    match = Match(round=round_, table=table, a_id=pairing.a, b_id=pairing.b, is_rematch=pairing.is_rematch)
    if pairing.b is None:
        # Where points are by the game, a 2-0 bye would be worth more than a win in a best of one.
        by_game = round_.event.tiebreaks == Event.Tiebreaks.SOS
        match.source, match.wins_a = Match.Source.BYE, round_.event.games_to_win if by_game else 2
    return match


@transaction.atomic
def report_result(
    *, match: Match, wins: Mapping[int, int], draws: int = 0, correct: bool = False, by: Actor
) -> None:
    """`wins` is by entry id, so that it cannot be read from the wrong side.

    A stored result is replaced only by staff who say `correct`, so never by accident from a stale page.
    """
    is_staff = match.event.is_run_by(by)
    if not is_staff and not match.is_played_by(by):
        raise PermissionDenied("Only this table's players and the event's staff may report its result.")
    lock_match(match)
    score = _valid_score(match, wins, draws)
    if match.source == Match.Source.REPORTED and score == (match.wins_a, match.wins_b, match.draws):
        return
    if match.source and not (is_staff and correct):
        raise Conflict(
            f"The result is already {match.score}, {match}. Staff can correct it on the table's page."
        )
    decide(match, score, Match.Source.REPORTED, by)


def lock_match(match: Match) -> None:
    lock_row(match.event)
    match.refresh_from_db(fields=["source", "wins_a", "wins_b", "draws"])


def _valid_score(match: Match, wins: Mapping[int, int], draws: int) -> tuple[int, int, int]:
    if match.b_id is None:
        raise Refused("A bye has no result to report.")
    if not wins.keys() <= {match.a_id, match.b_id}:
        raise Refused("The result names a player who is not at this table.")
    score = wins.get(match.a_id, 0), wins.get(match.b_id, 0), draws
    event = match.event
    if min(score) < 0 or max(score[:2]) > event.games_to_win or not 0 < sum(score) <= event.best_of:
        raise Refused(f"That score is not possible in a {event.get_best_of_display().lower()}.")
    return score


def decide(match: Match, score: tuple[int, int, int], source: Match.Source, by: Actor) -> None:
    """Store the result of a locked match. The audit log keeps the one that it replaces."""
    replaced = {"replaced": match.score, "replaced_source": match.source} if match.source else {}
    match.wins_a, match.wins_b, match.draws = score
    match.source = source
    match.save(update_fields=["source", "wins_a", "wins_b", "draws"])
    audit(by, "decided", match, score=match.score, source=source, **replaced)
