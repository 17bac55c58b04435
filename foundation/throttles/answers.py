"""Status 429, for pages, their scripts and the API."""

import re
from typing import Final
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from foundation.throttles.counting import Throttled

_PASSWORD_FIELD: Final = re.compile("password|^confirmation$")  # the latter, of deleting an account


def too_many(request: HttpRequest, refusal: Throttled) -> HttpResponse:
    """A page carries what was sent, to send it again. Browsers keep passwords and files to themselves."""
    if is_for_the_api(request):
        response: HttpResponse = JsonResponse({"detail": str(refusal)})
    elif "HX-Request" in request.headers:
        response = HttpResponse(str(refusal), content_type="text/plain")
    else:
        typed = [(name, value) for name, values in request.POST.lists() for value in values]
        context = {
            "refusal": refusal,
            "again": [(name, value) for name, value in typed if not _PASSWORD_FIELD.search(name)],
            "files": [(name, [file.name for file in files]) for name, files in request.FILES.lists()],
        }
        response = render(request, "throttles/too_many.html", context)
    return as_refusal(response, refusal)


def as_refusal(response: HttpResponse, refusal: Throttled) -> HttpResponse:
    response.status_code = 429
    response["Retry-After"] = refusal.seconds
    response["X-Refusal"] = quote(str(refusal))  # for the pages' scripts
    add_never_cache_headers(response)
    return response


def is_for_the_api(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.namespace == "api"
