"""An entry's page: its matches, its tiebreaks explained, its players and their decks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from foundation.accounts.actors import Actor
from foundation.addresses import public_address
from tournaments.events.forms.entries import DetailsForm, LineupForm
from tournaments.events.models import Entry, Event, Match, Seat
from tournaments.events.standings import COLUMNS, placings_of, workings_of
from tournaments.events.views.finding import entry_at, frame
from tournaments.events.views.seats import deck_of


def entry_page(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    entry, reader = entry_at(request, code, pk), request.user
    event, context = entry.event, frame(request, entry.event)
    table = [] if event.state == Event.State.OPEN else placings_of(event)
    row = next((row for row in table if row.entry == entry), None)
    seats = sorted(entry.seats.all(), key=lambda seat: (seat.has_left, seat.number is None, seat.number or 0))
    context |= {
        "entry": entry,
        "row": row,
        "may_manage": event.state != Event.State.FINISHED
        and (context["is_staff"] or entry.belongs_to(reader)),
        "seats": [_seen_by(reader, seat) for seat in seats],
        "matches": Match.objects.visible_to(reader).published().of(entry),
        "workings": _workings(entry, {each.entry.pk: each.entry.name for each in table}) if row else [],
        "details_form": DetailsForm(entry=entry),
        "lineup_form": LineupForm(entry=entry),
        "invitation": public_address(request, reverse("team-invitation", args=[entry.invitation])),
    }
    return render(request, "events/entry.html", context)


def _seen_by(reader: Actor, seat: Seat) -> dict[str, object]:
    deck = {"shows_list": True, **deck_of(seat)} if seat.shows_its_list_to(reader) else {}
    return {"seat": seat, "is_mine": seat.belongs_to(reader), **deck}


def _workings(entry: Entry, names: dict[int, str]) -> list[tuple[object, ...]]:
    shown: list[tuple[object, ...]] = []
    for working in workings_of(entry):
        column = COLUMNS[working.key]
        terms = [(names[int(term.player)], term, column.shown(float(term.value))) for term in working.terms]
        shown.append((column, column.shown(float(working.value)), terms))
    return shown
