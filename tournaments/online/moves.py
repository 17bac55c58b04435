"""What a player does at a table. Each can be sent twice without harm."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from engine.core.errors import IllegalAction
from engine.core.messages import CONCEDE, PASS, TIME_OUT, Action
from foundation.accounts.actors import Actor, user_of
from foundation.accounts.models import User
from foundation.errors import Conflict, Refused
from foundation.locks import lock_row
from tournaments.online import pacing
from tournaments.online.limits import MAX_PER_USER
from tournaments.online.matches import sit_down
from tournaments.online.models import Chair, Move, Table
from tournaments.online.passing import goes_by_itself, may_keep_passing
from tournaments.online.rebuilding import as_text
from tournaments.online.refereeing import Referee, Unplayable, begin_if_ready, in_memory
from tournaments.online.scoring import lock_with_its_match
from tournaments.online.uptime import running_time


def lock_for_a_player(table: Table, by: Actor) -> Chair:
    lock_row(table)
    if not (chair := table.chair_of(by)):
        raise PermissionDenied("Only the players at this table may do this.")
    if chair.link and not chair.user_id and (user := user_of(by)):
        _hand_over(chair, user)
    return chair


def _hand_over(chair: Chair, user: User) -> None:
    """To a guest who has signed in since, and can then go on from any device."""
    theirs = Table.objects.filter(match=None, chairs__user=user)
    if not theirs.contains(chair.table) and theirs.unfinished().count() < MAX_PER_USER:
        chair.user = user
        chair.save(update_fields=["user"])


@transaction.atomic
def make_move(*, table: Table, version: int, action: Action, keep_passing: bool = False, by: Actor) -> None:
    """Answer the decision that `version` names. A move whose clock has run out is not taken."""
    chair = lock_for_a_player(table, by)
    if action.seat != chair.number:
        raise PermissionDenied("That is another player's move.")
    if version != table.version:
        if Move.objects.filter(game__table=table, version=version, action=as_text(action)).exists():
            return
        raise Conflict("The game has moved on since that choice was offered.")
    _require_in_play(table)
    if table.asked != chair.number:
        raise Refused("It is not your move.")
    if action.do in (CONCEDE, TIME_OUT):
        raise Refused("That is not one of the choices. To give up, concede.")
    if end_if_out_of_time(table):
        return
    referee = Referee(table)
    if keep_passing:
        _order_passes(referee, chair, action)
    _answer(referee, chair, action)


def _answer(referee: Referee, chair: Chair, action: Action) -> None:
    try:
        referee.take(action)
    except IllegalAction:
        # The engine's reason may turn on a hidden card, such as whether the deck holds the one named.
        raise Refused("That is not one of the choices here.") from None
    referee.wind_clock(chair.number)
    _mark_ready(chair)
    referee.carry_on()


@transaction.atomic
def pass_ahead(*, table: Table, is_on: bool, by: Actor) -> None:
    """Let every chance to reply go by until the player's next turn. Nobody else is told of the order."""
    chair = lock_for_a_player(table, by)
    _require_in_play(table)
    if not table.rules.reply_prompts:
        raise Refused("In this game nobody is asked to reply in another player's turn.")
    chair.passes_ahead = is_on
    chair.save(update_fields=["passes_ahead"])
    table.whisper([chair.number])
    is_asked = table.asked == chair.number and not end_if_out_of_time(table)
    if is_asked and (action := goes_by_itself(table, live := in_memory(table))):
        _answer(Referee(table, live), chair, action)


def _require_in_play(table: Table) -> None:
    if table.is_paused:
        raise Refused("The game is paused.")
    if table.stage != Table.State.PLAYING:
        raise Refused("No game is being played at this table.")


def _order_passes(referee: Referee, chair: Chair, action: Action) -> None:
    decision = referee.live.decision
    if not (decision and action.do == PASS and may_keep_passing(referee.live, decision)):
        raise Refused("Only a pass in another player's turn can stand for the rest of that turn.")
    chair.passes.append(decision.prompt)
    chair.save(update_fields=["passes"])


def _mark_ready(chair: Chair) -> None:
    if not chair.is_ready:
        chair.is_ready = True
        chair.save(update_fields=["is_ready"])


def end_if_out_of_time(table: Table) -> bool:
    """Of a locked table."""
    if table.since is None or table.asked is None or pacing.seconds_left(table, table.asked, running_time()):
        return False
    referee = Referee(table)
    referee.take(Action(table.asked, TIME_OUT))
    referee.carry_on()
    return True


@transaction.atomic
def concede(*, table: Table, game: int, whole_match: bool = False, by: Actor) -> None:
    """For the player's whole side. `game` is its number, so a second click cannot give up the next one."""
    lock_with_its_match(table)
    chair = lock_for_a_player(table, by)
    if table.stage == Table.State.WAITING:
        raise Refused("Play has not begun.")
    if table.stage in (Table.State.OVER, Table.Halt.CLOSED) or table.conceded_by is not None:
        return
    if whole_match:
        table.conceded_by = table.rules.seating.side_of[chair.number]
    if table.state == Table.State.PLAYING and (whole_match or game == table.playing):
        _give_up_the_game(table, chair)
    elif whole_match and table.state == Table.State.CHECKING:
        table.publish()  # the worker that is awaited will count it
    elif whole_match:
        table.state = Table.State.CHECKING
        pacing.wait(table)


def _give_up_the_game(table: Table, chair: Chair) -> None:
    try:
        referee = Referee(table)
    except Unplayable as fault:
        table.conceded_by = None
        pacing.break_off(table, str(fault))
        return
    referee.take(Action(chair.number, CONCEDE))
    referee.carry_on()


@transaction.atomic
def get_ready(*, table: Table, by: Actor) -> None:
    """For the first game or the next. It begins when all are."""
    if table.match and table.state == Table.State.WAITING:
        sit_down(match=table.match, by=by)
        table.refresh_from_db()
        return
    chair = lock_for_a_player(table, by)
    if table.stage in (Table.State.WAITING, Table.State.BETWEEN):
        _mark_ready(chair)
        begin_if_ready(table)
