"""The buttons that move an event along."""

from django.contrib import messages
from django.http import HttpRequest

from foundation.ui.actions import action, is_confirmed, override_of
from foundation.ui.pages import cleaned
from tournaments.events import editing, rounds
from tournaments.events.access import require_organiser
from tournaments.events.forms.events import ByHandForm, PairForm, RoundForm
from tournaments.events.models import Event
from tournaments.events.views.finding import event_at


@action
def pair(request: HttpRequest, code: str) -> Event:
    event, given = event_at(request, code), cleaned(PairForm(request.POST))
    rounds.pair_next_round(
        event=event, **given, confirmed=is_confirmed(request), override=override_of(request), by=request.user
    )
    return event


@action
def publish(request: HttpRequest, code: str) -> Event:
    event = event_at(request, code)
    rounds.publish_round(
        event=event, **cleaned(RoundForm(request.POST)), override=override_of(request), by=request.user
    )
    return event


@action
def undo(request: HttpRequest, code: str) -> Event:
    event, given = event_at(request, code), cleaned(RoundForm(request.POST))
    rounds.undo_round(
        event=event, **given, confirmed=is_confirmed(request), override=override_of(request), by=request.user
    )
    messages.success(request, "The round is undone.")
    return event


@action
def pair_by_hand(request: HttpRequest, code: str) -> None:
    event = event_at(request, code)
    require_organiser(request.user, event)
    given = cleaned(ByHandForm(request.POST, event=event))
    editing.pair_by_hand(event=event, **given, by=request.user)
    messages.success(request, f"{given['a']} is paired with {given['b'] or 'the bye'}.")


@action
def clock(request: HttpRequest, code: str) -> None:
    given = cleaned(RoundForm(request.POST))
    rounds.set_clock(
        event=event_at(request, code), running="running" in request.POST, **given, by=request.user
    )
