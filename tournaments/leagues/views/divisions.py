"""Divisions and their finals."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from foundation.ui.actions import action
from foundation.ui.pages import bound, cleaned, refusals_on
from tournaments.events.entrants import pasted
from tournaments.events.limits import MAX_CUT
from tournaments.leagues import divisions, finals
from tournaments.leagues.forms import DivisionForm, FinalForm, PlaceForm
from tournaments.leagues.models import Division, Season
from tournaments.leagues.tables import table_of, tables_of
from tournaments.leagues.views import own_season_at, season_page


def _division_at(request: HttpRequest, code: str, pk: int) -> Division:
    return get_object_or_404(own_season_at(request, code).divisions, pk=pk)


def division_list(request: HttpRequest, code: str) -> HttpResponse:
    season, form = own_season_at(request, code), bound(DivisionForm, request)
    if form.is_valid():
        with refusals_on(form, "name"):
            divisions.add_division(season=season, **form.cleaned_data, by=request.user)
            return redirect("season-divisions", code)
    return _page(request, season, form, {})


def _page(
    request: HttpRequest, season: Season, form: DivisionForm, posted: dict[Division, PlaceForm]
) -> HttpResponse:
    members = dict(season.members.values_list(season.noun, "pk"))
    shown = [
        (
            table,
            [
                (line.contender, members.get(line.contender.pk))
                for line in sorted(table.lines, key=lambda each: each.contender.key)
            ],
            posted.get(table.division) or PlaceForm(season=season, auto_id=f"%s_{table.division.pk}"),
        )
        for table in tables_of(season)
    ]
    return season_page(request, season, "divisions", form=form, shown=shown)


def place(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    division = _division_at(request, code, pk)
    season = division.season
    form = bound(PlaceForm, request, season=season, auto_id=f"%s_{pk}")
    if form.is_valid():
        with refusals_on(form, "names"):
            entrants = pasted(form.cleaned_data["names"], teams=season.is_for_teams)
            divisions.place(division=division, entrants=entrants, by=request.user)
            return redirect("season-divisions", code)
    return _page(request, season, DivisionForm(), {division: form})


@action
def unplace(request: HttpRequest, code: str, pk: int) -> None:
    divisions.unplace(member=get_object_or_404(own_season_at(request, code).members, pk=pk), by=request.user)


@action
def rename(request: HttpRequest, code: str, pk: int) -> None:
    division = _division_at(request, code, pk)
    divisions.rename_division(division=division, **cleaned(DivisionForm(request.POST)), by=request.user)


@action
def remove(request: HttpRequest, code: str, pk: int) -> None:
    divisions.remove_division(division=_division_at(request, code, pk), by=request.user)


def final(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    division = _division_at(request, code, pk)
    table = table_of(division)
    form = bound(FinalForm, request, table=table)
    if form.is_valid():
        with refusals_on(form):
            event = finals.seed_final(division=division, **form.cleaned_data, by=request.user)
            messages.success(request, "The final is seeded from the table.")
            return redirect(event)
    field = set(finals.eligible(table)[:MAX_CUT])
    lines = [line for line in table.lines if line.contender in field]
    return season_page(request, division.season, "final", table=table, form=form, lines=lines)
