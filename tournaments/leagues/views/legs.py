"""The events of a season."""

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from foundation.files.text import read_upload
from foundation.ui.actions import action
from foundation.ui.pages import bound, cleaned, refusals_on
from tournaments.events.models import Entry
from tournaments.events.results_file import MAX_BYTES
from tournaments.leagues import legs
from tournaments.leagues.forms import AttachForm, ImportForm, NewEventForm, WeightForm
from tournaments.leagues.models import MAX_WEIGHT, Season
from tournaments.leagues.views import own_season_at, season_at, season_page


def events(request: HttpRequest, code: str) -> HttpResponse:
    return _page(request, season_at(request, code))


def _page(request: HttpRequest, season: Season, **posted: forms.Form) -> HttpResponse:
    has_come = ~Q(event__entries__status__in=[Entry.Status.WAITING, Entry.Status.NO_SHOW])
    own = season.legs.select_related("event__format").annotate(
        entered=Count("event__entries", filter=has_come)
    )
    fresh = {
        "new_form": NewEventForm(initial={"name": legs.next_name(season), "date": legs.next_date(season)}),
        "attach_form": AttachForm(season=season),
        "import_form": ImportForm(auto_id="import_%s"),
    }
    return season_page(
        request,
        season,
        "events",
        legs=own.order_by("event__date", "event_id"),
        weights=range(1, MAX_WEIGHT + 1),
        can_attach=legs.attachable(season).exists(),
        **fresh | posted,
    )


def new_event(request: HttpRequest, code: str) -> HttpResponse:
    season, form = own_season_at(request, code), bound(NewEventForm, request)
    if form.is_valid():
        with refusals_on(form):
            return redirect(legs.new_event(season=season, **form.cleaned_data, by=request.user))
    return _page(request, season, new_form=form)


def attach(request: HttpRequest, code: str) -> HttpResponse:
    season = own_season_at(request, code)
    form = bound(AttachForm, request, season=season)
    if form.is_valid():
        with refusals_on(form):
            legs.attach_event(season=season, **form.cleaned_data, by=request.user)
            messages.success(request, f"{form.cleaned_data['event']} is in {season}.")
            return redirect("season-events", code)
    return _page(request, season, attach_form=form)


def import_results(request: HttpRequest, code: str) -> HttpResponse:
    season, form = own_season_at(request, code), bound(ImportForm, request, auto_id="import_%s")
    if form.is_valid():
        with refusals_on(form, "file"):
            source = read_upload(form.cleaned_data.pop("file"), max_bytes=MAX_BYTES)
            event = legs.import_event(season=season, source=source, **form.cleaned_data, by=request.user)
            messages.success(request, f"Imported {event}. It counts in the table.")
            return redirect(season)
    return _page(request, season, import_form=form)


@action
def set_weight(request: HttpRequest, code: str, event: str) -> None:
    leg = get_object_or_404(own_season_at(request, code).legs, event__code=event)
    legs.set_weight(leg=leg, **cleaned(WeightForm(request.POST)), by=request.user)
    messages.success(request, f"The points of {leg.event} count ×{leg.weight}.")


@action
def detach(request: HttpRequest, code: str, event: str) -> None:
    leg = get_object_or_404(season_at(request, code).legs, event__code=event)
    legs.detach_event(leg=leg, by=request.user)
    messages.success(request, f"{leg.event} is out of the season. The event itself is kept.")
