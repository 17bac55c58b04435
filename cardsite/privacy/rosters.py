"""Taking a name off an organisation's roster, whose results stay."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from cardsite.privacy import copies
from cardsite.privacy.renaming import DISTINCTIVE, Renaming
from foundation.accounts.actors import SYSTEM
from foundation.audit.services import log_of
from tournaments.disputes.models import Evidence, Statement
from tournaments.disputes.statements import remove_evidence
from tournaments.events.log import log
from tournaments.events.models import (
    Entry,
    Event,
    Organisation,
    Player,
    Seat,
    Spelling,
    Team,
)
from tournaments.events.models.entries import new_link
from tournaments.events.names import MAX_NAME_LENGTH, key_of
from tournaments.events.roster import lock_roster, rename_entries
from tournaments.online.models import Chair, ChatLine
from tournaments.play.models import GamePlayer


def anonymise_player(
    player: Player, *, also_known_as: Collection[str] = (), ran_it: bool = False
) -> Renaming:
    """The row stays, so that every result, table and rating does. Gives the renaming that was applied."""
    organisation = player.organisation
    lock_roster(organisation)
    names = {player.name, *also_known_as, *_former_names(player)}
    teams = _teams_of(player)
    renaming = renaming_in(organisation, names, _neutral_name(player), player, teams, ran_it=ran_it)
    seats = Seat.objects.filter(player=player)
    _remove_evidence(seats)
    _rename_player(player, renaming.new)
    for team in teams:
        _rename_team(team, renaming)
    for model in (Chair, GamePlayer):
        model.objects.filter(seat__in=seats).update(name=player.name)
    Statement.objects.filter(seat__in=seats).update(author=player.name)
    ChatLine.objects.filter(chair__seat__in=seats).delete()
    copies.rename_in_games(seats, renaming)
    copies.rename_in_typed_lists(organisation, renaming)
    copies.rename_in_writings(organisation, renaming, player, ran_it=ran_it)
    for event in Event.objects.filter(entries__seats__in=seats):
        log(SYSTEM, event, "anonymised", player)  # by which live pages know to redraw
    return renaming


def renaming_in(
    organisation: Organisation,
    names: Collection[str],
    new: str,
    player: Player | None = None,
    teams: Collection[Team] = (),
    *,
    ran_it: bool = False,
) -> Renaming:
    """Other people and their teams keep their names. So do events, unless the person `ran_it`."""
    others = organisation.players.exclude(pk=player.pk) if player else organisation.players.all()
    people = list(others.values_list("name", flat=True))
    titled: list[QuerySet[Any]] = [organisation.teams.exclude(pk__in=[team.pk for team in teams])]
    if not ran_it:
        titled += [organisation.events.all(), organisation.seasons.all()]
    titles = {name for rows in titled for name in rows.values_list("name", flat=True)}
    titles |= {*organisation.staff.values_list("username", flat=True), "" if ran_it else organisation.name}
    return Renaming(names, new, kept=[*people, *titles.difference(names)])


def _neutral_name(player: Player) -> str:
    name = f"Deleted player {player.pk}"
    while player.organisation.players.filter(key=key_of(name)).exists():
        name += "*"
    return name


def _former_names(player: Player) -> set[str]:
    """From before the staff corrected it, and those of the duplicates that were merged into it."""
    changes = log_of(player.organisation).filter(details__player=player.pk)
    # A spelling has lost its capitals, so a short one would be found only where it is an ordinary word.
    names = {key for key in player.spellings.values_list("key", flat=True) if len(key) >= DISTINCTIVE}
    for change in changes.filter(verb__in=["edited a player", "merged"]):
        names.add(change.details.get("was") or change.details["what"].partition(" into ")[0])
    return names


def _teams_of(player: Player) -> list[Team]:
    """Those that they have played for, or that were named after them for want of a name."""
    played_for = set(player.seats.values_list("entry__team", flat=True))
    teams = player.organisation.teams.all()
    return [team for team in teams if team.pk in played_for or player.name in team.name.split(" & ")]


def _remove_evidence(seats: QuerySet[Seat]) -> None:
    """A photo may show anything. Their statements stay, as a decision rests on them."""
    theirs = Evidence.objects.filter(statement__seat__in=seats)
    theirs.update(name="a file")
    for evidence in theirs.filter(is_removed=False):
        remove_evidence(evidence=evidence, by=SYSTEM)


def _rename_player(player: Player, name: str) -> None:
    player.name, player.key, player.club = name, key_of(name), ""
    player.user, player.is_regular, player.is_anonymised = None, False, True
    player.save()
    player.spellings.all().delete()
    player.claims.all().delete()
    rename_entries(player)
    Entry.objects.filter(seats__player=player, team=None).update(club="")
    for seat in player.seats.all():
        seat.link = new_link()
        seat.save(update_fields=["link"])


def _rename_team(team: Team, renaming: Renaming) -> None:
    folded = Renaming(map(key_of, renaming.old), "")
    Spelling.objects.filter(pk__in=[s.pk for s in team.spellings.all() if folded(s.key) != s.key]).delete()
    name = renaming(team.name)
    if name != team.name:
        is_taken = team.organisation.teams.filter(key=key_of(name)).exists()
        team.name = f"Renamed team {team.pk}" if is_taken or len(name) > MAX_NAME_LENGTH else name
        team.key = key_of(team.name)
        team.save()
        team.entries.update(name=team.name)
