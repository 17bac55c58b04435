"""A table's page, and entering results."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from foundation.errors import Refused
from foundation.ui.actions import action, came_from, is_confirmed
from foundation.ui.pages import cleaned
from foundation.wording import counted
from tournaments.events import results
from tournaments.events.access import require_judge
from tournaments.events.forms.floor import (
    BoardForm,
    CallForm,
    ExtensionForm,
    ScoreForm,
    TablePenaltyForm,
    TypedForm,
)
from tournaments.events.hooks import MATCH_PANELS
from tournaments.events.models import Event
from tournaments.events.shorthand import Typed, read_typed
from tournaments.events.views.finding import event_at, frame, match_at
from tournaments.events.views.games import choice, games_at


def match_page(request: HttpRequest, pk: int) -> HttpResponse:
    match = match_at(request, pk)
    context, side = frame(request, match.event), match.side_of(request.user)
    is_staff = bool(context["is_staff"])
    context |= {
        "match": match,
        "side": side,
        "boards": match.boards.select_related("a__player", "b__player"),
        "games": games_at(match, side, is_staff=is_staff) if is_staff or side else [],
        "panels": [panel(request, match) for panel in MATCH_PANELS],
        "calls": match.calls.all(),
        "call_form": CallForm(),
    }
    if is_staff:
        context |= {
            "extension_form": ExtensionForm(initial={"minutes": match.extra_minutes}),
            "penalty_form": TablePenaltyForm(match=match),
            "penalties": match.penalties.select_related("seat__player"),
            "seats": [seat for entry in match.entries for seat in entry.members],
        }
    return render(request, "events/match.html", context)


@action
def report(request: HttpRequest, pk: int) -> str:
    match, given = match_at(request, pk), cleaned(ScoreForm(request.POST))
    results.report_result(match=match, **given, confirmed=is_confirmed(request), by=request.user)
    return f"{came_from(request, match.get_absolute_url()).partition('#')[0]}#table-{match.table}"


@action
def clear(request: HttpRequest, pk: int) -> None:
    given = cleaned(BoardForm(request.POST))
    results.clear_result(
        match=match_at(request, pk), **given, confirmed=is_confirmed(request), by=request.user
    )


@action
def accept_reports(request: HttpRequest, code: str) -> None:
    accepted = results.accept_reports(event=event_at(request, code), by=request.user)
    messages.success(request, f"Accepted {counted(accepted, 'report')}.")


def typed_result(request: HttpRequest, code: str) -> HttpResponse:
    """A GET says what the line would do, and a POST does it."""
    event, is_post = event_at(request, code), request.method == "POST"
    require_judge(request.user, event)
    context: dict[str, object] = {}
    try:
        if typed := _typed(event, TypedForm(request.POST if is_post else request.GET)):
            said = typed.score and choice(typed.match, typed.board, typed.score).label
            context = {"typed": typed, "sides": typed.board or typed.match, "said": said}
            if is_post:
                _enter(request, typed)
                context["is_saved"] = True
    except Refused as refusal:
        context["refusal"] = refusal
    return render(request, "events/typed.html", context | {"is_post": is_post})


def _typed(event: Event, form: TypedForm) -> Typed | None:
    given = cleaned(form)
    round_ = event.rounds.filter(number=given["round"]).first()
    if round_ is None:
        raise Refused("That round has been undone.")
    return read_typed(round_, given["line"]) if given["line"] else None


def _enter(request: HttpRequest, typed: Typed) -> None:
    match, score = typed.match, typed.score
    if score is None:
        raise Refused(
            f"Add the result: a if {(typed.board or match).a} won, b if {(typed.board or match).b} did."
        )
    stored = (typed.board or match).score
    if typed.correct and not stored:
        raise Refused(f"Table {match.table} of {match.round} has no result to correct.")
    if stored not in (None, score) and not typed.correct:
        raise Refused(f"Table {match.table} of {match.round} already has {stored}. Add ! to correct it.")
    results.report_result(
        match=match,
        wins={entry.pk: games for entry, games in zip(match.entries, score, strict=False)},
        draws=score.draws,
        double_loss=score.double_loss,
        board=typed.board.number if typed.board else 0,
        correct=typed.correct,
        by=request.user,
    )
