"""The players and teams that an organisation knows. One name is one player, from event to event."""

from collections.abc import Collection, Iterable
from itertools import count
from typing import TypeVar

from django.db import transaction
from django.db.models import F

from foundation.accounts.actors import Actor, user_of
from foundation.accounts.models import User
from foundation.audit.services import audit
from foundation.bulk import batches
from foundation.errors import Refused
from foundation.locks import lock_row, take_lock
from tournaments.events.access import require_role
from tournaments.events.models import Event, Organisation, Player, Role, Seat, Team
from tournaments.events.names import key_of, tidy
from tournaments.events.pulses import stir_afterwards

Known = TypeVar("Known", Player, Team)


def lock_roster(organisation: Organisation) -> None:
    """Taken after an event's lock, never before it."""
    take_lock(f"roster {organisation.pk}")


def known_as(kind: type[Known], organisation: Organisation, names: Iterable[str]) -> dict[str, Known]:
    """By name as given. Those that are new join the roster."""
    lock_roster(organisation)
    keys = {name: key_of(name) for name in names}
    known = kind.objects.filter(organisation=organisation)
    found: dict[str, Known] = {}
    for batch in batches(keys.values()):
        merged = known.filter(spellings__key__in=batch).annotate(spelt=F("spellings__key"))
        found |= {each.spelt: each for each in merged.order_by("spellings")}
        found |= {each.key: each for each in known.filter(key__in=batch)}
    new = {k: kind(organisation=organisation, name=name, key=k) for name, k in keys.items() if k not in found}
    kind.objects.bulk_create(new.values())
    found |= new
    return {name: found[key] for name, key in keys.items()}


def player_for(organisation: Organisation, actor: Actor, guest_name: str) -> Player:
    """Whoever is entering themselves."""
    if user := user_of(actor):
        return _player_of(organisation, user)
    if not guest_name.strip():
        raise Refused("Give your name, or sign in.")
    [player] = known_as(Player, organisation, [tidy(guest_name)]).values()
    require_named(player)
    if player.user_id:
        raise Refused(f"“{player}” is a player with an account. Sign in, or enter under another name.")
    return player


def require_named(player: Player) -> None:
    if player.is_anonymised:
        raise Refused(f"“{player}” has been anonymised, and those results can be nobody's again.")


def _player_of(organisation: Organisation, user: User) -> Player:
    """A username is no proof of being the guest of that name, so the guest's results have to be claimed."""
    lock_roster(organisation)
    if player := organisation.players.filter(user=user).first():
        return player
    names = (user.username if n == 1 else f"{user.username} ({n})" for n in count(1))
    name = next(name for name in names if not organisation.players.filter(key=key_of(name)).exists())
    return organisation.players.create(name=name, key=key_of(name), user=user)


@transaction.atomic
def add_regulars(*, organisation: Organisation, names: Collection[str], by: Actor) -> list[Player]:
    require_role(by, organisation, Role.ORGANISER)
    players = list(known_as(Player, organisation, map(tidy, names)).values())
    for batch in batches(player.pk for player in players):
        Player.objects.filter(pk__in=batch).update(is_regular=True)
    audit(by, "added regulars", organisation, count=len(players))
    return players


@transaction.atomic
def edit_player(*, player: Player, name: str, club: str = "", is_regular: bool = False, by: Actor) -> None:
    """A new name shows in every event that the player has entered."""
    organisation = player.organisation
    require_role(by, organisation, Role.ORGANISER)
    lock_roster(organisation)
    lock_row(player)
    require_named(player)
    old, name = player.name, tidy(name)
    if organisation.players.filter(key=key_of(name)).exclude(pk=player.pk).exists():
        raise Refused(f"The roster already has {name}. If they are one person, merge the two.")
    player.name, player.key, player.club, player.is_regular = name, key_of(name), club, is_regular
    player.save()
    rename_entries(player)
    audit(by, "edited a player", organisation, player=player.pk, name=name, was=old)


def rename_entries(player: Player) -> None:
    for seat in Seat.objects.filter(player=player, entry__team=None).select_related("entry"):
        seat.entry.name = player.name
        seat.entry.save(update_fields=["name"])
    for event in Event.objects.filter(entries__seats__player=player).exclude(state=Event.State.FINISHED):
        stir_afterwards(event)
