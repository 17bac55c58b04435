"""What a request meets first, on its way from a proxy or a health probe."""

import ipaddress
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from cardsite.views import health
from foundation.ui.middleware import Handler


def answer_health_probes(get_response: Handler) -> Handler:
    """A probe comes over plain HTTP and by whatever name, so it is neither redirected nor refused."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return health(request) if request.path == "/healthz" else get_response(request)

    return middleware


def see_through_proxies(get_response: Handler) -> Handler:
    """Makes REMOTE_ADDR the visitor's, so that nothing else has to read X-Forwarded-For.

    Each proxy appends the address that it was reached from. Anything before those, the visitor wrote.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.PROXIES:
            hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
            with suppress(IndexError, ValueError):  # it came past a proxy
                request.META["REMOTE_ADDR"] = str(ipaddress.ip_address(hops[-settings.PROXIES].strip()))
        return get_response(request)

    return middleware
