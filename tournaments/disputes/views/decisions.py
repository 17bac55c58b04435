"""Deciding a case, and publishing the decision."""

from typing import Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from decks.rulings.card_names import name_of
from foundation.accounts.actors import is_judge
from foundation.errors import Unconfirmed
from foundation.ui.pages import bound, refusals_as_messages, refusals_on
from tournaments.disputes import publishing
from tournaments.disputes.access import require_case_judge
from tournaments.disputes.changing import open_match
from tournaments.disputes.deciding import pairings_that_stay
from tournaments.disputes.explaining import cards_of
from tournaments.disputes.forms import DecisionForm, RulingForm
from tournaments.disputes.views.cases import file_of
from tournaments.disputes.views.finding import case_at, reader_at

SUGGESTED_CARDS: Final = 3


def decide(request: HttpRequest, code: str) -> HttpResponse:
    reader = reader_at(request, code)
    case = reader.case
    require_case_judge(request.user, case)
    with refusals_as_messages(request):
        initial = {name: request.GET.get(name) for name in ("outcome", "to")}
        match = open_match(case)
        form = bound(DecisionForm, request, case=case, match=match, initial=initial)
        if form.is_valid():
            with refusals_on(form):
                try:
                    messages.success(request, f"Decided. {form.decide(request.user)}")
                except Unconfirmed:
                    form.ask_to_confirm()
                    raise
                return redirect(case)
            reader = reader_at(request, code)  # a refused change may have left its mark on this one
        context = {"form": form, "what_stays": pairings_that_stay(match)}
        return render(request, "disputes/decide.html", file_of(reader) | context)
    return redirect(case)


def publish(request: HttpRequest, code: str) -> HttpResponse:
    case, is_rules_judge = case_at(request, code), is_judge(request.user)
    require_case_judge(request.user, case)
    with refusals_as_messages(request):
        initial = {"answer": publishing.decision_to_publish(case, request.user).reason}
        positions = publishing.showable(case)
        if report := positions[0].report if positions else None:
            cards = cards_of(report, case.event.format.of_game)[:SUGGESTED_CARDS]
            initial |= {"cards": "\n".join(str(name_of(card)) for card in cards), "rules": report.rule}
        offered = positions if is_rules_judge and case.has_its_result else []
        form = bound(RulingForm, request, positions=offered, initial=initial)
        if form.is_valid():
            with refusals_on(form):
                decision = publishing.publish_decision(case=case, **form.arguments(), by=request.user)
                messages.success(request, "Published." if decision.ruling else "Sent to the rules judges.")
                return redirect(decision.ruling or case)
        context = {"case": case, "form": form, "is_rules_judge": is_rules_judge, "positions": positions}
        return render(request, "disputes/publish.html", context)
    return redirect(case)
