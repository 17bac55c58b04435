"""Listing, making and changing events."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from foundation.accounts.actors import require_user, user_of
from foundation.audit.services import log_of
from foundation.files.text import read_upload
from foundation.locks import lock_row, require_unchanged
from foundation.ui.actions import action, override_of
from foundation.ui.pages import bound, page_of, refusals_on
from tournaments.events import results_file, services
from tournaments.events.access import require_judge, require_organiser
from tournaments.events.forms.events import ImportForm, NewEventForm, SettingsForm, as_edited
from tournaments.events.importing import import_event
from tournaments.events.models import Event, Invitation
from tournaments.events.organisations import run_by
from tournaments.events.presets import PRESETS
from tournaments.events.views.finding import event_at, frame, search_of


def event_list(request: HttpRequest) -> HttpResponse:
    user, words = user_of(request.user), search_of(request)
    events = (
        Event.objects.visible_to(request.user).annotate(players=Count("entries")).order_by("-date", "-pk")
    )
    invitations = Invitation.objects.filter(user=user, entry__event__state=Event.State.OPEN)
    context = {
        "page": page_of(events.filter(name__icontains=words), request),
        "words": words,
        "invitations": invitations.select_related("entry__event"),
        "organisations": user.organisations.all() if user else (),
    }
    return render(request, "events/list.html", context)


def _host_context(request: HttpRequest) -> tuple[dict[str, str], dict[str, object]]:
    hosts = run_by(require_user(request.user))
    asked = [each for each in hosts if each.code == request.GET.get("organisation")]
    initial = {key: request.GET[key] for key in ("format", "preset") if key in request.GET}
    return initial | {"organisation": (asked or hosts)[-1].name if hosts else ""}, {"hosts": hosts}


def new_event(request: HttpRequest) -> HttpResponse:
    initial, context = _host_context(request)
    form = bound(NewEventForm, request, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            return redirect(services.create_event(**form.cleaned_data, by=request.user))
    return render(request, "events/new.html", context | {"form": form, "presets": PRESETS})


def import_page(request: HttpRequest) -> HttpResponse:
    initial, context = _host_context(request)
    form = bound(ImportForm, request, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            given = dict(form.cleaned_data)
            source = read_upload(given.pop("file"), max_bytes=results_file.MAX_BYTES)
            return redirect(import_event(source=source, **given, by=request.user))
    return render(request, "events/import.html", context | {"form": form})


def settings_page(request: HttpRequest, code: str) -> HttpResponse:
    event = event_at(request, code)
    require_organiser(request.user, event)
    form = bound(SettingsForm, request, event=event)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            given = dict(form.cleaned_data)
            lock_row(event)
            require_unchanged(as_edited(event), given.pop("seen"))
            services.change_event(event=event, by=request.user, **given)
            messages.success(request, "The settings are saved.")
            return redirect(event)
    return render(request, "events/settings.html", frame(request, event_at(request, code)) | {"form": form})


def log_page(request: HttpRequest, code: str) -> HttpResponse:
    event, words = event_at(request, code), search_of(request)
    require_judge(request.user, event)
    entries = log_of(event)
    if words:
        entries = entries.alias(what=Cast(KT("details__what"), TextField())).filter(what__icontains=words)
    context = {"page": page_of(entries, request, 100), "words": words}
    return render(request, "events/log.html", frame(request, event) | context)


@action
def finish(request: HttpRequest, code: str) -> Event:
    event = event_at(request, code)
    services.finish_event(event=event, override=override_of(request), by=request.user)
    return event


@action
def reopen(request: HttpRequest, code: str) -> Event:
    event = event_at(request, code)
    services.reopen_event(event=event, by=request.user)
    return event


@action
def repeat(request: HttpRequest, code: str) -> Event:
    return services.repeat_event(event=event_at(request, code), by=request.user)


@action
def publish_lists(request: HttpRequest, code: str) -> None:
    services.publish_lists(
        event=event_at(request, code), published="published" in request.POST, by=request.user
    )


@action
def delete(request: HttpRequest, code: str) -> str:
    services.delete_event(event=event_at(request, code), by=request.user)
    return "events"
