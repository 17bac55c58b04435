"""The queue, a case's page, and what the players do there."""

from datetime import datetime
from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache

from foundation.ui.actions import action
from foundation.ui.live import render_live
from foundation.ui.pages import bound, page_of, refusals_on
from tournaments.disputes import cases, statements
from tournaments.disputes.access import Reader
from tournaments.disputes.deciding import result_in_words
from tournaments.disputes.forms import CaseForm, StatementForm
from tournaments.disputes.models import Case, Evidence
from tournaments.disputes.records import records_of
from tournaments.disputes.settling import may_settle_by_estimate
from tournaments.disputes.table import obstacle_to_the_engine
from tournaments.disputes.views.finding import case_at, evidence_at, reader_at
from tournaments.events.views.finding import event_at, match_at
from tournaments.events.views.games import games_at
from tournaments.online.models import Table
from tournaments.scorepads.logs import log_of
from tournaments.scorepads.sheets import sheet_of


def queue(request: HttpRequest) -> HttpResponse:
    shown = Case.objects.visible_to(request.user)
    event = event_at(request, code) if (code := request.GET.get("event")) else None
    shown = shown.filter(event=event) if event else shown

    def context() -> dict[str, object]:
        closed = shown.exclude(pk__in=shown.open()).order_by("-pk")
        return {"event": event, "waiting": shown.open(), "page": page_of(closed, request, 30)}

    return render_live(request, "disputes/cases.html", "disputes/queue.html", context)


def new_case(request: HttpRequest, pk: int) -> HttpResponse:
    match = match_at(request, pk)
    cases.require_a_say(request.user, match)
    form = bound(CaseForm, request, match=match, by=request.user)
    if form.is_valid():
        with refusals_on(form):
            case = cases.open_case(match=match, **form.arguments(), by=request.user)
            messages.success(request, "The case is with the judges.")
            return redirect(case)
    return render(request, "disputes/new.html", {"match": match, "form": form})


def case_page(request: HttpRequest, code: str) -> HttpResponse:
    reader, form = reader_at(request, code), bound(StatementForm, request)
    case = reader.case
    if form.is_valid():
        with refusals_on(form):
            statement = statements.add_statement(case=case, **form.arguments(), by=request.user)
            return redirect(f"{case.get_absolute_url()}#statement-{statement.pk}")

    def context() -> dict[str, object]:
        records = records_of(case) if reader.is_judge else []
        return file_of(reader) | {
            "statement_form": form,
            "records": records,
            "obstacle": obstacle_to_the_engine(case),
            "estimate_decides": may_settle_by_estimate(case),
            "decision": case.decisions.last(),
            "around": f"{case.stage} {len(records)}",
        }

    return render_live(request, "disputes/case.html", "disputes/file.html", context)


class Item(NamedTuple):
    at: datetime
    template: str
    subject: object
    seen: object = None  # a statement's files, or a finding's report, as the reader may know them


def file_of(reader: Reader) -> dict[str, object]:
    """All that the case holds for this reader, oldest first, and what the site knows of its table."""
    case, match = reader.case, reader.case.match
    items = [
        *(
            Item(each.at, "statement", each, [(file, reader.may_open(file)) for file in each.evidence.all()])
            for each in reader.statements()
        ),
        *(Item(each.asked_at, "finding_row", each, reader.report_of(each)) for each in reader.findings()),
        *(Item(each.at, "decision", each) for each in case.decisions.select_related("judge", "ruling")),
    ]
    context: dict[str, object] = {
        "case": case,
        "reader": reader,
        "event": case.event,
        "game": case.event.format.of_game,
        "items": sorted(items, key=lambda item: item.at),
        "result": result_in_words(case),
    }
    if match is None:
        return context
    pad, board = match.pads.filter(board=case.board).first(), case.seat_game
    games = [each for each in games_at(match, None, is_staff=True) if each.board == board]
    return context | {
        "reports": [report for each in games for report in each.reports],
        "pad_log": log_of(sheet_of(pad)) if pad else [],
        "online_table": Table.objects.filter(match=match, board=case.board).last(),
    }


@never_cache
def evidence_file(request: HttpRequest, code: str, number: int) -> HttpResponse:
    reader = reader_at(request, code)
    return served(evidence_at(reader, number), reader, in_the_viewer=True)


def served(evidence: Evidence, reader: Reader, *, in_the_viewer: bool = False) -> HttpResponse:
    if not reader.may_open(evidence):
        raise PermissionDenied("That file has been removed, or holds a deck list that you may not see.")
    if evidence.game:
        if in_the_viewer:
            return redirect(evidence.game)
        return HttpResponse(evidence.game.document, "application/json")
    is_photo = evidence.kind == Evidence.Kind.PHOTO
    name = f"evidence-{evidence.pk}.{'jpg' if is_photo else 'txt'}"
    headers = {"Content-Disposition": content_disposition_header(as_attachment=False, filename=name)}
    content_type = "image/jpeg" if is_photo else "text/plain; charset=utf-8"
    return HttpResponse(bytes(evidence.file.content), content_type, headers=headers)


@action
def remove_evidence(request: HttpRequest, code: str, number: int) -> None:
    statements.remove_evidence(evidence=evidence_at(reader_at(request, code), number), by=request.user)


@action
def withdraw(request: HttpRequest, code: str) -> Case:
    case = case_at(request, code)
    cases.withdraw_case(case=case, by=request.user)
    return case


@action
def reopen(request: HttpRequest, code: str) -> Case:
    case = case_at(request, code)
    cases.reopen_case(case=case, by=request.user)
    return case
