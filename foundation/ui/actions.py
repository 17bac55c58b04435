"""Views that are a button: they change something, say so, and lead back."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from foundation.errors import Refused, Unconfirmed, Unexplained
from foundation.ui.polls import SEEN

P = ParamSpec("P")


class HasPage(Protocol):
    def get_absolute_url(self) -> str: ...


def came_from(request: HttpRequest, otherwise: str = "/") -> str:
    page = request.POST.get("back") or request.headers.get("Referer", "")
    is_address = page.startswith(("/", "http:", "https:"))  # `redirect` takes a bare word for a view's name
    return page if is_address and url_has_allowed_host_and_scheme(page, request.get_host()) else otherwise


def is_confirmed(request: HttpRequest) -> bool:
    return "confirmed" in request.POST


def override_of(request: HttpRequest) -> str:
    return request.POST.get("override", "")


def action(
    view: Callable[Concatenate[HttpRequest, P], HasPage | str | None],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """The view gives the page to go on to, if not the one that was left. A refusal is shown on that one.

    A page's script, which stays where it is, is only told that the change was made.
    """

    @require_POST
    @wraps(view)
    def act(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            onward = view(request, *args, **kwargs)
            return (
                HttpResponse(status=204) if SEEN in request.META else redirect(onward or came_from(request))
            )
        except Unconfirmed as doubt:
            asks_why = isinstance(doubt, Unexplained)
            anew = {"back", "override"} if asks_why else {"back"}
            again = [(k, v) for k, values in request.POST.lists() for v in values if k not in anew]
            context = {"doubt": doubt, "again": again, "back": came_from(request), "asks_why": asks_why}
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
