"""Views that are a button: they change something, say so, and lead back."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from foundation.errors import Refused, Unconfirmed

P = ParamSpec("P")


class HasPage(Protocol):
    def get_absolute_url(self) -> str: ...


def came_from(request: HttpRequest, otherwise: str = "/") -> str:
    page = request.POST.get("back") or request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, request.get_host()) else otherwise


def is_confirmed(request: HttpRequest) -> bool:
    return "confirmed" in request.POST


def action(
    view: Callable[Concatenate[HttpRequest, P], HasPage | str | None],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """The view gives the page to go on to, if not the one that was left. A refusal is shown on that one."""

    @require_POST
    @wraps(view)
    def act(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return redirect(view(request, *args, **kwargs) or came_from(request))
        except Unconfirmed as doubt:
            again = [(k, v) for k, values in request.POST.lists() for v in values if k != "back"]
            context = {"doubt": doubt, "again": again, "back": came_from(request)}
            return render(request, "ui/confirm.html", context)
        except Http404:
            if not came_from(request, ""):
                raise
            messages.error(request, "That has just been undone or removed, so nothing was changed.")
            return redirect(came_from(request))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(came_from(request))

    return act
