"""Private links, remembered by the browser that opened them. Their owners decide whether one still holds."""

from typing import Final

from django.http import HttpRequest, HttpResponse

from foundation.throttles.counting import spend
from foundation.throttles.limits import LINK_OPENINGS
from foundation.ui.middleware import Handler

_KEY: Final = "links"
_MOST: Final = 200


def keep_link(request: HttpRequest, link: str) -> None:
    if request.session.session_key is None:  # it is about to be given a row
        spend(LINK_OPENINGS, link)
    others = [each for each in request.session.get(_KEY, []) if each != link]
    request.session[_KEY] = [*others, link][-_MOST:]


def browsers_keep_their_links(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if links := request.session.get(_KEY):
            request.user.links = links  # type: ignore[union-attr]
        return get_response(request)

    return middleware
