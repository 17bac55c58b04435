from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from decks.cards.views import game_or_404
from decks.rulings import tasks
from decks.rulings.forms import ImportForm
from decks.rulings.sheets import export_rulings
from foundation.accounts.actors import require_judge
from foundation.jobs.models import Job
from foundation.ui.actions import action
from foundation.ui.pages import attachment, bound, refusals_on


def import_page(request: HttpRequest) -> HttpResponse:
    require_judge(request.user)
    form = bound(ImportForm, request)
    if form.is_valid():
        with refusals_on(form, "file"):
            return redirect(tasks.request_import(**form.cleaned_data, by=request.user))
    jobs = Job.objects.visible_to(request.user).filter(kind=tasks.ImportRulings.name).defer("result")
    return render(request, "rulings/import.html", {"form": form, "earlier": jobs[:10]})


@action
def confirm_preview(request: HttpRequest, pk: UUID) -> Job:
    return tasks.confirm_preview(
        job=get_object_or_404(Job.objects.visible_to(request.user), pk=pk), by=request.user
    )


def export(request: HttpRequest) -> HttpResponse:
    game = game_or_404(request.GET["game"]) if "game" in request.GET else None
    text, _ = export_rulings(game=game, by=request.user)
    return attachment(text, name=f"{game.slug}-rulings.csv" if game else "rulings.csv")
