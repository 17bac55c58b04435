from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from foundation.accounts import services
from foundation.accounts.forms import TokenForm
from foundation.errors import Refused
from foundation.ui.pages import bound, page_of, refusals_on


@never_cache
@require_GET
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        user = services.redeem_link(secret=secret)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("home" if request.user.is_authenticated else "account_login")
    login(request, user)
    return redirect("account_set_password")


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    tokens, form, secret = services.tokens_of(request.user), bound(TokenForm, request), None
    if form.is_valid():
        with refusals_on(form):
            _, secret = services.create_token(name=form.cleaned_data["name"], by=request.user)
            form = TokenForm()
    return render(request, "accounts/account.html", {"form": form, "tokens": tokens, "secret": secret})


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    services.revoke_token(token=get_object_or_404(services.tokens_of(request.user), pk=pk), by=request.user)
    return redirect("account")


def people(request: HttpRequest) -> HttpResponse:
    return render(
        request, "accounts/people.html", {"page": page_of(services.people(by=request.user), request)}
    )


@require_POST
def set_editor(request: HttpRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(services.people(by=request.user), pk=pk)
    services.set_editor(user=user, is_editor="is_editor" in request.POST, by=request.user)
    return redirect("people")


@require_POST
def set_judge(request: HttpRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(services.people(by=request.user), pk=pk)
    services.set_judge(user=user, is_judge="is_judge" in request.POST, by=request.user)
    return redirect("people")
