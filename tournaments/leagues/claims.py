"""A user takes over the results that they earned as a guest."""

from django.db import transaction

from foundation.accounts.actors import Actor, links_of, require_user, user_of
from foundation.accounts.models import User
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import lock_row
from tournaments.events.access import require_role
from tournaments.events.limits import MAX_NOTE_LENGTH
from tournaments.events.models import Player, Role
from tournaments.events.roster import require_named
from tournaments.leagues import merging
from tournaments.leagues.models import Claim

MAX_WAITING = 5  # of one user, with one organisation


def is_proven(player: Player, actor: Actor) -> bool:
    """One link is not enough: anybody can enter a new event under a guest's name, and get one."""
    links = set(player.seats.values_list("link", flat=True))
    return bool(links) and links <= set(links_of(actor))


@transaction.atomic
def claim_player(*, player: Player, note: str = "", by: Actor) -> Claim | None:
    """Gives the claim if it waits for an organiser, and nothing if it was granted at once."""
    user = require_user(by)
    _lock_claimable(player, user)
    if is_proven(player, by):
        _grant(player, user, by)
        return None
    if len(note) > MAX_NOTE_LENGTH:
        raise Refused(f"A note can have {MAX_NOTE_LENGTH} characters.")
    others = user.claims.filter(player__organisation=player.organisation).exclude(player=player)
    if others.count() >= MAX_WAITING:
        raise Refused(f"You have {MAX_WAITING} claims waiting with {player.organisation} already.")
    claim, _ = player.claims.update_or_create(user=user, defaults={"note": note})
    audit(by, "claimed", player.organisation, what=player.name, player=player.pk)
    return claim


@transaction.atomic
def approve_claim(*, claim: Claim, by: Actor) -> Player:
    player, user = claim.player, claim.user
    require_role(by, player.organisation, Role.ORGANISER)
    _lock_claimable(player, user)
    lock_row(claim)
    _grant(player, user, by)
    return player


@transaction.atomic
def dismiss_claim(*, claim: Claim, by: Actor) -> None:
    """An organiser declines it, or its user withdraws it."""
    if user_of(by) != claim.user:
        require_role(by, claim.player.organisation, Role.ORGANISER)
    lock_row(claim)
    audit(by, "dismissed a claim:", claim.player.organisation, what=str(claim), player=claim.player_id)
    claim.delete()


def own_player(player: Player, user: User) -> Player | None:
    """The one that the user already is, on the same roster."""
    return user.players.filter(organisation=player.organisation_id).first()


def _lock_claimable(player: Player, user: User) -> None:
    merging.lock_all(*filter(None, [own_player(player, user), player]))
    require_named(player)
    if player.user_id:
        raise Refused(f"{player} already belongs to {'that' if player.user == user else 'another'} account.")
    if own := own_player(player, user):
        merging.require_mergeable(own, player)


def _grant(player: Player, user: User, by: Actor) -> None:
    """The guest's name is kept, since it is the one that the staff paste and that results files hold."""
    if own := own_player(player, user):
        merging.absorb(own, player, by)
    else:
        player.user = user
        player.save(update_fields=["user"])
        player.claims.all().delete()
    audit(by, "granted a claim:", player.organisation, what=f"{user} is {player}", player=player.pk)
