"""The few moves that every view makes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme

from foundation.errors import Refused, Stale

F = TypeVar("F", bound=forms.BaseForm)
CONTENT_TYPES = {
    "txt": "text/plain; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
}


def bound(form: type[F], request: HttpRequest, **options: Any) -> F:
    """The form as posted, or a fresh one."""
    return form(request.POST, request.FILES, **options) if request.method == "POST" else form(**options)


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For a form that is only a button or two, and has no page of its own to show errors on."""
    if not form.is_valid():
        raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data


@contextmanager
def refusals_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a service's refusal on the form, so that nothing typed is lost."""
    try:
        yield
    except Refused as refusal:
        if isinstance(refusal, Stale):
            form.data = form.data.copy()  # type: ignore[attr-defined]
            form.data["seen"] = refusal.fingerprint
        form.add_error(field, str(refusal))


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def onward(request: HttpRequest, otherwise: str) -> str:
    """The page of this site that `?next=` names."""
    wanted = request.GET.get("next", "")
    return wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else otherwise


def attachment(content: str, *, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return HttpResponse(content, CONTENT_TYPES[name.rpartition(".")[2]], headers=headers)


def page_of(items: Any, request: HttpRequest, size: int = 50) -> Page[Any]:
    """Of a queryset, or of anything else that has a length and can be sliced."""
    return Paginator(items, size).get_page(request.GET.get("page"))
