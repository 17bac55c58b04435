"""Pages with a part that keeps itself up to date. They poll: an open stream would hold a thread each."""

import re
from collections.abc import Callable, Mapping
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from foundation.locks import fingerprint

_CSRF_TOKEN: Final = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')  # it differs every time


def render_live(
    request: HttpRequest, page: str, part: str, context: Callable[[], Mapping[str, object]], version: str = ""
) -> HttpResponse:
    """`page` shows the part as `live`. With a cheap `version`, a poll that finds no news renders nothing.

    The context's `around` sums up what the rest of the page depends on. When it changes, the page reloads.
    """
    seen = request.headers.get("X-Seen")
    response = HttpResponse(status=204)
    if version != seen:
        given = context()
        html = render_to_string(part, given, request)
        version = version or fingerprint(_CSRF_TOKEN.sub("", html))
        live = render_to_string(
            "ui/live.html", {"html": html, "version": version, "around": given.get("around")}, request
        )
        if seen is None:
            response = render(request, page, {**given, "live": live})
        elif seen != version:
            response = HttpResponse(live)
    add_never_cache_headers(response)  # or the back button could show the part alone, or an old clock
    return response
