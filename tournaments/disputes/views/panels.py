"""The way to a case from the pages of its match, event and organisation."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from foundation.compiled import compiled
from tournaments.disputes.models import Case
from tournaments.events.models import Event, Match, Organisation, Seat

# The first two spare the database from planning the others, for the many tables that have no case.
_any_case_on = compiled(lambda match: Case.objects.filter(match=match).values_list("pk")[:1])
_any_case_at = compiled(lambda event: Case.objects.filter(event=event).values_list("pk")[:1])
_cases_on = compiled(lambda match, reader: Case.objects.visible_to(reader).filter(match=match))
_cases_at = compiled(
    lambda event, reader: Case.objects.visible_to(reader).filter(event=event).values_list("pk")
)


def of_match(request: HttpRequest, match: Match) -> str:
    is_staff = match.event.is_judged_by(request.user)
    if match.b_id is None or match.round.is_preview or not (is_staff or match.side_of(request.user)):
        return ""
    context = _of_table(request, match) | {"is_staff": is_staff}
    return render_to_string("disputes/match_panel.html", context, request)


def of_table(request: HttpRequest, match: Match, seat: Seat) -> str:
    return render_to_string("disputes/table_panel.html", _of_table(request, match), request)


def _of_table(request: HttpRequest, match: Match) -> dict[str, object]:
    cases = _cases_on(match, request.user) if _any_case_on(match) else []
    is_taken = match.event.teams != Event.Teams.SEATS and any(case.is_open for case in cases)
    return {"match": match, "cases": cases, "is_taken": is_taken}


def of_event(request: HttpRequest, event: Event) -> str:
    has_any = _any_case_at(event) and _cases_at(event, request.user)
    return _counted(request, event, f"?event={event.code}") if has_any else ""


def of_organisation(request: HttpRequest, organisation: Organisation) -> str:
    return _counted(request, organisation, "")


def _counted(request: HttpRequest, place: Event | Organisation, query: str) -> str:
    shown = Case.objects.visible_to(request.user)
    cases = shown.filter(event=place) if isinstance(place, Event) else shown.filter(event__organisation=place)
    if not (count := cases.count()):
        return ""
    context = {"count": count, "waiting": cases.open().count(), "query": query}
    return render_to_string("disputes/count_panel.html", context, request)
