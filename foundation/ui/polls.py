"""Most requests are polls that find no news. They are answered before sessions and accounts are looked up."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Concatenate, Final, TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from foundation.ui.middleware import Handler

View = TypeVar("View", bound=Callable[..., HttpResponse])
IsCurrent = Callable[Concatenate[HttpRequest, str, ...], bool]

SEEN: Final = "HTTP_X_SEEN"
_CHECKS: Final[dict[object, IsCurrent]] = {}


def idle_while(is_current: IsCurrent) -> Callable[[View], View]:
    """`is_current` gets the request, the version that the page holds, and the view's arguments.

    It cannot know who asks, so a version that not everybody may know of must be signed.
    """

    def register(view: View) -> View:
        _CHECKS[view] = is_current
        return view

    return register


def answer_idle_polls(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and (seen := request.META.get(SEEN)) and _is_idle(request, seen):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _is_idle(request: HttpRequest, seen: str) -> bool:
    is_current, arguments = _check_at(request.path_info)
    if is_current is None:
        return False
    connection.health_check_done = True  # trying the connection first would double the cost
    try:
        if is_current(request, seen, **arguments):
            return True
    except (InterfaceError, OperationalError):
        connection.close()
    connection.health_check_done = False
    return False


@lru_cache(1024)
def _check_at(path: str) -> tuple[IsCurrent | None, dict[str, Any]]:
    try:
        found = resolve(path)
    except Resolver404:
        return None, {}
    return _CHECKS.get(found.func), found.kwargs
