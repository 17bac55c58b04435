"""Everybody's accounts, for the owner and the stewards."""

from typing import Final

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from foundation.accounts import passwords, services
from foundation.accounts.actors import require_user
from foundation.accounts.models import User
from foundation.addresses import public_address
from foundation.audit.services import log_of
from foundation.ui.actions import action, came_from
from foundation.ui.pages import page_of, refusals_as_messages

_KINDS: Final = {
    "staff": Q(is_superuser=True) | Q(is_editor=True) | Q(is_judge=True) | Q(is_steward=True),
    "suspended": Q(is_active=False),
}


def _person(request: HttpRequest, pk: int) -> User:
    return get_object_or_404(services.people(by=request.user), pk=pk)


def password_link_address(request: HttpRequest, secret: str) -> str:
    return public_address(request, reverse("password-link", args=[secret]))


def people(request: HttpRequest) -> HttpResponse:
    words, kind = request.GET.get("q", "").strip(), request.GET.get("only", "")
    found = services.people(by=request.user, words=words).filter(_KINDS.get(kind, Q()))
    context = {"page": page_of(found, request), "words": words, "kind": kind}
    return render(request, "accounts/people.html", context)


def person_page(request: HttpRequest, pk: int) -> HttpResponse:
    person = _person(request, pk)
    context = {
        "person": person,
        "objection": passwords.objection(person, require_user(request.user)),
        "password_link": passwords.open_link(user=person),
        "history": log_of(person)[:20],
    }
    return render(request, "accounts/person.html", context)


@action
def set_editor(request: HttpRequest, pk: int) -> None:
    services.set_editor(user=_person(request, pk), is_editor="is_editor" in request.POST, by=request.user)


@action
def set_judge(request: HttpRequest, pk: int) -> None:
    services.set_judge(user=_person(request, pk), is_judge="is_judge" in request.POST, by=request.user)


@action
def set_steward(request: HttpRequest, pk: int) -> None:
    services.set_steward(user=_person(request, pk), is_steward="is_steward" in request.POST, by=request.user)


@action
def set_suspended(request: HttpRequest, pk: int) -> None:
    is_suspended = "is_suspended" in request.POST
    services.set_suspended(user=_person(request, pk), is_suspended=is_suspended, by=request.user)


@never_cache
@require_POST
def make_password_link(request: HttpRequest, pk: int) -> HttpResponse:
    person, back = _person(request, pk), came_from(request, reverse("person", args=[pk]))
    with refusals_as_messages(request):
        link, secret = passwords.issue_link(user=person, by=request.user)
        context = {"link": link, "address": password_link_address(request, secret), "back": back}
        return render(request, "accounts/password_link.html", context)
    return redirect(back)


@action
def cancel_password_link(request: HttpRequest, pk: int) -> None:
    user = require_user(request.user)
    passwords.cancel_link(user=user if user.pk == pk else _person(request, pk), by=user)
    messages.success(request, "The password link no longer works.")
