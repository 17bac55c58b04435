"""Penalties, and what they do to matches."""

from django.db import transaction
from django.db.models import Q, QuerySet

from foundation.accounts.actors import Actor, user_of
from foundation.errors import Refused
from foundation.locks import lock_row
from tournaments.events import attendance, scores, teams
from tournaments.events.access import require_judge
from tournaments.events.forfeits import forced_score, own_board, plays_in
from tournaments.events.holds import require_no_party
from tournaments.events.locking import lock_seat
from tournaments.events.log import log
from tournaments.events.models import Board, Entry, Event, Match, Penalty, Player, Score, Seat, Source
from tournaments.events.refereed import tell_the_referee
from tournaments.events.results import decide, lock_published


def history_of(player: Player) -> QuerySet[Penalty]:
    """In all the organisation's events. It is for the staff and the player alone."""
    penalties = Penalty.objects.filter(seat__player=player).order_by("-pk")
    return penalties.select_related("seat__entry__event", "match__round", "judge")


@transaction.atomic
def give_penalty(
    *, seat: Seat, kind: str, reason: str, match: Match | None = None, confirmed: bool = False, by: Actor
) -> Penalty:
    """A loss falls on `match`, or else on the one that the player is in, or else waits for their next."""
    require_judge(by, seat.event)
    event = lock_seat(seat)
    if not reason.strip():
        raise Refused("Give the reason for the penalty.")
    match = match or _match_in_progress(seat)
    if match:
        if match.event == event:
            lock_published(match)
        if not plays_in(seat, match):
            raise Refused(f"{seat} does not play at that table.")
        require_no_party(by, match)
    penalty = seat.penalties.create(kind=Penalty.Kind(kind), reason=reason, match=match, judge=user_of(by))
    what = f"{seat}: {penalty.get_kind_display().lower()}. {reason}"
    is_local = kind != Penalty.Kind.DISQUALIFICATION
    concerns = match.entries if match else [seat.entry]
    log(by, event, "penalised", what, concerns=concerns if is_local else None)
    if match and kind not in (Penalty.Kind.CAUTION, Penalty.Kind.WARNING):
        played = own_board(seat, match) or match
        if played.score and played.source != Source.RULED:
            penalty.replaced = [played.source, *played.score]
            penalty.save(update_fields=["replaced"])
        _enforce(match, seat, by, confirmed=confirmed)
    if kind == Penalty.Kind.DISQUALIFICATION:
        if event.teams != Event.Teams.SEATS:
            attendance.leave(seat.entry, Entry.Status.DISQUALIFIED, by)
        elif not seat.has_left:  # the team plays on, if it can
            teams.vacate(seat, by)
    return penalty


def _match_in_progress(seat: Seat) -> Match | None:
    undecided = Match.objects.published().of(seat.entry).undecided()
    return next((m for m in undecided if plays_in(seat, m) and not (own_board(seat, m) or m).source), None)


def _enforce(match: Match, seat: Seat, by: Actor, *, confirmed: bool = False, is_eased: bool = False) -> None:
    board = own_board(seat, match)
    scored, games = board or match, match.round.games_to_win
    lost_a, lost_b = scores.forfeited(match, board)
    source = Source.RULED
    if games in (lost_a, lost_b):
        ruling = forced_score(match, lost_a, lost_b)
    elif is_eased and scored.source == Source.RULED:
        source, ruling = _as_played(match, board, lost_a, lost_b)
    else:
        if scored.score and not scored.double_loss and (scored.wins_b < lost_a or scored.wins_a < lost_b):
            raise Refused(
                "This match is over. Give the game loss for the player's next match, or a match loss."
            )
        match.reports.filter(
            Q(wins_b__lt=lost_a) | Q(wins_a__lt=lost_b), board=board.number if board else 0
        ).delete()
        tell_the_referee(match)
        return
    if ruling != scored.score or source != Source.RULED:
        decide(match, ruling, source, by, board=board, confirmed=confirmed)


def _as_played(match: Match, board: Board | None, lost_a: int, lost_b: int) -> tuple[Source, Score | None]:
    """The result that a penalty overturned, if it fits the penalties that still stand."""
    overturning = match.penalties.filter(replaced__isnull=False)
    penalty = (overturning.filter(seat__in=[board.a_id, board.b_id]) if board else overturning).last()
    if penalty and penalty.replaced:
        score = Score(*penalty.replaced[1:])
        if score.b >= lost_a and score.a >= lost_b:
            return Source(penalty.replaced[0]), score
    return Source.RULED, None


@transaction.atomic
def withdraw_penalty(*, penalty: Penalty, confirmed: bool = False, by: Actor) -> None:
    """It stays in the history, marked. A match that it decided is as it was before."""
    require_judge(by, penalty.seat.event)
    seat = penalty.seat
    event = lock_seat(seat)
    lock_row(penalty)
    if penalty.is_withdrawn:
        return
    penalty.is_withdrawn = True
    penalty.save(update_fields=["is_withdrawn"])
    log(by, event, "withdrew a penalty:", penalty)
    if penalty.match and penalty.kind not in (Penalty.Kind.CAUTION, Penalty.Kind.WARNING):
        lock_published(penalty.match)
        require_no_party(by, penalty.match)
        _enforce(penalty.match, seat, by, confirmed=confirmed, is_eased=True)
    others = Penalty.objects.filter(
        seat__entry=seat.entry, kind=Penalty.Kind.DISQUALIFICATION, is_withdrawn=False
    )
    if seat.entry.status == Entry.Status.DISQUALIFIED and not others.exists():
        attendance.set_status(seat.entry, Entry.Status.DROPPED)
