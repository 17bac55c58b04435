from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from foundation.ui.pages import cleaned, refusals_as_messages
from tournaments.events import rounds
from tournaments.events.forms import SCORES, ScoreForm
from tournaments.events.hooks import MATCH_PANELS
from tournaments.events.models import Match


def match_at(request: HttpRequest, pk: int) -> Match:
    return get_object_or_404(Match.objects.visible_to(request.user), pk=pk)


def match_page(request: HttpRequest, pk: int) -> HttpResponse:
    match = match_at(request, pk)
    is_staff = match.event.is_run_by(request.user)
    context = {
        "match": match,
        "event": match.event,
        "may_report": match.b and (is_staff or (match.is_played_by(request.user) and not match.source)),
        "scores": SCORES[match.event.best_of],
        "panels": [panel(request, match) for panel in MATCH_PANELS],
    }
    return render(request, "events/match.html", context)


@require_POST
def report(request: HttpRequest, pk: int) -> HttpResponse:
    match = match_at(request, pk)
    with refusals_as_messages(request):
        given = cleaned(ScoreForm(request.POST))
        *wins, draws = given["score"]
        by_entry = {entry.pk: games for entry, games in zip(match.entries, wins, strict=False)}
        rounds.report_result(
            match=match, wins=by_entry, draws=draws, correct=given["correct"], by=request.user
        )
    return redirect(f"{match.round.get_absolute_url()}#table-{match.table}")
