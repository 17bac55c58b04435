from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from foundation.jobs.models import Job
from foundation.ui.pages import refusals_as_messages
from tournaments.events.models import Match
from tournaments.events.views.finding import match_at
from tournaments.simulations.models import Simulation
from tournaments.simulations.services import simulate_match


@require_POST
def simulate(request: HttpRequest, pk: int) -> HttpResponse:
    match = match_at(request, pk)
    with refusals_as_messages(request):
        simulate_match(match=match, by=request.user)
    return redirect(match)


def match_panel(request: HttpRequest, match: Match) -> str:
    simulation = Simulation.objects.filter(match=match).select_related("job").first()
    event = match.event
    is_playable = bool(event.format.rule_set) and not match.source
    may_ask = is_playable and not match.round.is_preview and event.is_run_by(request.user)
    if simulation is None and not may_ask:
        return ""
    context = {
        "match": match,
        "simulation": simulation,
        "job": simulation.job if simulation else None,
        "may_ask": may_ask,
        "may_cancel": simulation and Job.objects.visible_to(request.user).contains(simulation.job),
        "shows_seed": match.shows_both_lists_to(request.user),
        "games": match.games.defer("document").select_related("winner"),
    }
    return render_to_string("simulations/panel.html", context, request)
