"""The one page that a player needs, and the private link that leads a guest to it."""

from functools import cache

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from foundation.accounts.links import keep_link
from foundation.addresses import public_address
from foundation.compiled import compiled
from foundation.ui.live import render_live
from foundation.ui.polls import idle_while
from tournaments.events.forms.floor import CallForm
from tournaments.events.hooks import EVENT_PANELS, TABLE_PANELS
from tournaments.events.models import Entry, Match, Seat
from tournaments.events.progress import resting_in
from tournaments.events.views import versions
from tournaments.events.views.finding import event_at
from tournaments.events.views.games import games_at

_seats_held = compiled(
    lambda event, reader: (
        Seat.objects.filter(entry__event=event, has_left=False)
        .held_by(reader)
        .select_related("entry", "player")
    )
)
_published_rounds = compiled(lambda event: event.rounds.filter(is_preview=False))
_matches_of = compiled(lambda entry: Match.objects.of(entry).select_related("a", "b"))
_penalties_of = compiled(lambda seat: seat.penalties.filter(is_withdrawn=False))
_calls_to = compiled(lambda match: match.calls.all())


@cache
def _call_form() -> str:
    return CallForm().render()


def phone_address(seat: Seat) -> str:
    return f"{reverse('event-me', args=[seat.event.code])}?seat={seat.pk}"


def private_address(request: HttpRequest, seat: Seat) -> str:
    return public_address(request, reverse("guest-link", args=[seat.link]))


def open_link(request: HttpRequest, link: str) -> HttpResponse:
    seat = Seat.objects.filter(link=link).first()
    if seat is None:
        return render(request, "events/dead_link.html", status=404)
    keep_link(request, link)
    return redirect(phone_address(seat))


@idle_while(versions.is_current)
def phone_page(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    seats = _seats_held(event, request.user)
    if not seats:
        if "X-Seen" not in request.headers:
            messages.warning(request, "This browser has no entry here. Sign in, or open your private link.")
        return redirect(event)
    seat = next((each for each in seats if str(each.pk) == request.GET.get("seat")), seats[0])
    seat.entry.event = event
    return render_live(
        request,
        "events/phone.html",
        "events/my_table.html",
        lambda: _context(request, seat, seats),
        versions.version_for(request, seat.entry),
    )


def _context(request: HttpRequest, seat: Seat, seats: list[Seat]) -> dict[str, object]:
    entry, event = seat.entry, seat.event
    published = {each.pk: each for each in _published_rounds(event)}
    for round_ in published.values():
        round_.event = event
    matches = [each for each in _matches_of(entry) if each.round_id in published]
    for each in matches:
        each.round = published[each.round_id]
    latest = next(reversed(published.values()), None)
    just_played = (each for each in matches if each.round == latest and entry.is_playing)
    match = next((each for each in matches if not each.source), None) or next(just_played, None)
    context: dict[str, object] = {
        "event": event,
        "entry": entry,
        "seat": seat,
        "seats": seats,
        "latest": latest,
        "match": match,
        "history": [each for each in reversed(matches) if each != match],
        "penalties": _penalties_of(seat),
        "private_address": private_address(request, seat),
        "call_form": _call_form(),
        "panels": lambda: [panel(request, event) for panel in EVENT_PANELS],
    }
    if entry.status == Entry.Status.WAITING:
        context["place"] = event.entries.filter(status=Entry.Status.WAITING, pk__lte=entry.pk).count()
    if match:
        context |= {
            "side": entry,
            "calls": _calls_to(match),
            "opponent": match.b if match.a == entry else match.a,
            "boards": match.boards.select_related("a__player", "b__player") if event.is_for_teams else (),
            "games": games_at(match, entry, is_staff=False),
            "table_panels": [panel(request, match, seat) for panel in TABLE_PANELS] if match.b else [],
        }
    elif latest:
        context["is_resting"] = entry in resting_in(latest)
    return context
