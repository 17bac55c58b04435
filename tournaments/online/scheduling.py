"""What the scheduler does for tables: it enforces clocks, begins games, and clears old challenges away."""

import datetime
import logging
from typing import Final

from django.db import transaction
from django.db.models import Q

from foundation.errors import Refused
from tournaments.online import limits, pacing, scoring
from tournaments.online.models import Chair, OnlineGame, Table
from tournaments.online.moves import end_if_out_of_time
from tournaments.online.refereeing import begin
from tournaments.online.uptime import beat, running_time
from tournaments.play.models import PlayedGame

MAX_FAILURES: Final = 3
_AT_ONCE: Final = 200
log = logging.getLogger(__name__)


def keep_time() -> None:
    timed = Table.objects.exclude(due=None)
    if not timed.exists():
        return  # an idle site writes nothing, and no clock minds that time stands still
    beat()
    for table in timed.filter(due__lte=running_time()).order_by("due")[:_AT_ONCE]:
        try:
            _attend(table)
        except Exception:  # one table must not stop the clocks of the rest
            log.exception("Table %s could not be attended to", table.pk)


@transaction.atomic
def _attend(table: Table) -> None:
    scoring.lock_with_its_match(table)
    if table.due is None or table.due > running_time():
        return
    try:
        if table.since is not None:
            end_if_out_of_time(table)
        elif table.state == Table.State.WAITING:
            pacing.set_ready(table, False)
            pacing.wait(table)
        elif table.state == Table.State.BETWEEN:
            if table.note != pacing.CLOCKS_WAIT:
                pacing.set_ready(table, True)
            begin(table)
        else:
            _chase_job(table)
    except Refused as refusal:
        pacing.break_off(table, str(refusal))


def _chase_job(table: Table) -> None:
    """The jobs' own sweep recovers one that was lost. This is for one that failed, or was cancelled."""
    if table.job and table.job.is_unfinished:
        table.due = running_time() + pacing.LOOK_AGAIN_AFTER
        table.save(update_fields=["due"])
        return
    table.failures += 1
    if table.failures >= MAX_FAILURES:
        raise Refused(f"The site could not go on with this game: its job failed {MAX_FAILURES} times.")
    pacing.wait(table)


def clear_away(now: datetime.datetime) -> None:
    """An event's tables stay for as long as its matches."""
    challenges = Table.objects.filter(match=None)
    idle = challenges.in_play().filter(due=None, changed_at__lt=now - limits.KEEP_IDLE_FOR)
    for pk in idle.values_list("pk", flat=True)[:_AT_ONCE]:
        with transaction.atomic():
            if table := idle.select_for_update().filter(pk=pk).first():
                pacing.break_off(table, f"Nobody moved for {limits.KEEP_IDLE_FOR.days} days.")
    unplayed = Q(state=Table.State.WAITING, changed_at__lt=now - limits.KEEP_UNPLAYED_FOR)
    of_guests = ~Q(pk__in=Chair.objects.exclude(user=None).values("table"))
    old = challenges.filter(unplayed | of_guests & Q(changed_at__lt=now - limits.KEEP_GUESTS_GAMES_FOR))
    with transaction.atomic():
        if gone := list(old.select_for_update().values_list("pk", flat=True)[:_AT_ONCE]):
            stored = OnlineGame.objects.filter(table__in=gone).exclude(stored=None).values("stored")
            PlayedGame.objects.filter(pk__in=stored).delete()
            Table.objects.filter(pk__in=gone).delete()
