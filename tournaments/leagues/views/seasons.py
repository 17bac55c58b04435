"""Making a season, reading it, and its settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify

from foundation.accounts.actors import require_user
from foundation.audit.services import log_of
from foundation.ui.actions import action, override_of
from foundation.ui.pages import attachment, bound, page_of, refusals_on
from tournaments.events.models import Event, Organisation
from tournaments.leagues import charts, finals, seasons
from tournaments.leagues.contenders import held_by
from tournaments.leagues.exports import table_csv
from tournaments.leagues.forms import NewSeasonForm, NextSeasonForm, SettingsForm
from tournaments.leagues.legs import counted_legs, next_date, unfinished_legs
from tournaments.leagues.models import Season
from tournaments.leagues.schedule import disputes_for, own_fixtures
from tournaments.leagues.succession import follow_season
from tournaments.leagues.tables import tables_of
from tournaments.leagues.views import own_season_at, season_at, season_page
from tournaments.leagues.wording import rules_of

MOST_LINES = 100  # of each table, until all are asked for


def season_list(request: HttpRequest) -> HttpResponse:
    return render(
        request, "leagues/list.html", {"page": page_of(Season.objects.visible_to(request.user), request)}
    )


def new_season(request: HttpRequest) -> HttpResponse:
    user = require_user(request.user)
    code = request.GET.get("organisation")
    host = get_object_or_404(Organisation, code=code) if code else None
    kind = Season.Kind.FIXTURES if request.GET.get("kind") == Season.Kind.FIXTURES else Season.Kind.EVENTS
    form = bound(NewSeasonForm, request, instance=Season(kind=kind), user=user, host=host)
    if form.is_valid():
        with refusals_on(form):
            season = seasons.create_season(kind=kind, **form.cleaned_data, by=user)
            return redirect("season-divisions" if season.has_fixtures else "season-events", season.code)
    return render(request, "leagues/new.html", {"form": form, "kind": kind})


def table(request: HttpRequest, code: str) -> HttpResponse:
    season = season_at(request, code)
    tables, most = tables_of(season), None if "all" in request.GET else MOST_LINES
    return season_page(
        request,
        season,
        "table",
        tables=[
            (
                each,
                [
                    (line, each.cells(line), each.places_gained.get(line.contender.pk))
                    for line in each.lines[:most]
                ],
            )
            for each in tables
        ],
        out_of_step=[each for each in tables if finals.is_out_of_step(each)],
        withdrawals=[(each, gone) for each in tables if (gone := finals.withdrawn(each))],
        unfinished=unfinished_legs(season),
        disputes=disputes_for(season, request.user),
        mine=held_by(request.user, season),
        own_fixtures=[each for each in own_fixtures(season, request.user) if each.state != "decided"][:3],
        coming=counted_legs(season).exclude(event__state=Event.State.FINISHED),
        adjustments=season.adjustments.select_related(season.noun),
        rules=rules_of(season),
        next_date=next_date(season),
    )


def season_charts(request: HttpRequest, code: str) -> HttpResponse:
    """Whoever is looking is drawn with the leaders."""
    season = season_at(request, code)
    mine = held_by(request.user, season)
    drawn = []
    for each in tables_of(season):
        shown = sorted(each.lines, key=lambda line: line.contender.pk not in mine)[: charts.MOST_SERIES]
        if plots := charts.season_plots(each, sorted(shown, key=lambda line: line.rank)):
            turnout = charts.turnout(each)
            drawn.append((each, plots, charts.point_sources(each), turnout, max(n for _, n in turnout)))
    return season_page(request, season, "charts", drawn=drawn)


def export(request: HttpRequest, code: str) -> HttpResponse:
    season = season_at(request, code)
    return attachment(table_csv(season), name=f"{slugify(season.name) or 'table'}.csv")


def season_log(request: HttpRequest, code: str) -> HttpResponse:
    season = own_season_at(request, code)
    return season_page(request, season, "log", page=page_of(log_of(season), request))


def settings(request: HttpRequest, code: str) -> HttpResponse:
    season = own_season_at(request, code)
    form = bound(SettingsForm, request, instance=season_at(request, code))  # a form writes on its instance
    if form.is_valid():
        with refusals_on(form):
            seasons.change_season(season=season_at(request, code), **form.cleaned_data, by=request.user)
            messages.success(request, "Saved. The table follows the new rules.")
            return redirect(season)
    return season_page(request, season, "settings", form=form)


def next_season(request: HttpRequest, code: str) -> HttpResponse:
    season, form = own_season_at(request, code), bound(NextSeasonForm, request)
    if form.is_valid():
        with refusals_on(form):
            following = follow_season(season=season, **form.cleaned_data, by=request.user)
            return redirect("season-divisions", following.code)
    return season_page(request, season, "next", form=form)


@action
def close(request: HttpRequest, code: str) -> Season:
    season = season_at(request, code)
    seasons.close_season(season=season, override=override_of(request), by=request.user)
    return season


@action
def reopen(request: HttpRequest, code: str) -> None:
    seasons.reopen_season(season=season_at(request, code), by=request.user)


@action
def delete(request: HttpRequest, code: str) -> str:
    season = season_at(request, code)
    seasons.delete_season(season=season, by=request.user)
    messages.success(request, f"Deleted {season}. Its events are kept.")
    return "leagues"
