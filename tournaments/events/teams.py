"""Who plays for a team, and in which seat."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction

from foundation.accounts.actors import Actor, user_of
from foundation.errors import Refused
from foundation.locks import lock_row
from tournaments.events import attendance, roster, stages
from tournaments.events.access import require_holder_or_staff, require_organiser
from tournaments.events.entries import newcomer, require_unseated
from tournaments.events.locking import lock_entry, lock_seat
from tournaments.events.log import log
from tournaments.events.models import Entry, Event, Penalty, Player, Seat
from tournaments.events.models.entries import new_link
from tournaments.events.names import tidy
from tournaments.events.organisations import user_named


@transaction.atomic
def invite(*, entry: Entry, username: str, by: Actor) -> None:
    require_holder_or_staff(by, entry)
    event = lock_entry(entry)
    _require_room(entry)
    user = user_named(username)
    entry.invitations.get_or_create(user=user)
    log(by, event, "invited", f"{user} to {entry}")


@transaction.atomic
def renew_invitation(*, entry: Entry, by: Actor) -> None:
    """The old link stops working, and nobody is invited by name any longer. Those who have joined stay."""
    require_holder_or_staff(by, entry)
    event = lock_entry(entry)
    entry.invitation = new_link()
    entry.save(update_fields=["invitation"])
    entry.invitations.all().delete()
    log(by, event, "withdrew the invitations to", entry, concerns=[entry])


@transaction.atomic
def decline(*, entry: Entry, by: Actor) -> None:
    if not entry.invitations.filter(user=user_of(by)).delete()[0]:
        raise PermissionDenied(f"{entry} has not invited you.")
    log(by, entry.event, "declined to join", entry)


@transaction.atomic
def join(*, entry: Entry, invitation: str = "", name: str = "", by: Actor) -> Seat:
    """For a user whom the team has invited, or anybody who has its `invitation`."""
    event = lock_entry(entry)
    invited = entry.invitations.filter(user=user_of(by))
    if invitation != entry.invitation and not invited.exists():
        raise PermissionDenied(f"{entry} has not invited you.")
    seat = _add(entry, newcomer(event, name, by), by)
    invited.delete()
    return seat


@transaction.atomic
def add_member(*, entry: Entry, name: str, by: Actor) -> Seat:
    require_organiser(by, entry.event)
    event = lock_entry(entry)
    [player] = roster.known_as(Player, event.organisation, [tidy(name)]).values()
    return _add(entry, player, by)


def _add(entry: Entry, player: Player, by: Actor) -> Seat:
    event = entry.event
    _require_room(entry)
    seat = entry.seats.filter(player=player, has_left=True).first() or Seat(entry=entry, player=player)
    if seat.pk is None:
        require_unseated(event, [player])
    elif seat.penalties.filter(kind=Penalty.Kind.DISQUALIFICATION, is_withdrawn=False).exists():
        raise Refused(f"{seat} is disqualified. Withdraw that penalty first.")
    seat.number = next((n for n in range(1, event.team_size + 1) if n not in entry.lineup), None)
    seat.has_left = False
    seat.save()
    log(by, event, "added", f"{player} to {entry}")
    stages.refresh_preview(event)
    return seat


def _require_room(entry: Entry) -> None:
    if not entry.has_room:
        raise Refused(f"{entry} has no free seat.")


@transaction.atomic
def remove_member(*, seat: Seat, by: Actor) -> None:
    """Until round one, partners may remove each other, so that a leaked invitation can be mended."""
    lock_row(seat.event)  # first, since who may do this hangs on its state
    is_open = seat.event.state == Event.State.OPEN
    require_holder_or_staff(by, seat.entry if is_open else seat)
    if not lock_seat(seat).is_for_teams:
        raise Refused(f"{seat} is in no team.")
    if not seat.has_left:
        vacate(seat, by)


def vacate(seat: Seat, by: Actor) -> None:
    """A substitute steps in. A team that is left too few to win a round drops, and its results stay."""
    entry, event = seat.entry, seat.event
    log(by, event, "took", f"{seat} out of {entry}")
    if substitute := next((each for each in entry.members if not each.number and each != seat), None):
        entry.seats.filter(pk=substitute.pk).update(number=seat.number)
    entry.seats.filter(pk=seat.pk).update(has_left=True, number=None)
    entry.invitation = new_link()
    entry.save(update_fields=["invitation"])
    if event.state == Event.State.OPEN:
        entry.seats.filter(pk=seat.pk, penalties=None).delete()
        if not entry.seats.exists():
            entry.delete()
            attendance.fill_free_places(event, by)
    elif entry.is_playing and len(entry.lineup) < event.fewest_players:
        log(by, event, "dropped", f"{entry}, which has too few players")
        attendance.leave(entry, Entry.Status.DROPPED, by)
    else:
        stages.refresh_preview(event)


@transaction.atomic
def set_lineup(*, entry: Entry, seats: Sequence[int], by: Actor) -> None:
    """`seats` are ids, from seat 1 on; the other members are substitutes. It holds from the next pairing."""
    is_staff = require_holder_or_staff(by, entry)
    event = lock_entry(entry)
    members = {each.pk: each for each in entry.members}
    needed = min(event.team_size, len(members))
    if len(seats) != needed or len(members.keys() & seats) != needed:
        raise Refused(f"Name {needed} different players of {entry}.")
    numbers = {pk: number for number, pk in enumerate(seats, 1)}
    moves_seat = any(members[pk].number not in (None, number) for pk, number in numbers.items())
    if moves_seat and event.state == Event.State.RUNNING and not is_staff:
        raise Refused("Once the event has begun, a substitute may take a seat, but players keep theirs.")
    for pk, member in members.items():
        member.number = numbers.get(pk)
    Seat.objects.bulk_update(members.values(), ["number"])
    log(by, event, "seated", f"{entry}: " + ", ".join(str(members[pk]) for pk in seats))
    stages.refresh_preview(event)
