"""The pages of seasons, players, teams and rosters, and what they share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from tournaments.events.access import require_role
from tournaments.events.models import Role
from tournaments.leagues.models import Season


def season_at(request: HttpRequest, code: str) -> Season:
    return get_object_or_404(Season.objects.visible_to(request.user), code=code)


def own_season_at(request: HttpRequest, code: str) -> Season:
    season = season_at(request, code)
    require_role(request.user, season.organisation, Role.ORGANISER)
    return season


def season_page(request: HttpRequest, season: Season, tab: str, **context: Any) -> HttpResponse:
    """Times are shown on the season's clock."""
    is_staff = season.is_run_by(request.user)
    context |= {
        "season": season,
        "tab": tab,
        "is_staff": is_staff,
        "may_change": is_staff and not season.is_closed,
        "has_divisions": season.divisions.count() > 1,
    }
    with timezone.override(season.zone):
        return render(request, f"leagues/{tab}.html", context)
