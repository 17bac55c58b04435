"""Those who stand in a table: the roster's players, or its teams."""

from collections.abc import Iterable, Mapping

from django.db.models import QuerySet
from rapidfuzz import process

from foundation.accounts.actors import Actor
from foundation.bulk import batches
from foundation.errors import Refused
from foundation.wording import one_of
from tournaments.events.entrants import Entrant
from tournaments.events.entries import add_entrants
from tournaments.events.log import log
from tournaments.events.models import Entry, Event, Player, Seat, Team
from tournaments.events.models.entries import EntryQuerySet
from tournaments.events.names import key_of, tidy
from tournaments.events.roster import known_as
from tournaments.leagues.models import Contender, Season


def named(roster: QuerySet[Player] | QuerySet[Team], name: str) -> Contender:
    if found := roster.filter(key=key_of(tidy(name))).first():
        return found
    names = list(roster.values_list("name", flat=True))
    near = [each[0] for each in process.extract(name, names, processor=key_of, limit=3, score_cutoff=70)]
    hint = f" Did you mean {one_of(near)}?" if near else ""
    raise Refused(f"The roster has no {roster.model._meta.verbose_name} named “{name}”.{hint}")


def for_names(season: Season, names: Iterable[str]) -> Mapping[str, Contender]:
    """By name as given, which may be a merged spelling. Those that are new join the roster."""
    host = season.organisation
    return known_as(Team, host, names) if season.is_for_teams else known_as(Player, host, names)


def by_id(roster: QuerySet[Player] | QuerySet[Team], ids: Iterable[int]) -> dict[int, Contender]:
    return {each.pk: each for batch in batches(ids) for each in roster.filter(pk__in=batch)}


def behind_entries(event: Event) -> dict[int, int]:
    """The id of the player or team, by that of the entry."""
    return dict(event.entries.values_list("pk", "team" if event.is_for_teams else "seats__player"))


def entries_of(contender: Contender) -> EntryQuerySet:
    if isinstance(contender, Team):
        return Entry.objects.filter(team=contender)
    return Entry.objects.filter(seats__player=contender)


def held_by(actor: Actor, season: Season) -> set[int]:
    """The ids of those that the actor plays as, or for."""
    seats = Seat.objects.held_by(actor).filter(entry__event__legs__season=season, has_left=False)
    return set(seats.values_list("entry__team" if season.is_for_teams else "player", flat=True))


def enter(event: Event, contenders: Iterable[Contender], by: Actor) -> None:
    """Into a locked event. A team comes with its latest players, less any whom another team has brought."""
    seated = set(Seat.objects.filter(entry__event=event).values_list("player__name", flat=True))
    entrants = []
    for contender in contenders:
        if isinstance(contender, Player):
            entrants.append(Entrant((contender.name,)))
        elif names := [name for name in _latest_players(contender) if name not in seated][: event.team_size]:
            seated.update(names)
            entrants.append(Entrant(tuple(names), contender.name))
        else:  # such as one that only a results file has named
            event.entries.create(name=contender.name, team=contender)
            log(by, event, "entered", f"{contender}, which needs its players")
    if entrants:
        add_entrants(event=event, entrants=entrants, by=by)


def _latest_players(team: Team) -> list[str]:
    latest = team.entries.filter(seats__has_left=False).order_by("event__date", "pk").last()
    return [seat.player.name for seat in latest.members] if latest else []
