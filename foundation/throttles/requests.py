"""The one gate that every request passes, so that a new route is throttled without having to ask."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from foundation.accounts.actors import runs_the_site, user_of
from foundation.throttles import limits
from foundation.throttles.answers import is_for_the_api, too_many
from foundation.throttles.counting import Throttled, network_of, spend
from foundation.ui.middleware import Handler


class Throttles:
    """It must come after the CSRF check, or its page would offer to send another site's form."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if _route(request) in limits.PRIVATE_LINKS:
            add_never_cache_headers(response)
            # Only misses count here: a stranger in the room must not be able to stop the right links.
            if response.status_code == 404:
                try:
                    spend(limits.WRONG_SECRETS, network_of(request))
                except Throttled as refusal:
                    return too_many(request, refusal)
        return response

    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> HttpResponse | None:
        if not is_for_the_api(request):  # which knows only later whose token it is
            try:
                admit(request)
            except Throttled as refusal:
                return too_many(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return too_many(request, error) if isinstance(error, Throttled) else None


class ApiThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        admit(request)
        return True


def admit(request: HttpRequest) -> None:
    if request.method in SAFE_METHODS or runs_the_site(request.user):
        return
    user, network, route = user_of(request.user), network_of(request), _route(request)
    if uploads := _uploads_in(request):
        spend(limits.UPLOADS if user else limits.VISITORS_UPLOADS, user.pk if user else network, uploads)
    if route in limits.UNCOUNTED:
        return
    if user:
        spend(limits.CHANGES, user.pk)
    elif request.session.session_key:
        spend(limits.GUESTS_CHANGES, request.session.session_key)
    else:
        spend(limits.VISITORS_CHANGES, network)
    if route in limits.ENTRANCES and not user:
        spend(limits.GUEST_ENTRIES, network)


def _uploads_in(request: HttpRequest) -> int:
    size = 0
    with suppress(ValueError):  # Django then reads no body either
        size = max(0, int(request.META.get("CONTENT_LENGTH", 0)))
    is_multipart = request.META.get("CONTENT_TYPE", "").lower().lstrip().startswith("multipart/")
    if size > limits.LARGEST_FORM or (is_multipart and request.FILES):
        return 1 + size // limits.BYTES_AN_UPLOAD
    return 0


def _route(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""
