"""Requests in the log. An address may be a secret, such as a guest's link, so none is written in full."""

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.encoding import escape_uri_path

log = logging.getLogger("cardsite.requests")


def outline_of(request: HttpRequest) -> str:
    """The path with names for its variable parts, but for numbers: /events/<code>/rounds/3/."""
    try:
        match = request.resolver_match or resolve(request.path_info)
    except Resolver404:
        return "(no such page)"
    path = request.path
    texts = {name: value for name, value in match.kwargs.items() if isinstance(value, str) and value}
    for name, value in sorted(texts.items(), key=lambda item: -len(item[1])):
        path = f"<{name}>".join(path.rsplit(value, 1))
    return escape_uri_path(path).replace("%3C", "<").replace("%3E", ">")


class HideAddresses(logging.Filter):
    """For Django's own messages, each of which gives the path as an argument."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
            paths = (request.path, request.path.encode("unicode_escape").decode())
            record.args = tuple(outline_of(request) if each in paths else each for each in record.args)
        return True


def log_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        if log.isEnabledFor(logging.INFO):
            what = (request.META.get("REMOTE_ADDR"), request.method, outline_of(request))
            log.info(
                "%s %s %s %d %.0f ms", *what, response.status_code, (time.perf_counter() - started) * 1000
            )
        return response

    return middleware
