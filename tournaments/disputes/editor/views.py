from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from engine.bots.estimates import DEFAULT_PLAYOUTS
from engine.core import positions
from foundation.errors import Refused
from foundation.files.text import read_upload
from foundation.ui.actions import action
from foundation.ui.pages import attachment, refusals_as_messages
from tournaments.disputes import asking
from tournaments.disputes.access import require_case_judge
from tournaments.disputes.editor import loading, services
from tournaments.disputes.editor.controls import Button, knobs, sent
from tournaments.disputes.editor.courses import Course
from tournaments.disputes.editor.drafts import TURN, Draft
from tournaments.disputes.editor.edits import Begin, StartAgain, Undo, edit_from
from tournaments.disputes.editor.focus import PLAY, TABLE, Focus
from tournaments.disputes.editor.mats import Trouble, mats_of, trouble_of
from tournaments.disputes.editor.picking import picker_for
from tournaments.disputes.editor.playing import Composer, naming_for, question_of, story_of
from tournaments.disputes.models import Case, Finding
from tournaments.disputes.settling import may_settle_by_estimate
from tournaments.disputes.table import obstacle_to_the_engine
from tournaments.disputes.views.finding import case_at


def _editor_url(case: Case) -> str:
    return reverse("case-editor", args=[case.code])


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def editor(request: HttpRequest, code: str) -> HttpResponse:
    """A tap is posted to the page itself. The page's script asks only for the part that changes."""
    case = case_at(request, code)
    require_case_judge(request.user, case)
    if obstacle := obstacle_to_the_engine(case):
        return render(request, "disputes/editor/page.html", {"case": case, "obstacle": obstacle})
    is_partial = "HX-Request" in request.headers
    draft, focus, objection = _after_any_tap(request, case)
    if request.method == "POST" and not is_partial:
        if objection:
            messages.error(request, objection)
        return redirect(_editor_url(case) + focus.query)
    course, finding = Course(draft), _finding_asked(request, case)
    earlier = finding if finding and not course.is_that_of(finding.position) else None
    context = _context(case, course, focus) | {"objection": objection, "finding": earlier}
    return render(request, f"disputes/editor/{'editor' if is_partial else 'page'}.html", context)


def _after_any_tap(request: HttpRequest, case: Case) -> tuple[Draft, Focus, str]:
    objection = ""
    if request.method == "POST":
        try:
            edit = edit_from(request.POST.get("edit", ""))
            draft = services.edit_table(
                case=case, edit=edit, key=request.POST.get("key", ""), by=request.user
            )
            return draft, Focus.read(request.GET, draft).after(edit, draft), ""
        except Refused as refusal:
            objection = str(refusal)
    draft = services.draft_of(case, request.user)
    return draft, Focus.read(request.GET, draft), objection


def _finding_asked(request: HttpRequest, case: Case) -> Finding | None:
    number = request.GET.get("finding", "")
    return case.findings.filter(pk=int(number[:18]), subject="").first() if number.isdecimal() else None


def _context(case: Case, course: Course, focus: Focus) -> dict[str, object]:
    draft, names = course.draft, course.draft.table.names
    gaps = [
        Trouble(names[seat], f"there is no {slot.label.lower()} yet.", Focus(TABLE, seat, slot.key))
        for seat, slot in draft.gaps()
    ]
    faults = [trouble_of(fault, draft) for fault in course.faults]
    shared = {
        "case": case,
        "game": draft.table.game,
        "names": names,
        "focus": focus,
        "course": course,
        "gaps": gaps,
        "faults": faults,
        "undo": services.can_undo(case) and sent(Undo()),
        "start_again": sent(StartAgain()),
        "playouts": DEFAULT_PLAYOUTS,
        "estimate_decides": may_settle_by_estimate(case),
    }
    return shared | (
        _of_the_play(course, focus) if focus.step == PLAY else _of_the_table(draft, focus, faults)
    )


def _of_the_table(draft: Draft, focus: Focus, faults: list[Trouble]) -> dict[str, object]:
    turn = draft.turn
    return {
        "tables": mats_of(draft, focus, {fault.focus for fault in faults}),
        "picker": picker_for(draft, focus),
        "turn_knobs": knobs((TURN, *draft.layout.dials), turn),
        "turn_seats": [
            Button(name, sent(Begin(seat)), is_on=seat == turn["turn_seat"])
            for seat, name in enumerate(draft.table.names)
        ],
        "phases": [
            Button(phase.capitalize(), sent(Begin(phase=phase)), is_on=phase == turn["phase"])
            for phase in draft.layout.phases
        ],
    }


def _of_the_play(course: Course, focus: Focus) -> dict[str, object]:
    decision = course.decision
    return {
        "library": course.draft.stock.cards(course.draft.named()),
        "story": story_of(course),
        "naming": naming_for(course, focus),
        "question": decision and question_of(course, decision),
        "composer": decision and Composer(course, decision, focus),
    }


@require_GET
def download(request: HttpRequest, code: str) -> HttpResponse:
    case = case_at(request, code)
    with refusals_as_messages(request):
        position = Course(services.draft_of(case, request.user)).position()
        return attachment(positions.encode(position), name=f"position-{case.code}.json")
    return redirect(_editor_url(case))


@action
def load(request: HttpRequest, code: str) -> str:
    """A file, or the position of an earlier finding."""
    case = case_at(request, code)
    require_case_judge(request.user, case)
    if finding := _finding_asked(request, case):
        services.load_finding(finding=finding, by=request.user)
    elif upload := request.FILES.get("file"):
        services.load_file(
            case=case, source=read_upload(upload, max_bytes=loading.MAX_BYTES), by=request.user
        )
    else:
        raise Refused("Choose a position's file first.")
    messages.success(
        request, "Loaded, with the cards and the lists as this site has them. Undo takes it back."
    )
    return _editor_url(case) + Focus(TABLE).query


@action
def ask(request: HttpRequest, code: str) -> Finding:
    case = case_at(request, code)
    position = Course(services.draft_of(case, request.user)).position()
    if "estimate" in request.POST:
        return asking.ask_to_estimate(case=case, position=position, by=request.user)
    return asking.ask_to_resolve(case=case, position=position, by=request.user)
