"""Reporting, confirming and correcting results."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from django.core.exceptions import PermissionDenied
from django.db import transaction

from foundation.accounts.actors import Actor
from foundation.compiled import compiled
from foundation.errors import Conflict, Refused, Unconfirmed
from foundation.locks import lock_row
from foundation.wording import some_of
from tournaments.events import cut, forfeits, scores, stages
from tournaments.events.access import require_judge
from tournaments.events.holds import held_matches, is_a_party, require_no_party
from tournaments.events.locking import lock_match
from tournaments.events.log import log
from tournaments.events.models import Board, Call, Entry, Event, Match, Report, Score, Source
from tournaments.events.pulses import stir
from tournaments.events.refereed import tell_the_referee, under_way

_reports_of = compiled(lambda match: match.reports.all())


class Outcome(StrEnum):
    DECIDED = "decided"
    WAITING = "waiting"  # for the other side to confirm
    DISPUTED = "disputed"  # and with the judges


@transaction.atomic
def report_result(
    *,
    match: Match,
    wins: Mapping[int, int],
    draws: int = 0,
    double_loss: bool = False,
    board: int = 0,
    correct: bool = False,
    confirmed: bool = False,
    by: Actor,
) -> Outcome:
    """`wins` is by entry id. `board` is a seat's number, where teams play seat against seat.

    The staff's word decides. It replaces a stored result only if they say `correct`, so never from a stale
    page, and resets later matches of a bracket only once that is `confirmed`.
    """
    side, is_staff = match.side_of(by), match.event.is_judged_by(by)
    if not is_staff and side is None:
        raise PermissionDenied("Only this table's players and the event's staff may report its result.")
    lock_published(match)
    is_staff = is_staff and not is_a_party(by, match)  # who has only a player's say
    score, part = scores.by_player(match, wins, draws, double_loss), board_of(match, board)
    stored = (part or match).score
    if score == stored and (part or match).source != Source.SIMULATED:
        set_reports_aside(match, board, only=None if is_staff else side)
        stir(match.event, match.entries)
        return Outcome.DECIDED
    scores.require_possible(match, part, score)
    if side and not is_staff:
        return _hear(match, part, side, score, by)
    if stored and not correct:
        told = scores.in_words(match, part, stored)
        raise Conflict(f"Table {match.table} already has a result: {told}. Only a correction replaces it.")
    decide(match, score, Source.REPORTED, by, board=part, confirmed=confirmed)
    return Outcome.DECIDED


def lock_published(match: Match) -> None:
    lock_match(match)
    if match.round.is_preview:
        raise Refused(f"{match.round} is still a preview.")


def board_of(match: Match, number: int) -> Board | None:
    if not number:
        return None
    board = match.boards.filter(number=number).first() if match.event.teams == Event.Teams.SEATS else None
    if board is None or not (board.a_id and board.b_id):
        raise Refused(f"Table {match.table} has no game of its own at seat {number}.")
    return board


def _hear(match: Match, board: Board | None, side: Entry, score: Score, by: Actor) -> Outcome:
    event, number, stored = match.event, board.number if board else 0, (board or match).score
    if scores.counts_seats(match, board):
        raise Refused("Report each seat's game.")
    if event.state == Event.State.FINISHED:
        raise Refused("The event is over. Ask its staff to correct the result.")
    if score == stored:
        return Outcome.DECIDED
    if any(each.board == number for each in under_way([match])):
        raise Refused("This match is being played online, and gets its result from there.")
    reports = {report.entry_id: report for report in _reports_of(match) if report.board == number}
    mine = reports.pop(side.pk, None) or Report(match=match, board=number, entry=side)
    if mine.score != score:
        mine.set_score(score, Source.REPORTED).save()
        told = scores.in_words(match, board, score)
        log(by, event, "reported", f"for {side}, {_place(match, board)}: {told}", concerns=match.entries)
    if stored or any(theirs.score != score for theirs in reports.values()):
        match.calls.get_or_create(kind=Call.Kind.DISAGREEMENT)
        return Outcome.DISPUTED
    if event.needs_confirming and not reports:
        return Outcome.WAITING
    decide(match, score, Source.REPORTED, by, board=board)
    return Outcome.DECIDED


@transaction.atomic
def accept_reports(*, event: Event, by: Actor) -> int:
    """Take the word of each report that only lacks the opponent's confirmation. Says how many there were."""
    require_judge(by, event)
    lock_row(event)
    accepted = 0
    for report in unconfirmed_reports(event):
        match = Match.objects.visible_to(by).get(pk=report.match_id)
        board = board_of(match, report.board)
        if not ((board or match).source or is_a_party(by, match)):
            decide(match, report.score, Source.REPORTED, by, board=board)
            accepted += 1
    return accepted


def unconfirmed_reports(event: Event) -> list[Report]:
    reports = Report.objects.filter(match__round__event=event).exclude(
        match__calls__kind=Call.Kind.DISAGREEMENT
    )
    reports = reports.exclude(match__in=held_matches(event))
    return list(reports.select_related("match__a", "match__b", "entry"))


@transaction.atomic
def clear_result(*, match: Match, board: int = 0, confirmed: bool = False, by: Actor) -> None:
    """Clearing a match of teams clears the games that its seats have reported, to be reported again."""
    require_judge(by, match.event)
    lock_published(match)
    if match.b_id is None:
        raise Refused("A bye has no result to clear.")
    require_no_party(by, match)
    part = board_of(match, board)
    if part is None:
        for game in match.boards.filter(source__in=Board.PLAYED):
            _store(match, game, None, Source.REPORTED, by)
    if (part or match).source:
        decide(match, None, Source.REPORTED, by, board=part, confirmed=confirmed)


def decide(
    match: Match,
    score: Score | None,
    source: Source,
    by: Actor,
    *,
    board: Board | None = None,
    confirmed: bool = False,
) -> None:
    """Store the result of a locked match, or of one of its boards. The log keeps the one that it replaces."""
    _decide(match, score, source, by, board, confirmed)
    tell_the_referee(match)


def apply_waiting(event: Event, new: Iterable[Match], by: Actor) -> None:
    """`new` are just made or published, in order of play. A loss waits again once its match is removed."""
    for match, board in forfeits.assign_waiting(event, new):
        if score := forfeits.forced_score(match, *scores.forfeited(match, board)):
            decide(match, score, Source.RULED, by, board=board)


def _decide(
    match: Match, score: Score | None, source: Source, by: Actor, board: Board | None, confirmed: bool
) -> None:
    if board:
        was_tallied = match.score == scores.tally(match, Board.objects.filter(match=match))
        was_decided = bool(board.source)
        _store(match, board, score, source, by)
        total = scores.tally(match, Board.objects.filter(match=match))
        sources = set(Board.objects.filter(match=match).values_list("source", flat=True))
        is_simulated = Source.SIMULATED in sources
        # A team score that the staff entered whole stands, until they correct a seat.
        if total == match.score and (is_simulated or match.source != Source.SIMULATED):
            return
        if match.score and not (was_tallied or was_decided):
            if total and lead_of(total) != lead_of(match.score):
                note = f"The seats make it {total}, but the teams' score is {match.score}."
                match.calls.get_or_create(kind=Call.Kind.DISAGREEMENT, defaults={"note": note})
            return
        is_refereed = Source.REFEREED in sources and not sources & {Source.REPORTED, Source.JUDGED}
        played = Source.REFEREED if is_refereed else Source.REPORTED
        score, source = total, Source.SIMULATED if is_simulated else played
    was_won_by = match.winner
    _store(match, None, score, source, by)
    if match.round.is_cut and not match.node and match.winner != was_won_by:
        _require_last_of_its_players(match)
    _follow(match, confirmed, by)


def lead_of(score: Score) -> int:
    return (score.a > score.b) - (score.a < score.b)


def _require_last_of_its_players(match: Match) -> None:
    """An imported cut has no bracket by which to reset its later matches."""
    later = Match.objects.filter(round__event=match.event, round__number__gt=match.round.number)
    if later.of(*match.entries).exists():
        raise Refused(
            "This cut was played elsewhere. To change who went on, correct its file and import it again."
        )


def _store(match: Match, board: Board | None, score: Score | None, source: Source, by: Actor) -> None:
    scored = board or match
    what = f"{_place(match, board)}: {scores.in_words(match, board, score)}"
    if scored.source:
        what += f", in place of: {scores.in_words(match, board, scored.score)} ({scored.source})"
    verb = "corrected" if scored.source else "decided"
    scored.set_score(score, source).save(update_fields=scored.FIELDS)
    concerns = None if match.round.is_cut else match.entries  # in a cut it decides whom others meet
    log(by, match.event, verb, what, concerns=concerns, match=match.pk, source=scored.source)
    set_reports_aside(match, board.number if board else 0)


def set_reports_aside(match: Match, board: int, *, only: Entry | None = None) -> None:
    """Set a game's reports aside, or `only` one side's. The judges are not needed once none is contested."""
    (match.reports.filter(entry=only) if only else match.reports).filter(board=board).delete()
    reported = [report.board for report in _reports_of(match)]
    decided = {
        *(match.boards.exclude(source="").values_list("number", flat=True) if reported else []),
        *([0] if match.source else []),
    }
    if not any(number in decided or reported.count(number) > 1 for number in reported):
        match.calls.filter(kind=Call.Kind.DISAGREEMENT).delete()


def _follow(match: Match, confirmed: bool, by: Actor) -> None:
    """Bring what was built on the old result into line. Swiss pairings that are published stay."""
    event = match.event
    is_over = event.state == Event.State.FINISHED
    reopens = " The event is then unfinished, and counts for no league, until its results are all in again."
    if is_over and not (match.source or confirmed):
        raise Unconfirmed(f"That leaves table {match.table} without a result.{reopens}")
    if match.node:
        stale = [each for each in cut.stale_matches(event) if not each.round.is_preview]
        held = held_matches(event) if stale else set()
        named = [
            f"{each.round}, {each}"
            + (f" ({each.score})" if each.score else "")
            + (", whose open case lapses" if each.pk in held else "")
            for each in stale
        ]
        if stale and not confirmed:
            raise Unconfirmed(
                f"That changes who goes on, so these matches are reset: {some_of(named, most=8)}."
                + reopens * is_over
            )
        if stale:
            log(by, event, "reset", "; ".join(named))
        new = cut.advance(event)
    else:
        new = []
        stages.refresh_preview(event)
    if is_over or event.is_mending:
        reopen_or_finish(event, by)
    if new:
        apply_waiting(event, new, by)


def reopen_or_finish(event: Event, by: Actor) -> None:
    """Of an event that is over, or that a correction has reopened."""
    is_unfinished = Match.objects.filter(round__event=event).undecided().exists() or bool(
        cut.next_wave(event)
    )
    is_unfinished |= event.is_mending and bool(held_matches(event))
    if is_unfinished != event.is_mending:
        event.is_mending = is_unfinished
        event.state = Event.State.RUNNING if is_unfinished else Event.State.FINISHED
        event.save(update_fields=["state", "is_mending"])
        log(by, event, "reopened" if is_unfinished else "finished", f"{event}, by a correction")


def _place(match: Match, board: Board | None) -> str:
    return f"{match.round}, table {match.table}" + (f", seat {board.number}" if board else "")
