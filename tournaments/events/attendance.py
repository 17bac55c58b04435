"""Who is in the room: check-in, the waiting list, no-shows, drops, late entry and re-entry."""

from collections.abc import Sequence
from typing import Final

from django.db import transaction
from django.utils import timezone

from foundation.accounts.actors import Actor
from foundation.errors import Refused
from tournaments.events import cut, stages
from tournaments.events.access import require_holder_or_staff, require_organiser
from tournaments.events.limits import MAX_ENTRIES, MAX_ROUNDS, MAX_TABLE
from tournaments.events.locking import lock_entry, lock_unfinished
from tournaments.events.log import log
from tournaments.events.models import Entry, Event, Match, Penalty, Round, Score, Source
from tournaments.events.results import apply_waiting
from tournaments.events.seating import bye, seat

DETAILS: Final = ("checked_in", "paid", "club", "earned_byes", "fixed_table", "seeding")
RANGES: Final = {"earned_byes": (0, MAX_ROUNDS), "fixed_table": (1, MAX_TABLE), "seeding": (1, MAX_ENTRIES)}


def free_places(event: Event) -> int:
    return max(0, (event.cap or MAX_ENTRIES) - event.entries.playing().count())


def fill_free_places(event: Event, by: Actor) -> None:
    """From the waiting list, in order, until round one."""
    if event.state == Event.State.OPEN:
        for entry in event.entries.filter(status=Entry.Status.WAITING)[: free_places(event)]:
            set_status(entry, Entry.Status.ENTERED)
            log(by, event, "freed a place for", entry)


def set_status(entry: Entry, status: Entry.Status) -> None:
    entry.status = status
    entry.save(update_fields=["status"])


@transaction.atomic
def change_entry(*, entry: Entry, by: Actor, **details: object) -> None:
    """Earned byes and a fixed table hold from the next round that is paired."""
    require_organiser(by, entry.event)
    event = lock_entry(entry)
    for name, value in details.items():
        if name not in DETAILS:
            raise TypeError(f"An entry has no detail {name}.")
        if name in RANGES and isinstance(value, int) and not RANGES[name][0] <= value <= RANGES[name][1]:
            raise Refused("{} is from {} to {}.".format(name.replace("_", " ").capitalize(), *RANGES[name]))
        setattr(entry, name, value)
    entry.save(update_fields=list(details))
    require_own_tables(event)
    changes = ", ".join(f"{name} {value}" for name, value in details.items())
    log(by, event, "set", f"{entry}: {changes}", concerns=[entry])
    if details.keys() - {"checked_in", "paid"}:
        stages.refresh_preview(event)


def require_own_tables(event: Event) -> None:
    holders: dict[int | None, str] = {}
    for table, name in event.entries.exclude(fixed_table=None).values_list("fixed_table", "name"):
        if holders.setdefault(table, name) != name:
            raise Refused(f"Table {table} cannot be fixed for both {holders[table]} and {name}.")


@transaction.atomic
def check_in_everybody(*, event: Event, by: Actor) -> None:
    require_organiser(by, event)
    lock_unfinished(event)
    event.entries.playing().update(checked_in=True)
    log(by, event, "checked in", "everybody")


@transaction.atomic
def mark_no_show(*, entry: Entry, by: Actor) -> None:
    require_organiser(by, entry.event)
    event = lock_entry(entry)
    _require_not_disqualified(entry)
    if Match.objects.published().of(entry).exists():
        raise Refused(f"{entry} has been paired. Give the opponent the win, and drop them.")
    log(by, event, "marked as a no-show", entry)
    leave(entry, Entry.Status.NO_SHOW, by)


@transaction.atomic
def drop(*, entry: Entry, by: Actor) -> None:
    """Before round one the entry goes. After it, results stay and the entry is paired no more."""
    require_holder_or_staff(by, entry)
    event = lock_entry(entry)
    has_history = Penalty.objects.filter(seat__entry=entry).exists()
    if event.state == Event.State.OPEN and not has_history:
        log(by, event, "withdrew", entry)
        entry.delete()
        fill_free_places(event, by)
    elif entry.is_playing or entry.status == Entry.Status.WAITING:
        log(
            by, event, "dropped", entry, concerns=[entry] if entry.is_playing and not entry.cut_seed else None
        )
        leave(entry, Entry.Status.DROPPED if entry.is_playing else Entry.Status.NO_SHOW, by)


def leave(entry: Entry, status: Entry.Status, by: Actor) -> None:
    """A match in progress stays, and still needs its result."""
    event = entry.event
    set_status(entry, status)
    fill_free_places(event, by)
    if entry.cut_seed and cut.is_unplayed(event):
        stages.pair_again(event.rounds.get(is_cut=True))
        log(by, event, "reseeded the cut without", entry)
        apply_waiting(event, cut.matches_of(event), by)
    else:
        stages.refresh_preview(event)


@transaction.atomic
def admit(*, entry: Entry, by: Actor) -> None:
    """Bring in somebody who waits, did not show or has dropped, whatever the cap."""
    require_organiser(by, entry.event)
    event = lock_entry(entry)
    if entry.is_playing:
        return
    _require_not_disqualified(entry)
    entry.status, entry.checked_in = Entry.Status.ENTERED, True
    entry.save(update_fields=["status", "checked_in"])
    log(by, event, "admitted", entry)
    if event.state == Event.State.RUNNING:
        catch_up(event, [entry], by)


def _require_not_disqualified(entry: Entry) -> None:
    if entry.status == Entry.Status.DISQUALIFIED:
        raise Refused(f"{entry} is disqualified. Withdraw that penalty first.")


def catch_up(event: Event, entries: Sequence[Entry], by: Actor) -> None:
    """Record the rounds that these entries have missed, as the event's policy says."""
    has_cut_begun = event.rounds.filter(is_cut=True).exists()
    for entry in entries:
        if len(entry.lineup) < event.fewest_players:
            raise Refused(f"{entry} needs {event.fewest_players} players to play.")
        if has_cut_begun and not entry.cut_seed:
            raise Refused(f"The cut has begun without {entry}. Undo it to let them in.")
        if event.structure == Event.Structure.ROUND_ROBIN and entry.rotation is None:
            stages.join_rotation(entry)
    for round_ in event.rounds.filter(is_cut=False, is_preview=False):
        paired = {pk for sides in round_.matches.values_list("a", "b") for pk in sides}
        absent = [entry for entry in entries if entry.pk not in paired]
        matches = [match for entry in absent for match in _in_place_of_a_pairing(round_, entry, paired)]
        seat(round_, matches)
        apply_waiting(event, matches, by)
    stages.refresh_preview(event)


def _in_place_of_a_pairing(round_: Round, entry: Entry, paired: set[int]) -> list[Match]:
    event = round_.event
    if event.structure == Event.Structure.ROUND_ROBIN:
        due = [m for m in stages.rotation_matches(round_) if entry.pk in (m.a_id, m.b_id)]
        is_still_on = round_.due is not None and round_.due > timezone.now()
        if not due or (is_still_on and paired.isdisjoint(each.pk for each in due[0].entries)):
            return due  # it is their round to sit out, or a fixture that there is still time for
    if event.is_swiss and round_.number <= entry.earned_byes:
        return [bye(round_, entry.pk, Match.Why.EARNED)]
    missed = Match(round=round_, a=entry, why=Match.Why.MISSED).set_score(Score(0, 2), Source.RULED)
    return [missed] if event.missed_rounds == Event.Missed.LOSSES else []
