"""Requests that are refused before any view sees them, and before their body is read or stored."""

from typing import Final

from django.http import HttpRequest, HttpResponse, JsonResponse

from foundation.ui.middleware import Handler

MAX_BODY_BYTES: Final = 80_000_000  # the largest upload is a statement with five photos


def screen_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if fault := _fault_of(request):
            status, cause = fault
            if request.path.startswith("/api/"):
                return JsonResponse({"detail": cause}, status=status)
            return HttpResponse(cause, "text/plain; charset=utf-8", status)
        return get_response(request)

    return middleware


def _fault_of(request: HttpRequest) -> tuple[int, str] | None:
    length = str(request.META.get("CONTENT_LENGTH") or "")
    if "%00" in request.get_full_path() or "\0" in request.META.get("QUERY_STRING", ""):
        return 400, "The address holds a NUL character."  # which PostgreSQL cannot even compare
    if request.encoding and request.encoding.lower() not in ("utf-8", "utf8", "us-ascii"):
        return 400, "The request must be in UTF-8."  # some of Python's codecs unpack, or make surrogates
    if length.isdecimal() and float(length) > MAX_BODY_BYTES:
        return 413, f"The request is larger than the limit of {MAX_BODY_BYTES / 1e6:g} MB."
    # Django would take such a body for an empty one, and act on that.
    if not length and "Transfer-Encoding" in request.headers and request.META["wsgi.input"].read(1):
        return 411, "The request has a body, so it needs a Content-Length."
    return None
