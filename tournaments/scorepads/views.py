import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from foundation.accounts.links import keep_link
from foundation.addresses import public_address
from foundation.errors import Refused
from foundation.ui.actions import action
from foundation.ui.pages import bound, cleaned, refusals_on
from tournaments.events.forms.floor import BoardForm
from tournaments.events.views.finding import match_at, version_of
from tournaments.scorepads import limits, services
from tournaments.scorepads.forms import NewPadForm, ReportForm
from tournaments.scorepads.logs import log_of
from tournaments.scorepads.models import Pad
from tournaments.scorepads.panels import offer_to
from tournaments.scorepads.serializers import NewTapsSerializer, for_the_script
from tournaments.scorepads.sheets import Sheet, sheet_of


def _pad(request: HttpRequest, code: str) -> Pad:
    return get_object_or_404(Pad.objects.visible_to(request.user), code=code)


def pads(request: HttpRequest) -> HttpResponse:
    form = bound(NewPadForm, request)
    if form.is_valid():
        with refusals_on(form):
            pad = services.start_pad(**form.chosen(), by=request.user)
            if request.user.is_anonymous:
                keep_link(request, pad.link)
            return redirect(pad)
    return render(request, "scorepads/pads.html", {"form": form, "pads": Pad.objects.of(request.user)})


@action
def open_pad(request: HttpRequest, pk: int) -> Pad:
    return services.open_pad(match=match_at(request, pk), **cleaned(BoardForm(request.POST)), by=request.user)


@action
def report(request: HttpRequest, code: str) -> None:
    services.report_from(pad=_pad(request, code), **cleaned(ReportForm(request.POST)), by=request.user)


@action
def renew_address(request: HttpRequest, code: str) -> Pad:
    return services.renew_address(pad=_pad(request, code), by=request.user)


@never_cache
def pad_page(request: HttpRequest, code: str) -> HttpResponse:
    pad = _pad(request, code)
    match, half = pad.match, len(pad.names) // 2
    own = match.side_of(request.user) if match else None
    near = int(match is not None and own is not None and own == match.b)
    seats = list(enumerate(pad.names))
    sides = [{"number": side, "seats": seats[side * half :][:half]} for side in (0, 1)]
    first_news = _news(request, _version(pad), sheet_of(pad))
    context = {
        "pad": pad,
        "match": match,
        "is_playing": own is not None,
        "may_keep": pad.is_kept_by(request.user),
        "is_own": pad.was_started_by(request.user),
        "far": sides[1 - near],
        "near": sides[near],
        "first_news": json.dumps(first_news, cls=DjangoJSONEncoder),
        "log": first_news["log"],
        "limits": limits,
        "address": public_address(request, pad.get_absolute_url()),
    }
    return render(request, "scorepads/pad.html", context)


@never_cache
@gzip_page
def news(request: HttpRequest, code: str) -> HttpResponse:
    pad = _pad(request, code)
    if (version := _version(pad)) == request.headers.get("X-Seen"):
        return HttpResponse(status=204)
    return JsonResponse(_news(request, version, sheet_of(pad)))


@require_POST
@gzip_page
def taps(request: HttpRequest, code: str) -> HttpResponse:
    pad = _pad(request, code)
    try:
        given = NewTapsSerializer(data={"taps": json.loads(request.POST.get("taps", ""))})
    except (ValueError, RecursionError):
        return JsonResponse({"detail": "The taps are not JSON."}, status=400)
    if not given.is_valid():
        return JsonResponse({"detail": "The taps cannot be read.", **given.errors}, status=400)
    try:
        sheet = services.record_taps(pad=pad, **given.validated_data, by=request.user)
    except Refused as refusal:
        return JsonResponse({"detail": str(refusal)}, status=400)
    sent = {tap.key for tap in given.validated_data["taps"]}
    objections = [tap.objection for tap in sheet.taps if tap.key in sent and tap.objection]
    # With no version, so that the next poll brings whatever changed in the event meanwhile.
    return JsonResponse(_news(request, "", sheet) | {"objections": objections})


def _version(pad: Pad) -> str:
    """Read it before the rest, so that news is never older than its version says."""
    return f"{pad.length}{version_of(pad.match.event) if pad.match else ''}"


def _news(request: HttpRequest, version: str, sheet: Sheet) -> dict[str, Any]:
    pad = sheet.pad
    context = {
        "sheet": sheet,
        "offer": offer_to(request.user, sheet),
        "may_keep": pad.is_kept_by(request.user),
    }
    return for_the_script(sheet) | {
        "version": version,
        "now": timezone.now(),
        "result": render_to_string("scorepads/result.html", context, request),
        "log": render_to_string("scorepads/log.html", {"log": log_of(sheet), "match": pad.match}),
    }
