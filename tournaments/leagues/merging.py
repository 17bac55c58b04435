"""Making one player or team of two."""

from django.db import transaction

from foundation.accounts.actors import Actor
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import lock_row
from tournaments.events.access import require_role
from tournaments.events.models import Event, Player, Role, Team
from tournaments.events.roster import lock_roster, rename_entries, require_named
from tournaments.leagues.contenders import entries_of
from tournaments.leagues.double_entries import events_played, leave_one_in_each_event
from tournaments.leagues.models import Contender, Leg


@transaction.atomic
def merge(*, duplicate: Contender, into: Contender, by: Actor) -> None:
    """`into` keeps its name and page, and gains all that the duplicate had."""
    require_role(by, into.organisation, Role.ORGANISER)
    lock_all(duplicate, into)
    absorb(duplicate, into, by)


def lock_all(*contenders: Contender) -> None:
    entered = {pk for each in contenders for pk in entries_of(each).values_list("event", flat=True)}
    list(Event.objects.filter(pk__in=entered).order_by("pk").select_for_update())
    lock_roster(contenders[-1].organisation)
    for each in contenders:
        lock_row(each)


def require_mergeable(one: Contender, other: Contender) -> None:
    if type(one) is not type(other) or one.organisation_id != other.organisation_id:
        raise Refused("Only two players, or two teams, of one organisation can be merged.")
    if one == other:
        raise Refused(f"Name somebody other than {one} to merge with.")
    if isinstance(one, Player) and isinstance(other, Player):
        require_named(one)
        require_named(other)
        if one.user_id and other.user_id:
            raise Refused(f"{one} and {other} belong to different accounts.")
    if shared := events_played(one).filter(pk__in=events_played(other)).first():
        raise Refused(f"{one} and {other} both played in {shared} ({shared.date}), so they are two.")


def absorb(duplicate: Contender, into: Contender, by: Actor) -> None:
    """Both are locked. Where both have a division in one season, that of `into` holds."""
    require_mergeable(duplicate, into)
    noun = str(into._meta.model_name)
    audit(by, "merged", into.organisation, what=f"{duplicate} into {into}", **{noun: into.pk})
    leave_one_in_each_event(duplicate, into, by)
    duplicate.spellings.update(**{noun: into})
    into.spellings.create(key=duplicate.key)
    duplicate.adjustments.update(**{noun: into})
    duplicate.members.exclude(season__in=into.members.values("season")).update(**{noun: into})
    _replace_in_finals(duplicate, into)
    if isinstance(duplicate, Team):
        duplicate.entries.update(team=into, name=into.name)
        duplicate.delete()
    elif isinstance(into, Player):
        _absorb_player(duplicate, into)


def _replace_in_finals(duplicate: Contender, into: Contender) -> None:
    """A final keeps its seeds and absentees as bare ids, which no foreign key follows."""
    seasons = into.organisation.seasons.filter(is_for_teams=isinstance(into, Team))
    for leg in Leg.objects.filter(season__in=seasons, part=Leg.Part.FINAL):
        if duplicate.pk in (*leg.seeded, *leg.absent):
            Leg.objects.filter(pk=leg.pk).update(
                seeded=[into.pk if pk == duplicate.pk else pk for pk in leg.seeded],
                absent=[into.pk if pk == duplicate.pk else pk for pk in leg.absent],
            )


def _absorb_player(duplicate: Player, into: Player) -> None:
    duplicate.seats.update(player=into)  # with their penalties, decks and private links
    duplicate.claims.exclude(user__in=into.claims.values("user")).update(player=into)
    into.user_id = into.user_id or duplicate.user_id
    into.club = into.club or duplicate.club
    into.is_regular |= duplicate.is_regular
    duplicate.delete()
    into.save()
    if into.user_id:
        into.claims.all().delete()
    rename_entries(into)
