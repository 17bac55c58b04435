from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self' https:" if settings.SHOW_CARD_IMAGES else "img-src 'self'",
        "connect-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    ]
)


def content_security_policy(get_response: Handler) -> Handler:
    """Nothing inline and nothing from another site, so that text which slips past escaping cannot run."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


class SignInWhenRefused:
    """Services refuse visitors as they refuse anybody; a visitor's next step is to sign in."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_change = request.method == "POST"
        # What was private to an account is not found once its session has ended.
        is_refusal = isinstance(error, PermissionDenied) or (is_change and isinstance(error, Http404))
        if request.user.is_authenticated or not is_refusal:
            return None
        if is_change:
            messages.warning(request, "You are not signed in, so nothing was changed.")
        is_background = "HX-Request" in request.headers
        back_to = (
            request.headers.get("Referer", "/") if is_change or is_background else request.get_full_path()
        )
        response = redirect_to_login(back_to)
        return HttpResponseClientRedirect(response.url) if is_background else response
