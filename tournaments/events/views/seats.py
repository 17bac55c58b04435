"""What only a player and the staff see: the deck, the private link and the penalties."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from decks.builder.middleware import builder_of
from decks.builder.reading import read_deck
from decks.builder.services import create_deck
from foundation.accounts.actors import links_of
from foundation.accounts.links import keep_link
from foundation.accounts.passwords import may_make_link
from foundation.ui.actions import action
from foundation.ui.pages import bound, onward, refusals_on
from tournaments.events import deck_lists, entries, penalties
from tournaments.events.access import require_holder_or_staff
from tournaments.events.forms.entries import DeckForm
from tournaments.events.forms.floor import PenaltyForm
from tournaments.events.models import Event, Seat
from tournaments.events.views.finding import frame, seat_at
from tournaments.events.views.phone import private_address


def seat_page(request: HttpRequest, pk: int) -> HttpResponse:
    seat = seat_at(request, pk)
    event, is_staff = seat.event, require_holder_or_staff(request.user, seat)
    form = bound(DeckForm, request, event=event, by=request.user)
    if form.is_valid():
        with refusals_on(form):
            _register(request, seat, form.cleaned_data)
            waits = "" if seat.deck_accepted else " The staff have yet to accept it."
            messages.success(request, f"Registered the deck of {seat}.{waits}")
            return redirect(onward(request, seat.get_absolute_url()))
    is_on = event.state != Event.State.FINISHED
    # A link is for one event, and anybody may enter as a guest under a name: it opens no earlier history.
    history = penalties.history_of(seat.player)
    is_known = is_staff or seat.player.user == request.user
    context = {
        "seat": seat,
        "form": form if form.errors or (is_on and (is_staff or seat.is_open_to_a_deck)) else None,
        **deck_of(seat),
        "private_address": private_address(request, seat),
        "may_reset": is_staff and may_make_link(seat.player.user, request.user),
        "penalties": history if is_known else history.filter(seat=seat),
        "penalty_form": PenaltyForm() if is_staff and is_on else None,
    }
    return render(request, "events/seat.html", frame(request, event) | context)


def deck_of(seat: Seat) -> dict[str, object]:
    """With what has made it illegal since it was registered, while that still matters."""
    event = seat.event
    contents = seat.revision.contents(event.format) if seat.revision else None
    is_on = event.state != Event.State.FINISHED
    return {
        "contents": contents,
        "problems": deck_lists.verdict_on(contents, event).problems if contents and is_on else (),
    }


def _register(request: HttpRequest, seat: Seat, given: dict[str, Any]) -> None:
    if given["deck_log"]:
        deck_lists.register_deck_log(seat=seat, code=given["deck_log"], by=request.user)
    elif given["deck"]:
        deck_lists.register_deck(seat=seat, deck=given["deck"], by=builder_of(request))
    else:
        by, contents = builder_of(request), read_deck(given["text"], seat.event.format)
        with transaction.atomic():
            deck = create_deck(name=f"{seat} at {seat.event}"[:80], contents=contents, by=by)
            deck_lists.register_deck(seat=seat, deck=deck, by=by)


@action
def accept_deck(request: HttpRequest, pk: int) -> None:
    deck_lists.accept_deck(seat=seat_at(request, pk), by=request.user)


@action
def renew_link(request: HttpRequest, pk: int) -> None:
    seat = seat_at(request, pk)
    was_held = seat.link in links_of(request.user)
    entries.renew_link(seat=seat, by=request.user)
    if was_held:
        keep_link(request, seat.link)
    messages.success(request, "The old link no longer works.")
