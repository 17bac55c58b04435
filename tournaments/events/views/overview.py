"""An event's front page: its entries, then its pairings beside the top of the table."""

from typing import Final

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse

from foundation.accounts.actors import user_of
from foundation.ui.live import render_live
from foundation.ui.pages import page_of
from tournaments.events import rounds, scores
from tournaments.events.forms.entries import EntrantsForm, SignUpForm
from tournaments.events.hooks import EVENT_PANELS, PAIRED_ELSEWHERE
from tournaments.events.models import Board, Entry, Event, Invitation, Report, Round
from tournaments.events.progress import progress_of, resting_in
from tournaments.events.standings import placings_of
from tournaments.events.views.finding import (
    asked_round,
    event_at,
    frame,
    matches_named,
    search_of,
    version_of,
)
from tournaments.events.views.games import choice, choices
from tournaments.events.views.tables import summary_of

SHOWN: Final = 64
BOARDS: Final = Prefetch("boards", Board.objects.select_related("a__player", "b__player"))


def event_page(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    return render_live(
        request,
        "events/event.html",
        "events/overview.html",
        lambda: _context(request, event),
        version_of(event),
    )


def _context(request: HttpRequest, event: Event) -> dict[str, object]:
    context = frame(request, event)
    is_staff = bool(context["is_staff"])
    visible = [each for each in event.rounds.all() if is_staff or not each.is_preview]
    table, shown = placings_of(event), asked_round(request, visible)
    context |= {
        "rounds": visible,
        "round": shown,
        "standings": table[:SHOWN],
        **summary_of(table),
        "progress": progress_of(event, table),
        "words": search_of(request),
        "paired_at": lambda: next(filter(None, (hook(event) for hook in PAIRED_ELSEWHERE)), ""),
        "around": f"{event.state} {shown.pk} {shown.is_preview}" if shown else event.state,
        "panels": lambda: [panel(request, event) for panel in EVENT_PANELS],  # a poll does not ask for them
    }
    return context | (_pairings(request, shown, is_staff) if shown else _entries(request, event))


def _entries(request: HttpRequest, event: Event) -> dict[str, object]:
    playing = event.entries.playing()
    return {
        "entries": playing.with_seats()[:SHOWN],
        "entered": playing.count(),
        "waiting": event.entries.filter(status=Entry.Status.WAITING).count(),
        "invitations": Invitation.objects.filter(entry__event=event, user=user_of(request.user)),
        "sign_up_form": SignUpForm(event=event, by=request.user),
        "entrants_form": EntrantsForm(event=event),
    }


def _pairings(request: HttpRequest, round_: Round, is_staff: bool) -> dict[str, object]:
    matches = matches_named(round_.matches.select_related("a", "b"), search_of(request))
    if is_staff and "open" in request.GET:
        matches = matches.filter(source="")
    page = page_of(matches.prefetch_related(BOARDS, "calls", "penalties"), request, SHOWN)
    heard = Report.objects.filter(match__in=[match.pk for match in page] if is_staff else [], board=0)
    reported = {report.match_id: report.score for report in heard}
    tables = []
    for match in page:
        is_open = is_staff and not (match.source or round_.is_preview)
        said = reported.get(match.pk)
        lost = scores.forfeited(match, None) if is_open and match.penalties.all() else (0, 0)
        offered = choices(match, None, lost) if is_open else []
        tables.append((match, offered, choice(match, None, said) if said else None, any(lost)))
    return {
        "page": page,
        "tables": tables,
        "resting": resting_in(round_),
        "warnings": rounds.warnings_of(round_) if is_staff else [],
        "names": round_.event.entries.playing().values_list("name", flat=True),
    }
