"""Taking somebody out of all that is under way, as if they had done so themselves."""

from django.db.models import Q, QuerySet

from foundation.accounts.actors import SYSTEM, Actor, Visitor
from foundation.accounts.models import User
from foundation.jobs.models import Job
from foundation.jobs.runner import end
from foundation.locks import lock_row
from tournaments.disputes.models import Finding
from tournaments.events import attendance, teams
from tournaments.events.models import Entry, Event, Membership, Organisation, Player, Role, Seat
from tournaments.events.organisations import set_role
from tournaments.online import challenges, moves
from tournaments.online.models import Table


def seats_in_play(players: QuerySet[Player]) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player__in=players, has_left=False)
    seats = seats.filter(entry__status__in=[Entry.Status.ENTERED, Entry.Status.WAITING])
    return seats.exclude(entry__event__state=Event.State.FINISHED).select_related("entry__event")


def stop_jobs(players: QuerySet[Player], user: User | None = None) -> None:
    """Their own, and those about their cases, which would write the name again. A judge can ask anew."""
    findings = Finding.objects.filter(case__parties__seats__player__in=players)
    theirs = Q(pk__in=findings.values("job")) | (Q(requested_by=user) if user else Q())
    end(Job.objects.filter(theirs).unfinished(), Job.State.CANCELLED, "")


def leave_events(players: QuerySet[Player]) -> None:
    """A match at a table stays, as after any drop, and still needs its result."""
    for seat in Seat.objects.filter(player__in=players):
        leave_tables(Visitor("", [seat.link]))
    for seat in seats_in_play(players).order_by("entry__event"):
        if seat.event.is_for_teams:
            teams.remove_member(seat=seat, by=SYSTEM)
        else:
            attendance.drop(entry=seat.entry, by=SYSTEM)


def leave_tables(player: Actor) -> None:
    for table in Table.objects.of(player).unfinished():
        if table.state == Table.State.WAITING:
            challenges.leave_table(table=table, by=player)
        else:
            moves.concede(table=table, game=table.playing, whole_match=True, by=player)


def owned_alone(user: User) -> QuerySet[Organisation]:
    owners = Membership.objects.filter(role=Role.OWNER)
    shared = owners.exclude(user=user).values("organisation")
    return Organisation.objects.filter(memberships__in=owners.filter(user=user)).exclude(pk__in=shared)


def heir_to(organisation: Organisation, user: User) -> Membership | None:
    """The highest of its other staff, and of those the longest serving. The suspended come last."""
    others = organisation.memberships.exclude(user=user).select_related("user")
    return min(
        others,
        key=lambda each: (not each.user.is_active, Role.values.index(each.role), each.pk),
        default=None,
    )


def is_in_use(organisation: Organisation) -> bool:
    return organisation.events.exists() or organisation.seasons.exists()


def hand_over_organisations(user: User) -> None:
    """One without staff falls to the site's owner, and takes no more entries by itself."""
    for organisation in owned_alone(user):
        lock_row(organisation)
        if heir := heir_to(organisation, user):
            set_role(organisation=organisation, username=heir.user.username, role=Role.OWNER, by=SYSTEM)
        elif is_in_use(organisation):
            organisation.events.update(repeats_weekly=False, takes_sign_ups=False)
        else:
            organisation.delete()
