"""Invitations and line-ups."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from foundation.ui.actions import action
from foundation.ui.pages import bound, cleaned, refusals_on
from tournaments.events import teams
from tournaments.events.forms.entries import JoinForm, LineupForm, NameForm
from tournaments.events.models import Entry, Event
from tournaments.events.views.entries import welcome
from tournaments.events.views.finding import entry_at, seat_at
from tournaments.events.views.phone import phone_address


def invitation_page(request: HttpRequest, invitation: str) -> HttpResponse:
    entry = Entry.objects.filter(invitation=invitation).exclude(team=None).first()
    if entry is None:
        return render(request, "events/dead_link.html", status=404)
    form = bound(JoinForm, request, by=request.user)
    if form.is_valid():
        with refusals_on(form):
            return welcome(
                request, teams.join(entry=entry, invitation=invitation, **form.cleaned_data, by=request.user)
            )
    return render(request, "events/enter.html", {"event": entry.event, "team": entry, "form": form})


@action
def invite(request: HttpRequest, code: str, pk: int) -> None:
    name = cleaned(NameForm(request.POST))["name"]
    teams.invite(entry=entry_at(request, code, pk), username=name, by=request.user)
    messages.success(request, f"{name} will find the invitation under Events.")


@action
def renew_invitation(request: HttpRequest, code: str, pk: int) -> None:
    teams.renew_invitation(entry=entry_at(request, code, pk), by=request.user)
    messages.success(request, "The invitations are withdrawn, and the team has a new link.")


@action
def accept(request: HttpRequest, code: str, pk: int) -> str:
    return phone_address(teams.join(entry=entry_at(request, code, pk), by=request.user))


@action
def decline(request: HttpRequest, code: str, pk: int) -> None:
    teams.decline(entry=entry_at(request, code, pk), by=request.user)


@action
def add_member(request: HttpRequest, code: str, pk: int) -> None:
    teams.add_member(entry=entry_at(request, code, pk), **cleaned(NameForm(request.POST)), by=request.user)


@action
def remove_member(request: HttpRequest, pk: int) -> Entry | Event:
    seat = seat_at(request, pk)
    teams.remove_member(seat=seat, by=request.user)
    return seat.entry if seat.entry.pk else seat.event


@action
def set_lineup(request: HttpRequest, code: str, pk: int) -> None:
    entry = entry_at(request, code, pk)
    seats = list(cleaned(LineupForm(request.POST, entry=entry)).values())
    teams.set_lineup(entry=entry, seats=seats, by=request.user)
    messages.success(request, "These seats hold from the next pairing.")
