"""A finding's page, and a record as a judge steps through it."""

from typing import Final

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from engine.core.errors import EngineError
from foundation.errors import Refused
from foundation.ui.actions import action
from foundation.ui.live import render_live
from foundation.ui.pages import cleaned
from tournaments.disputes import asking, explaining
from tournaments.disputes.access import require_case_judge
from tournaments.disputes.forms import MomentForm
from tournaments.disputes.models import Finding
from tournaments.disputes.records import record_called, records_of
from tournaments.disputes.settling import may_settle_by_estimate
from tournaments.disputes.views.finding import case_at, finding_at, reader_at
from tournaments.play.story import library_of, site_game_of

ACTIONS_AROUND: Final = 12


def finding_page(request: HttpRequest, code: str, number: int) -> HttpResponse:
    reader = reader_at(request, code)
    finding, game = finding_at(reader, number), reader.case.event.format.of_game
    report = reader.report_of(finding)

    def context() -> dict[str, object]:
        known = {"case": reader.case, "reader": reader, "finding": finding, "report": report, "game": game}
        known["around"] = f"{reader.case.stage} {bool(report)}"
        if report is None:
            return known
        if reader.sees_workings:
            try:
                known["walk"] = explaining.walkthrough_of(finding, report, request.GET.get("step"))
            except EngineError:
                known["is_outdated"] = True
        return known | {
            "cards": explaining.cards_of(report, game),
            "rulings": explaining.rulings_on(report, game),
            "has_record": reader.is_judge and any(r.key == finding.subject for r in records_of(reader.case)),
            "moment": report.at if finding.after is None else finding.after,
        }

    version = "" if finding.is_waiting else f"{reader.case.stage}-{bool(finding.reported)}-{bool(report)}"
    return render_live(request, "disputes/finding.html", "disputes/report.html", context, version)


@never_cache
def record_page(request: HttpRequest, code: str, key: str) -> HttpResponse:
    case = case_at(request, code)
    require_case_judge(request.user, case)
    try:
        chosen = record_called(case, key)
    except Refused:
        raise Http404 from None
    record, asked = chosen.read(), request.GET.get("at", "")
    at = int(asked[:9]) if asked.isdecimal() else len(record.actions)
    game, course = site_game_of(record.rules), explaining.course_of(record, chosen.names, at)
    context = {
        "case": case,
        "record": chosen,
        "game": game,
        "course": course,
        "total": len(record.actions),
        "library": {} if chosen.evidence else library_of(game, record.cards_by_key()),
        "estimate_decides": may_settle_by_estimate(case),
    }
    if course:
        context["nearby"] = course.actions[max(course.at - ACTIONS_AROUND, 0) : course.at + ACTIONS_AROUND]
        context["is_over"] = bool(record.outcome) and course.at == len(record.actions)
    return render(request, "disputes/record.html", context)


@action
def verify(request: HttpRequest, code: str, key: str) -> Finding:
    return asking.ask_to_verify(case=case_at(request, code), record=key, by=request.user)


@action
def estimate(request: HttpRequest, code: str, key: str) -> Finding:
    case, given = case_at(request, code), cleaned(MomentForm(request.POST))
    return asking.ask_to_estimate_record(case=case, record=key, **given, by=request.user)


@action
def ask_again(request: HttpRequest, code: str, number: int) -> Finding:
    return asking.ask_again(finding=finding_at(reader_at(request, code), number), by=request.user)
