"""The judge's decision. Each closes the case, and the event's log keeps the reason and both results."""

from collections.abc import Mapping

from django.db import transaction

from engine.core.randomness import commitment
from foundation.accounts.actors import SYSTEM, Actor, user_of
from foundation.errors import Refused, Stale
from foundation.locks import fingerprint
from tournaments.disputes.access import require_case_judge
from tournaments.disputes.changing import (
    lock_open,
    log_case,
    paused_for,
    reason_in,
    release_the_event,
    set_state,
)
from tournaments.disputes.models import Case, Decision
from tournaments.disputes.records import online_games
from tournaments.events import results, scores
from tournaments.events.models import Call, Event, Match, Score, Source
from tournaments.online import judging


class Overtaken(Stale):
    def __str__(self) -> str:
        return "The result has changed, or more has been said, since you looked. Read it, then decide."


def as_it_stands(case: Case) -> str:
    """A fingerprint of what a judge must have seen to decide: the result, and all that has been said."""
    scored = case.seat_game or case.match
    return fingerprint([scored and scored.score, case.statements.count(), case.decisions.count()])


def result_in_words(case: Case) -> str:
    if case.match is None:
        return "no result"
    board = case.seat_game
    scored = board or case.match
    return scores.in_words(case.match, board, scored.score) + (f" ({scored.source})" if scored.source else "")


def pairings_that_stay(match: Match) -> str:
    """A warning, where later rounds were paired by standings that a new result would change."""
    later = match.event.rounds.filter(number__gt=match.round.number, is_preview=False)
    if match.round.is_cut or not (following := later.order_by("number").first()):
        return ""
    if later.filter(is_cut=True).exists():
        return "The cut is seeded already. A new result changes the standings, but not who is in the cut."
    if match.event.structure == Event.Structure.ROUND_ROBIN:
        return ""
    return f"{following} is paired already. A new result changes the standings, but not those pairings."


def _begin(case: Case, reason: str, seen: str, by: Actor) -> tuple[Match, str]:
    require_case_judge(by, case)
    match = lock_open(case)
    if seen and seen != (now := as_it_stands(case)):
        raise Overtaken(now)
    return match, reason_in(reason)


def _close(case: Case, kind: Decision.Kind, summary: str, reason: str, by: Actor) -> Decision:
    """A judge is then done with the table's call, unless it has a case at another seat."""
    set_state(case, Case.State.DECIDED)
    log_case(by, case, "decided", f"{summary} {reason}")
    if by is not SYSTEM and case.match and not case.match.cases.open().exists():
        case.match.calls.filter(kind=Call.Kind.CALLED).delete()
    return case.decisions.create(
        kind=kind, summary=summary, reason=reason, judge=user_of(by), is_by_the_engine=by is SYSTEM
    )


def _resume_play(case: Case, by: Actor) -> None:
    for table in paused_for(case):
        judging.resume(table=table, by=by)


@transaction.atomic
def let_stand(*, case: Case, reason: str, seen: str = "", by: Actor) -> Decision:
    """Reports that disagree are set aside. Without a result, the players go on and report it."""
    match, reason = _begin(case, reason, seen, by)
    has_result = case.has_its_result
    summary = f"The result stands: {result_in_words(case)}." if has_result else "Play goes on."
    decision = _close(case, Decision.Kind.STANDS, summary, reason, by)
    if has_result or match.reports.filter(board=case.board).count() > 1:
        results.set_reports_aside(match, case.board)
    _resume_play(case, by)
    release_the_event(case, by)
    return decision


@transaction.atomic
def give_result(
    *,
    case: Case,
    wins: Mapping[int, int],
    draws: int = 0,
    double_loss: bool = False,
    was_played: bool = True,
    reason: str,
    seen: str = "",
    confirmed: bool = False,
    by: Actor,
) -> Decision:
    """`wins` is by entry id. A match that was not played earns no attendance, and leaves ratings alone."""
    match, reason = _begin(case, reason, seen, by)
    score, source = (
        scores.by_player(match, wins, draws, double_loss),
        Source.JUDGED if was_played else Source.RULED,
    )
    scored = case.seat_game or match
    if score == scored.score and was_played == (scored.source not in (Source.RULED, Source.SIMULATED)):
        raise Refused("That is the result already. Let it stand instead.")
    return store_result(case, score, source, reason, by, confirmed=confirmed)


def store_result(
    case: Case, score: Score, source: Source, reason: str, by: Actor, *, confirmed: bool = False
) -> Decision:
    """Of a case that is locked and open."""
    assert case.match
    match, board = case.match, case.seat_game
    scores.require_possible(match, board, score)
    instead = f", in place of: {result_in_words(case)}" if (board or match).source else ""
    summary = f"The result is: {scores.in_words(match, board, score)}{instead}."
    decision = _close(case, Decision.Kind.CORRECTED, summary, reason, by)
    results.decide(match, score, source, by, board=board, confirmed=confirmed)
    release_the_event(case, by)
    return decision


@transaction.atomic
def rewind_game(
    *, case: Case, game: int, to: int, reason: str, seen: str = "", confirmed: bool = False, by: Actor
) -> Decision:
    """Online game number `game` goes on from its first `to` actions."""
    _, reason = _begin(case, reason, seen, by)
    played = online_games(case).filter(number=game).first()
    if played is None:
        raise Refused(f"This match has no online game {game}.")
    undone = f" It undoes the result: {result_in_words(case)}." if case.has_its_result else ""
    judging.rewind(game=played, to=to, reason=reason, confirmed=confirmed, by=by)
    played.refresh_from_db()
    summary = (
        f"Game {game} is taken back to {f'action {to}' if to else 'its start'}.{undone} "
        f"The unseen cards are reshuffled by a seed whose hash is {commitment(played.rewinds[-1]['seed'])}."
    )
    decision = _close(case, Decision.Kind.REWOUND, summary, reason, by)
    _resume_play(case, by)
    release_the_event(case, by)
    return decision
