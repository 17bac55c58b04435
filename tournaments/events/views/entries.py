"""The desk, where players come and go."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from foundation.accounts.actors import user_of
from foundation.accounts.links import keep_link
from foundation.ui.actions import action, came_from
from foundation.ui.pages import bound, cleaned, page_of, refusals_on
from foundation.wording import counted
from tournaments.events import attendance, entries, roster
from tournaments.events.access import require_organiser
from tournaments.events.forms.entries import DetailsForm, EntrantsForm, SignUpForm, TickForm
from tournaments.events.models import Entry, Event, Seat
from tournaments.events.views.finding import entry_at, event_at, frame, search_of
from tournaments.events.views.phone import phone_address


def players_page(request: HttpRequest, code: str) -> HttpResponse:
    event, words = event_at(request, code), search_of(request)
    form = bound(EntrantsForm, request, event=event)
    if request.method == "POST":
        require_organiser(request.user, event)
    if form.is_valid():
        with refusals_on(form):
            added = entries.add_entrants(event=event, entrants=form.entrants(), by=request.user)
            waiting = sum(not entry.is_playing for entry in added)
            queue = f" {waiting} of them on the waiting list." if waiting else ""
            messages.success(request, f"Added {counted(len(added), event.entry_noun)}.{queue}")
            return redirect(came_from(request, request.path))
    event = event_at(request, code)
    named = Seat.objects.filter(entry__event=event, player__name__icontains=words).values("entry")
    found = event.entries.filter(Q(name__icontains=words) | Q(pk__in=named) if words else Q())
    playing = Q(status=Entry.Status.ENTERED)
    context = {
        "entrants_form": form,
        "words": words,
        "page": page_of(found.with_seats(), request, 100),
        "counts": event.entries.aggregate(
            entered=Count("pk", filter=playing),
            present=Count("pk", filter=playing & Q(checked_in=True)),
            settled=Count("pk", filter=playing & Q(paid=True)),
            waiting=Count("pk", filter=Q(status=Entry.Status.WAITING)),
        ),
    }
    return render(request, "events/players.html", frame(request, event) | context)


def sign_up(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    form = bound(SignUpForm, request, event=event, by=request.user)
    if form.is_valid():
        with refusals_on(form):
            return welcome(request, entries.sign_up(event=event, **form.cleaned_data, by=request.user))
    return render(request, "events/enter.html", {"event": event, "form": form})


def welcome(request: HttpRequest, seat: Seat) -> HttpResponse:
    if user_of(request.user) is None:
        keep_link(request, seat.link)
    if seat.entry.is_playing:
        messages.success(request, "You are in.")
    return redirect(phone_address(seat))


@action
def change(request: HttpRequest, code: str, pk: int) -> None:
    entry = entry_at(request, code, pk)
    attendance.change_entry(entry=entry, by=request.user, **cleaned(DetailsForm(request.POST, entry=entry)))
    messages.success(request, f"Saved {entry}.")


@action
def tick(request: HttpRequest, code: str, pk: int) -> str:
    entry, given = entry_at(request, code, pk), cleaned(TickForm(request.POST))
    attendance.change_entry(entry=entry, by=request.user, **{given["detail"]: given["value"]})
    return f"{came_from(request).partition('#')[0]}#entry-{entry.pk}"


@action
def check_in_everybody(request: HttpRequest, code: str) -> None:
    attendance.check_in_everybody(event=event_at(request, code), by=request.user)


@action
def keep_as_regulars(request: HttpRequest, code: str) -> None:
    event = event_at(request, code)
    names = list(Seat.objects.filter(entry__event=event).values_list("player__name", flat=True))
    roster.add_regulars(organisation=event.organisation, names=names, by=request.user)
    messages.success(request, "These players are now regulars, and can be ticked into the next event.")


@action
def drop(request: HttpRequest, code: str, pk: int) -> Event | None:
    entry = entry_at(request, code, pk)
    name = entry.name
    attendance.drop(entry=entry, by=request.user)
    messages.success(request, f"{name} has left the event.")
    return None if entry.pk or "back" in request.POST else entry.event  # its own pages have gone with it


@action
def no_show(request: HttpRequest, code: str, pk: int) -> None:
    attendance.mark_no_show(entry=entry_at(request, code, pk), by=request.user)


@action
def admit(request: HttpRequest, code: str, pk: int) -> None:
    attendance.admit(entry=entry_at(request, code, pk), by=request.user)
