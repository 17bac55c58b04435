from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from foundation.accounts.actors import require_user
from foundation.jobs import services
from foundation.jobs.kinds import KINDS
from foundation.jobs.models import Job
from foundation.ui.pages import refusals_as_messages


def _job(request: HttpRequest, pk: UUID) -> Job:
    return get_object_or_404(Job.objects.visible_to(require_user(request.user)), pk=pk)


def detail(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = _job(request, pk)
    kind = KINDS[job.kind]
    context = {"job": job, "result_template": kind.result_template, "if_cut_short": kind.if_cut_short}
    return render(request, "jobs/job.html", context)


@require_POST
def cancel(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = _job(request, pk)
    with refusals_as_messages(request):
        services.cancel(job=job, by=request.user)
    return redirect(job)
