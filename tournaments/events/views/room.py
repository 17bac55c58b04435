"""For the room: the projector, and paper."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from foundation.ui.live import render_live
from foundation.ui.pages import page_of
from tournaments.events.access import require_judge
from tournaments.events.models import Entry, Event, Match, Round, Seat
from tournaments.events.progress import resting_in
from tournaments.events.standings import placings_of
from tournaments.events.views.bracket import bracket_of
from tournaments.events.views.finding import asked_round, event_at, frame, version_of
from tournaments.events.views.overview import BOARDS
from tournaments.events.views.phone import private_address


def _published(request: HttpRequest, event: Event) -> Round | None:
    return asked_round(request, list(event.rounds.filter(is_preview=False)))


def _by_name(round_: Round | None) -> list[tuple[Entry, Entry | None, Match]]:
    matches = round_.matches.select_related("a", "b") if round_ else ()
    sides = [(one, other, m) for m in matches for one, other in ((m.a, m.b), (m.b, m.a)) if one]
    return sorted(sides, key=lambda side: side[0].name.casefold())


def projector(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)

    def context() -> dict[str, object]:
        round_ = _published(request, event)
        is_playing = round_ is not None and round_.matches.undecided().exists()
        is_between_waves = round_ and round_.wave and not is_playing and event.state == Event.State.RUNNING
        return frame(request, event) | {
            "round": round_,
            "by_name": _by_name(round_) if is_playing else [],
            "resting": resting_in(round_) if round_ and is_playing else [],
            "sides": bracket_of(event) if is_between_waves else [],
            "standings": [] if is_playing else placings_of(event),
            "extended": round_.matches.undecided().filter(extra_minutes__gt=0) if round_ else (),
        }

    return render_live(request, "events/projector.html", "events/projected.html", context, version_of(event))


def printed_pairings(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    round_ = _published(request, event)
    context = {
        "event": event,
        "round": round_,
        "by_name": _by_name(round_),
        "resting": round_ and resting_in(round_),
    }
    return render(request, "events/print_pairings.html", context)


def printed_slips(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    round_ = _published(request, event)
    matches = (
        round_.matches.exclude(b=None).select_related("a", "b").prefetch_related(BOARDS) if round_ else ()
    )
    return render(request, "events/print_slips.html", {"event": event, "round": round_, "matches": matches})


def printed_links(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    require_judge(request.user, event)
    seats = Seat.objects.filter(entry__event=event, has_left=False, player__user=None)
    page = page_of(seats.select_related("player").order_by("player__key"), request, 120)
    context = {
        "event": event,
        "page": page,
        "links": [(seat, private_address(request, seat)) for seat in page],
    }
    return render(request, "events/print_links.html", context)
