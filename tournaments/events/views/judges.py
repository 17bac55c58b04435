"""The judges' queue, and what they do at a table."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from foundation.errors import Refused
from foundation.ui.actions import action, is_confirmed
from foundation.ui.live import render_live
from foundation.ui.pages import bound, cleaned, refusals_on
from tournaments.events import judging, penalties, results
from tournaments.events.access import require_judge
from tournaments.events.forms.floor import (
    CallForm,
    DeckCheckForm,
    ExtensionForm,
    PenaltyForm,
    TablePenaltyForm,
)
from tournaments.events.models import Call, Event, Match, Penalty, Seat
from tournaments.events.views.finding import event_at, frame, match_at, seat_at, version_of


def queue_page(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    require_judge(request.user, event)
    return render_live(
        request, "events/judges.html", "events/queue.html", lambda: _queue(request, event), version_of(event)
    )


def _queue(request: HttpRequest, event: Event) -> dict[str, object]:
    seats = Seat.objects.filter(entry__event=event, has_left=False).select_related("player")
    playing = Match.objects.visible_to(request.user).filter(round__event=event).published().undecided()
    return frame(request, event) | {
        "calls": Call.objects.filter(match__round__event=event).select_related(
            "match__a", "match__b", "match__round"
        ),
        "unconfirmed": results.unconfirmed_reports(event),
        "extended": playing.filter(extra_minutes__gt=0),
        "unaccepted": seats.filter(deck_accepted=False).exclude(revision=None, deck_log=""),
        "penalties": Penalty.objects.filter(seat__entry__event=event)
        .select_related("seat__player", "match__round")
        .order_by("-pk"),
    }


@action
def pick_a_deck(request: HttpRequest, code: str) -> str:
    """At random, among those checked least."""
    event = event_at(request, code)
    require_judge(request.user, event)
    seats = Seat.objects.filter(entry__in=event.entries.playing(), has_left=False).exclude(
        revision=None, deck_log=""
    )
    if seat := seats.annotate(checks=Count("deck_checks")).order_by("checks", "?").first():
        return f"{seat.get_absolute_url()}check/"
    raise Refused("Nobody has registered a deck.")


def deck_check_page(request: HttpRequest, pk: int) -> HttpResponse:
    seat = seat_at(request, pk)
    require_judge(request.user, seat.event)
    form = bound(DeckCheckForm, request, lines=judging.registered_lines(seat))
    if form.is_valid():
        with refusals_on(form):
            check = judging.check_deck(seat=seat, **form.cleaned_data, by=request.user)
            messages.add_message(
                request, messages.WARNING if check.faults else messages.SUCCESS, "The deck check is recorded."
            )
            return redirect(seat)
    match = Match.objects.published().of(seat.entry).undecided().first()
    context = {"seat": seat, "form": form, "match": match}
    return render(request, "events/deck_check.html", frame(request, seat.event) | context)


@action
def call(request: HttpRequest, pk: int) -> None:
    judging.call_judge(match=match_at(request, pk), **cleaned(CallForm(request.POST)), by=request.user)


@action
def answer(request: HttpRequest, pk: int) -> None:
    judging.answer_calls(match=match_at(request, pk), by=request.user)


@action
def extend(request: HttpRequest, pk: int) -> None:
    judging.extend_time(match=match_at(request, pk), **cleaned(ExtensionForm(request.POST)), by=request.user)
    messages.success(request, "The table's clock is changed.")


@action
def penalise_at_table(request: HttpRequest, pk: int) -> None:
    match = match_at(request, pk)
    given = cleaned(TablePenaltyForm(request.POST, match=match))
    _say(
        request,
        penalties.give_penalty(match=match, **given, confirmed=is_confirmed(request), by=request.user),
    )


@action
def penalise(request: HttpRequest, pk: int) -> None:
    seat, given = seat_at(request, pk), cleaned(PenaltyForm(request.POST))
    _say(
        request, penalties.give_penalty(seat=seat, **given, confirmed=is_confirmed(request), by=request.user)
    )


def _say(request: HttpRequest, penalty: Penalty) -> None:
    messages.success(request, f"{penalty}{', in their next match' if penalty.is_waiting else ''}.")


@action
def withdraw(request: HttpRequest, pk: int) -> None:
    penalty = get_object_or_404(Penalty, pk=pk)
    penalties.withdraw_penalty(penalty=penalty, confirmed=is_confirmed(request), by=request.user)
    if penalty.kind == Penalty.Kind.DISQUALIFICATION:
        messages.warning(request, f"{penalty.seat} stays out until an organiser lets them back in.")
