from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardsite.status.parts import status_of_the_site


@never_cache
@require_safe
def status(request: HttpRequest) -> HttpResponse:
    context = {
        "status": status_of_the_site(by=request.user),
        "visitor": request.META.get("REMOTE_ADDR"),
        "is_forwarded": "X-Forwarded-For" in request.headers,
    }
    return render(request, "site/status.html", context)
