import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from foundation.ui.pages import refusals_on
from foundation.wording import counted
from tournaments.events.rounds import unready_entries
from tournaments.leagues import deadlines, fixtures, schedule
from tournaments.leagues.forms import DeadlineForm, PairForm
from tournaments.leagues.models import Season
from tournaments.leagues.views import own_season_at, season_at, season_page


def fixture_list(request: HttpRequest, code: str) -> HttpResponse:
    season = season_at(request, code)
    return _page(request, season) if season.has_fixtures else redirect("season-events", code)


def _page(
    request: HttpRequest,
    season: Season,
    pair_form: PairForm | None = None,
    moving: DeadlineForm | None = None,
) -> HttpResponse:
    def deadline_form(week: schedule.Week) -> DeadlineForm:
        if moving is not None and moving.data.get("number") == str(week.number):
            return moving
        initial = {"number": week.number, "due": min(week.dues, default=None)}
        return DeadlineForm(initial=initial, auto_id=f"%s_{week.number}")

    listed, now = schedule.fixtures_of(season, request.user), timezone.now()
    weeks = [(week, deadline_form(week)) for week in schedule.weeks_of(listed)]
    if moving is not None and all(form is not moving for _, form in weeks):
        messages.error(request, "That round is no longer there. Nothing was changed.")
    unpaired = list(filter(fixtures.lacks_fixtures, fixtures.events_of(season)))
    next_week = timezone.localdate(timezone=season.zone) + datetime.timedelta(weeks=1)
    usual = {"first_due": datetime.datetime.combine(next_week, datetime.time(23, 59))}
    return season_page(
        request,
        season,
        "fixtures",
        weeks=weeks,
        current=next((week.number for week, _ in weeks if any(due > now for due in week.dues)), None),
        own=[each for each in listed if each.is_own],
        unpaired=unpaired,
        pair_form=pair_form or PairForm(initial=usual),
        was_refused=pair_form is not None,
        asks_to_confirm=pair_form is not None and any(map(unready_entries, unpaired)),
    )


@require_POST
def pair(request: HttpRequest, code: str) -> HttpResponse:
    season, form = own_season_at(request, code), PairForm(request.POST)
    with timezone.override(season.zone), refusals_on(form):
        if form.is_valid():
            fixtures.pair_fixtures(season=season, **form.cleaned_data, by=request.user)
            return redirect("season-fixtures", code)
    return _page(request, season, pair_form=form)


@require_POST
def move_deadline(request: HttpRequest, code: str) -> HttpResponse:
    season, form = own_season_at(request, code), DeadlineForm(request.POST)
    with timezone.override(season.zone), refusals_on(form):
        if form.is_valid():
            reopened = deadlines.move_deadline(season=season, **form.cleaned_data, by=request.user)
            again = f" {counted(reopened, 'fixture')} can be played after all." if reopened else ""
            messages.success(request, f"The deadline has moved.{again}")
            return redirect(f"{reverse('season-fixtures', args=[code])}#round-{form.cleaned_data['number']}")
    return _page(request, season, moving=form)
