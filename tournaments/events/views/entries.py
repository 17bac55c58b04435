from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from foundation.ui.pages import cleaned, refusals_as_messages, refusals_on
from tournaments.events import entries
from tournaments.events.access import require_staff
from tournaments.events.forms import DeckChoiceForm, NamesForm
from tournaments.events.models import Entry, Event, Match
from tournaments.events.views.events import event_at, render_event


def _entry(request: HttpRequest, code: str, pk: int) -> Entry:
    return get_object_or_404(event_at(request, code).entries, pk=pk)


def entry_page(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    entry = _entry(request, code, pk)
    event = entry.event
    is_staff, is_own = event.is_run_by(request.user), entry.belongs_to(request.user)
    revision = entry.revision if entry.shows_its_list_to(request.user) else None
    is_on = event.state != Event.State.FINISHED
    may_register = is_on and (is_staff or (is_own and entry.is_open_to_a_deck))
    contents = revision.contents(event.format) if revision else None
    context = {
        "event": event,
        "entry": entry,
        "is_staff": is_staff,
        "may_drop": is_on and (is_staff or is_own),
        "contents": contents,
        "problems": contents.verdict(event.date).problems if contents and is_on else (),
        "deck_form": DeckChoiceForm(event=event, by=request.user) if may_register else None,
        "matches": Match.objects.visible_to(request.user).filter(Q(a=entry) | Q(b=entry)),
    }
    return render(request, "events/entry.html", context)


@require_POST
def sign_up(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    with refusals_as_messages(request):
        choice = cleaned(DeckChoiceForm(request.POST, event=event, by=request.user, optional=True))
        entries.sign_up(event=event, deck=choice["deck"], by=request.user)
        messages.success(request, "You are in.")
    return redirect(event)


@require_POST
def add_players(request: HttpRequest, code: str) -> HttpResponse:
    event, form = event_at(request, code), NamesForm(request.POST)
    require_staff(request.user, event)
    if form.is_valid():
        with refusals_on(form, "names"):
            entries.add_players(event=event, names=form.cleaned_data["names"].splitlines(), by=request.user)
            return redirect(event)
    return render_event(request, event, form)


@require_POST
def register_deck(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    entry = _entry(request, code, pk)
    with refusals_as_messages(request):
        deck = cleaned(DeckChoiceForm(request.POST, event=entry.event, by=request.user))["deck"]
        entries.register_deck(entry=entry, deck=deck, by=request.user)
        messages.success(request, f"Registered {deck} for {entry}.")
        return redirect(entry.event)
    return redirect(entry)


@require_POST
def drop(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    entry = _entry(request, code, pk)
    with refusals_as_messages(request):
        entries.drop(entry=entry, by=request.user)
    return redirect(entry.event)


@require_POST
def reinstate(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    entry = _entry(request, code, pk)
    with refusals_as_messages(request):
        entries.reinstate(entry=entry, by=request.user)
    return redirect(entry.event)
