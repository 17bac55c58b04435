from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from foundation.accounts.actors import require_user
from foundation.ui.pages import bound, cleaned, page_of, refusals_as_messages
from tournaments.events import rounds, services
from tournaments.events.access import require_staff
from tournaments.events.forms import SCORES, DeckChoiceForm, EventForm, NamesForm, PairForm
from tournaments.events.models import Event
from tournaments.events.standings import standings_of


def event_at(request: HttpRequest, code: str) -> Event:
    return get_object_or_404(Event.objects.visible_to(request.user), code=code)


def event_list(request: HttpRequest) -> HttpResponse:
    events = (
        Event.objects.visible_to(request.user).annotate(players=Count("entries")).order_by("-date", "-pk")
    )
    return render(request, "events/list.html", {"page": page_of(events, request)})


def new_event(request: HttpRequest) -> HttpResponse:
    usual_host = require_user(request.user).organisations.order_by("pk").last()
    form = bound(EventForm, request, initial={"organisation": usual_host.name if usual_host else ""})
    if form.is_valid():
        return redirect(services.create_event(**form.cleaned_data, by=request.user))
    return render(request, "events/new.html", {"form": form})


def event_page(request: HttpRequest, code: str) -> HttpResponse:
    return render_event(request, event_at(request, code))


def render_event(request: HttpRequest, event: Event, names_form: NamesForm | None = None) -> HttpResponse:
    table, all_rounds = standings_of(event), list(event.rounds.all())
    latest = all_rounds[-1] if all_rounds else None
    shown = next((each for each in all_rounds if str(each.number) == request.GET.get("round")), latest)
    matches = list(shown.matches.select_related("a", "b")) if shown else []
    context = {
        "event": event,
        "is_staff": event.is_run_by(request.user),
        "standings": table,
        "has_simulated": any(row.simulated for row in table),
        "entries": sorted((row.entry for row in table), key=lambda entry: entry.pk),
        "my_entry": next((row.entry for row in table if row.entry.belongs_to(request.user)), None),
        "rounds": all_rounds,
        "round": shown,
        "matches": matches,
        "my_match": next((match for match in matches if match.is_played_by(request.user)), None),
        "outstanding": latest.matches.undecided().count() if latest else 0,
        "usual_rounds": rounds.usual_rounds(len(table)),
        "scores": SCORES[event.best_of],
        "names_form": names_form or NamesForm(),
        "deck_form": DeckChoiceForm(event=event, by=request.user, optional=True),
    }
    return render(request, "events/event.html", context)


@require_POST
def pair(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    require_staff(request.user, event)
    with refusals_as_messages(request):
        round_ = rounds.pair_next_round(event=event, **cleaned(PairForm(request.POST)), by=request.user)
        if round_.matches.filter(is_rematch=True).exists():
            messages.warning(
                request, "Not everybody could meet somebody new. Rematches are as few as possible."
            )
    return redirect(event)


@require_POST
def finish(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    with refusals_as_messages(request):
        services.finish_event(event=event, by=request.user)
    return redirect(event)


@require_POST
def publish_lists(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    with refusals_as_messages(request):
        services.publish_lists(event=event, published="published" in request.POST, by=request.user)
    return redirect(event)


@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    with refusals_as_messages(request):
        services.delete_event(event=event, by=request.user)
        return redirect("events")
    return redirect(event)
