"""An organisation's page: its events, staff and roster."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from foundation.ui.actions import action
from foundation.ui.pages import bound, cleaned, page_of, refusals_on
from foundation.wording import counted
from tournaments.events import organisations, roster
from tournaments.events.access import require_role
from tournaments.events.entrants import pasted
from tournaments.events.forms.entries import NamesForm
from tournaments.events.forms.events import OrganisationForm, RoleForm
from tournaments.events.hooks import ORGANISATION_PANELS
from tournaments.events.models import Organisation, Role
from tournaments.events.names import key_of
from tournaments.events.views.finding import search_of


def organisation_page(request: HttpRequest, code: str) -> HttpResponse:
    organisation = get_object_or_404(Organisation, code=code)
    events = organisation.events.visible_to(request.user).annotate(players=Count("entries"))
    context = {
        "organisation": organisation,
        "page": page_of(events.order_by("-date", "-pk"), request),
        "memberships": organisation.memberships.select_related("user"),
        "panels": [panel(request, organisation) for panel in ORGANISATION_PANELS],
        "role_form": RoleForm(),
        "name_form": OrganisationForm(initial={"name": organisation.name}),
    }
    context |= {f"is_{role}": organisation.grants(request.user, role) for role in Role}
    return render(request, "events/organisation.html", context)


def roster_page(request: HttpRequest, code: str) -> HttpResponse:
    organisation, words = get_object_or_404(Organisation, code=code), search_of(request)
    require_role(request.user, organisation, Role.ORGANISER)
    form = bound(NamesForm, request)
    if form.is_valid():
        with refusals_on(form, "names"):
            names = [each.players[0] for each in pasted(form.cleaned_data["names"], teams=False)]
            roster.add_regulars(organisation=organisation, names=names, by=request.user)
            messages.success(request, f"Added {counted(len(names), 'regular')}.")
            return redirect(request.path)
    players = organisation.players.filter(key__contains=key_of(words)).annotate(events=Count("seats"))
    page = page_of(players.select_related("user").order_by("-is_regular", "key"), request, 100)
    context = {"organisation": organisation, "form": form, "page": page, "words": words}
    return render(request, "events/roster.html", context)


@action
def set_role(request: HttpRequest, code: str) -> None:
    organisation = get_object_or_404(Organisation, code=code)
    organisations.set_role(organisation=organisation, **cleaned(RoleForm(request.POST)), by=request.user)


@action
def rename(request: HttpRequest, code: str) -> None:
    organisation = get_object_or_404(Organisation, code=code)
    organisations.rename(
        organisation=organisation, **cleaned(OrganisationForm(request.POST)), by=request.user
    )
