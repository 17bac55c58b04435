from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from foundation.ui.actions import action
from foundation.ui.pages import bound, refusals_on
from tournaments.leagues.adjustments import adjust, withdraw_adjustment
from tournaments.leagues.forms import AdjustmentForm
from tournaments.leagues.views import own_season_at, season_page


def adjustments(request: HttpRequest, code: str) -> HttpResponse:
    season, form = own_season_at(request, code), bound(AdjustmentForm, request)
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, str(adjust(season=season, **form.cleaned_data, by=request.user)))
            return redirect("season-adjustments", code)
    made = season.adjustments.select_related(season.noun).reverse()
    return season_page(request, season, "adjustments", form=form, adjustments=made, roster=season.roster)


@action
def withdraw(request: HttpRequest, code: str, pk: int) -> None:
    adjustment = get_object_or_404(own_season_at(request, code).adjustments, pk=pk)
    withdraw_adjustment(adjustment=adjustment, by=request.user)
