"""An organisation's ratings, and the duplicates on its roster."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from foundation.ui.pages import bound, page_of, refusals_on
from tournaments.events.access import require_role
from tournaments.events.models import Organisation, Role
from tournaments.leagues import contenders, merging
from tournaments.leagues.duplicates import likely_duplicates
from tournaments.leagues.forms import MergeForm
from tournaments.leagues.ladders import ESTABLISHED, ladders_of


def ratings(request: HttpRequest, code: str) -> HttpResponse:
    organisation = get_object_or_404(Organisation, code=code)
    ladders = [ladder for teams in (False, True) for ladder in ladders_of(organisation, teams=teams)]
    wanted = request.GET.get("game"), "teams" in request.GET
    ladder = max(ladders, key=lambda each: (each.game.slug, each.is_for_teams) == wanted, default=None)
    context = {
        "organisation": organisation,
        "ladders": ladders,
        "ladder": ladder,
        "page": page_of(ladder.rungs if ladder else [], request, size=100),
        "highest": ladder and round(max(rung.rating.value for rung in ladder.rungs)),
        "lowest": ladder and round(min(rung.rating.value for rung in ladder.rungs)) - 50,
        "established": ESTABLISHED,
    }
    return render(request, "leagues/ratings.html", context)


def duplicates(request: HttpRequest, code: str) -> HttpResponse:
    organisation, teams = get_object_or_404(Organisation, code=code), "teams" in request.GET
    require_role(request.user, organisation, Role.ORGANISER)
    roster = organisation.teams.all() if teams else organisation.players.all()
    form = bound(MergeForm, request, initial={"duplicate": request.GET.get("duplicate")})
    if form.is_valid():
        with refusals_on(form):
            duplicate, into = (contenders.named(roster, form.cleaned_data[n]) for n in ("duplicate", "into"))
            merging.merge(duplicate=duplicate, into=into, by=request.user)
            messages.success(request, f"Merged {duplicate} into {into}.")
            return redirect(request.path + ("?teams" if teams else ""))
    context = {
        "organisation": organisation,
        "teams": teams,
        "form": form,
        "roster": roster,
        "suggested": likely_duplicates(organisation, teams=teams),
    }
    return render(request, "leagues/duplicates.html", context)
