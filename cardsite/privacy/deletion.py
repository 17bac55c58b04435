"""Deleting an account, and removing a guest's name. Each is one transaction, and cannot be undone."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from cardsite.privacy import copies, rosters, withdrawing
from cardsite.privacy.belongings import remove_belongings
from cardsite.privacy.traces import Traces
from foundation.accounts.actors import SYSTEM, Actor, require_user, runs_the_site, user_of
from foundation.accounts.forms import prove_password
from foundation.accounts.models import User
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import lock_row, take_lock
from foundation.wording import counted
from tournaments.disputes.models import Case
from tournaments.events.access import require_role
from tournaments.events.models import Player, Role
from tournaments.events.roster import require_named
from tournaments.leagues.merging import lock_all
from tournaments.online.models import Table

_GOES: Final = (
    "The name, e-mail address, password and API tokens.",
    "Decks, with every revision.",
    "Studies, uploaded records, games against bots, own score pads, chat and questions.",
    "Photos and files that were given in cases.",
    "Own formats and cards that nobody else uses.",
)
_STAYS: Final = (
    "Results, penalties and registered lists, under a name such as “Deleted player 12”, for good.",
    "Games against people, and statements in cases, under a neutral name too.",
    "Published rulings, and formats and cards that others use, without an author.",
    "Copies that others have made of shared decks, which are theirs.",
    "The site's earlier backups, until its host removes them.",
)


class Outlook(NamedTuple):
    """What deleting an account would do, in sentences."""

    obstacle: str
    goes: Sequence[str]
    stays: Sequence[str]
    ends: Sequence[str]


def outlook_for(*, user: User, by: Actor) -> Outlook:
    _require_may_delete(by, user)
    return Outlook(_obstacle_for(user), _GOES, _STAYS, _what_ends(user))


def _what_ends(user: User) -> list[str]:
    ends = [
        f"The place in {seat.event} is given up." for seat in withdrawing.seats_in_play(user.players.all())
    ]
    ends += [f"The game {table} is given up." for table in Table.objects.of(user).unfinished()]
    cases = Case.objects.open().filter(parties__seats__player__user=user)
    ends += [f"The case of {case} is left to its judges." for case in cases]
    if jobs := user.jobs.asked_for().unfinished().count():
        ends.append(f"{counted(jobs, 'unfinished job')} will be cancelled.")
    for organisation in withdrawing.owned_alone(user):
        if heir := withdrawing.heir_to(organisation, user):
            ends.append(f"The organisation {organisation} passes to {heir.user}.")
        elif not withdrawing.is_in_use(organisation):
            ends.append(f"The organisation {organisation} has no events or other staff, and goes too.")
        else:
            ends.append(
                f"The organisation {organisation} has no other staff. Only the site's owner can run it."
            )
    return ends


def _require_may_delete(by: Actor, user: User) -> None:
    if by != user and not runs_the_site(by):
        raise PermissionDenied("Only its holder and the site's owner may delete an account.")


def _obstacle_for(user: User) -> str:
    others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk)
    if user.is_superuser and not others.exists():
        return "This is the site's only owner. Make another first, with “cardsite createsuperuser”."
    return ""


def confirms_by_password(by: Actor) -> bool:
    asker = user_of(by)
    return asker is not None and asker.has_usable_password()


def _require_confirmation(confirmation: str, user: User, by: Actor) -> None:
    if not confirms_by_password(by):
        if confirmation.strip().casefold() != user.username.casefold():
            raise Refused(f"Type the username, {user}, to confirm.")
        return
    try:
        prove_password(require_user(by), confirmation)
    except ValidationError as error:
        raise Refused(error.message) from None


def delete_account(*, user: User, confirmation: str, by: Actor) -> None:
    """`confirmation` is the asker's own password or, if they have none, the account's username."""
    _require_may_delete(by, user)
    _require_confirmation(confirmation, user, by)  # outside, or a rollback would take back the try
    with transaction.atomic():
        take_lock("owner")  # so that two owners cannot both leave, nor two deletions rewrite one text
        lock_row(user)
        if obstacle := _obstacle_for(user):
            raise Refused(obstacle)
        traces, players = Traces(user), user.players.all()
        withdrawing.stop_jobs(players, user)
        for player in players.order_by("organisation"):
            lock_all(player)
        withdrawing.leave_events(players)
        withdrawing.leave_tables(user)
        withdrawing.hand_over_organisations(user)
        remove_belongings(user)
        traces.anonymise()
        audit(SYSTEM if by == user else by, "deleted an account", None, what=traces.renaming.new)
        user.delete()


def require_may_anonymise(by: Actor, player: Player) -> None:
    require_role(by, player.organisation, Role.ORGANISER)


@transaction.atomic
def anonymise_guest(*, player: Player, by: Actor) -> None:
    """For somebody without an account, who has asked the staff."""
    require_may_anonymise(by, player)
    take_lock("owner")
    players = Player.objects.filter(pk=player.pk)
    withdrawing.stop_jobs(players)
    lock_all(player)
    require_named(player)
    if player.user_id:
        raise Refused(f"{player} has an account, and can delete it.")
    withdrawing.leave_events(players)
    copies.rename_in_leftovers(rosters.anonymise_player(player))
    audit(by, "anonymised", player.organisation, what=player.name, player=player.pk)
