"""How every change to a season begins and ends. Locks are taken in the order season, event, roster."""

from foundation.accounts.actors import Actor
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import lock_row
from tournaments.events.access import require_role
from tournaments.events.models import Role
from tournaments.leagues.models import Division, Season


def lock_season(season: Season, by: Actor) -> None:
    require_role(by, season.organisation, Role.ORGANISER)
    lock_row(season)


def lock_open(season: Season, by: Actor) -> None:
    lock_season(season, by)
    if season.is_closed:
        raise Refused(f"{season} is over. Reopen it in its settings first.")


def lock_division(division: Division, by: Actor) -> Season:
    season = division.season
    lock_open(season, by)
    lock_row(division)
    division.season = season
    return season


def log(by: Actor, season: Season, verb: str, what: object = "") -> None:
    """`what` finishes the sentence that the verb begins."""
    audit(by, verb, season, what=str(what))
