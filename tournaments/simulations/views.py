from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import timezone

from foundation.compiled import compiled
from foundation.ui.actions import action, is_confirmed
from foundation.ui.live import render_live
from foundation.ui.pages import cleaned
from tournaments.events.limits import MAX_ROUNDS
from tournaments.events.models import Event, Match, Round, Seat
from tournaments.events.views.finding import event_at, frame, match_at
from tournaments.play.contests import contests_of
from tournaments.simulations import policy, queueing, services
from tournaments.simulations.models import Order
from tournaments.simulations.showing import event_report, match_report


class RoundNumberForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=MAX_ROUNDS)


@action
def simulate_match(request: HttpRequest, pk: int) -> Match:
    match = match_at(request, pk)
    services.simulate_match(match=match, confirmed=is_confirmed(request), by=request.user)
    return match


@action
def simulate_overdue(request: HttpRequest, code: str) -> Order:
    return services.simulate_overdue(event=event_at(request, code), by=request.user)


@action
def simulate_round(request: HttpRequest, code: str) -> Order:
    event = event_at(request, code)
    return services.simulate_round(event=event, **cleaned(RoundNumberForm(request.POST)), by=request.user)


@action
def simulate_event(request: HttpRequest, code: str) -> Order:
    event = event_at(request, code)
    return services.simulate_event(event=event, confirmed=is_confirmed(request), by=request.user)


@action
def stop(request: HttpRequest, code: str, pk: int) -> None:
    order = get_object_or_404(event_at(request, code).simulation_orders, pk=pk)
    services.stop_order(order=order, by=request.user)


def simulations_page(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)

    def context() -> dict[str, object]:
        report = event_report(event, request.user)
        return {
            **frame(request, event),
            **report._asdict(),
            **_offers(request, event),
            "is_busy": any(order.job.is_unfinished for order in report.orders),
            "around": event.state,
        }

    return render_live(request, "simulations/page.html", "simulations/orders.html", context)


def _offers(request: HttpRequest, event: Event) -> dict[str, object]:
    if not (event.format.rule_set and event.state != Event.State.FINISHED and event.is_run_by(request.user)):
        return {}
    unfinished = Round.objects.filter(pk__in=queueing.unplayed(event).values("round"))
    return {
        "may_ask": True,
        "unfinished": unfinished,
        "overdue": len(queueing.overdue(event, timezone.now())),
    }


def _has_a_policy(event: Event) -> bool:
    return event.played == Event.Played.SIMULATED or event.overdue == Event.Overdue.SIMULATE


def _has_decks(event: Event) -> bool:
    return Seat.objects.filter(entry__event=event).exclude(revision=None).exists()


_any_order_at = compiled(lambda event: event.simulation_orders.values_list("pk")[:1])


def event_panel(request: HttpRequest, event: Event) -> str:
    offers = _offers(request, event) if event.is_run_by(request.user) and _has_decks(event) else {}
    if not (offers or _has_a_policy(event) or _any_order_at(event)):
        return ""
    return render_to_string("simulations/event_panel.html", {"event": event, **offers}, request)


def match_panel(request: HttpRequest, match: Match) -> str:
    event = match.event
    if not (event.format.rule_set and match.b_id) or match.round.is_preview:
        return ""
    report, is_organiser = match_report(match, request.user), event.is_run_by(request.user)
    is_expected = not match.source and (is_organiser or _has_a_policy(event))
    if not (is_expected or report.games or (report.simulation and not match.source)):
        return ""
    context = {**report._asdict(), **_prospects(match), "event": event, "is_organiser": is_organiser}
    if is_organiser and not match.source:
        seated = (seat for contest in contests_of(match) for seat in contest.seats)
        context["without_decks"] = [seat for seat in seated if seat.revision_id is None]
    return render_to_string("simulations/panel.html", context, request)


def table_panel(request: HttpRequest, match: Match, seat: Seat) -> str:
    if not _has_a_policy(match.event):
        return ""
    return render_to_string("simulations/prospects.html", {"match": match, **_prospects(match)}, request)


def _prospects(match: Match) -> dict[str, object]:
    if match.source or hasattr(match, "simulation"):
        return {}
    is_for_bots = match.event.played == Event.Played.SIMULATED
    return {"is_for_bots": is_for_bots, "bots_come_at": policy.bots_come_at(match)}
