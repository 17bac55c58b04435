from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from msgspec import convert

from decks.cards import tasks
from decks.cards.columns import Unmapped
from decks.cards.exporting import export_cards
from decks.cards.forms import ImportForm, MappingForm
from decks.cards.views import game_or_404
from decks.games.registry import GAMES
from foundation.accounts.actors import require_editor
from foundation.jobs.models import Job
from foundation.ui.pages import attachment, bound, refusals_as_messages, refusals_on


def import_page(request: HttpRequest) -> HttpResponse:
    require_editor(request.user)
    form = bound(ImportForm, request)
    if form.is_valid():
        with refusals_on(form, "uploads"):
            return redirect(tasks.request_import(**form.cleaned_data, by=request.user))
    jobs = Job.objects.visible_to(request.user).filter(kind__startswith="cards.").defer("result")
    return render(request, "cards/import.html", {"form": form, "earlier": jobs[:10], "games": GAMES.values()})


def _finished_import(request: HttpRequest, pk: UUID) -> Job:
    require_editor(request.user)
    jobs = Job.objects.visible_to(request.user)
    return get_object_or_404(jobs, pk=pk, kind=tasks.ImportCards.name, state=Job.State.DONE)


@require_POST
def confirm_preview(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = _finished_import(request, pk)
    with refusals_as_messages(request):
        job = tasks.import_again(job=job, dry_run=False, by=request.user)
    return redirect(job)


def map_columns(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = _finished_import(request, pk)
    tables = convert((job.result or {})["tables"], list[Unmapped])
    form = bound(MappingForm, request, game=GAMES[job.arguments["game"]], tables=tables)
    if form.is_valid():
        with refusals_on(form):
            return redirect(tasks.import_again(job=job, columns=form.chosen(), dry_run=True, by=request.user))
    return render(request, "cards/mapping.html", {"form": form, "job": job})


@require_POST
def get_public_lists(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        return redirect(tasks.request_public_lists(by=request.user))
    return redirect("cards-import")


def export(request: HttpRequest, game: str, kind: str) -> HttpResponse:
    return attachment(export_cards(game_or_404(game), kind, by=request.user), name=f"{game}-cards.{kind}")
