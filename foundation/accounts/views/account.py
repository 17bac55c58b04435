"""The user's own page: address, tokens, and what has been done to the account."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from foundation.accounts import addresses, passwords, services
from foundation.accounts.actors import require_user
from foundation.accounts.forms import EmailForm, TokenForm
from foundation.audit.services import log_of
from foundation.ui.pages import bound, refusals_as_messages, refusals_on

_LINES_OF_HISTORY = 10


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user, form, secret = require_user(request.user), bound(TokenForm, request), None
    if form.is_valid():
        with refusals_on(form):
            _, secret = services.create_token(name=form.cleaned_data["name"], by=user)
            form = TokenForm()
    history = log_of(user)
    context = {
        "form": form,
        "tokens": services.tokens_of(user),
        "secret": secret,
        "sends_email": settings.SENDS_EMAIL,
        "unconfirmed": addresses.link_of(user),
        "password_link": passwords.open_link(user=user),
        # Apart, so that whoever has taken the account over cannot push the others' lines off the page.
        "history": sorted(
            [*history.filter(user=user)[:_LINES_OF_HISTORY], *history.exclude(user=user)[:_LINES_OF_HISTORY]],
            key=lambda line: -line.pk,
        ),
    }
    return render(request, "accounts/account.html", context)


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    services.revoke_token(token=get_object_or_404(services.tokens_of(request.user), pk=pk), by=request.user)
    return redirect("account")


@never_cache
def change_email(request: HttpRequest) -> HttpResponse:
    user = require_user(request.user)
    if not (settings.SENDS_EMAIL or user.email):
        raise Http404
    form = bound(EmailForm, request, user=user, initial={"email": addresses.link_of(user) or user.email})
    if form.is_valid():
        with refusals_on(form):
            if email := form.cleaned_data["email"]:
                addresses.propose(email=email, by=user)
                messages.info(request, f"To confirm {email}, open the link that is on its way there.")
            else:
                addresses.remove(by=user)
                messages.success(request, "Your account has no e-mail address now.")
            return redirect("account")
    return render(request, "accounts/email.html", {"form": form})


def confirm_email(request: HttpRequest, secret: str) -> HttpResponse:
    """It takes a click, since mail programs open links by themselves."""
    link = addresses.link_of(request.user, secret)
    if link is None:
        return render(request, "accounts/confirm_email.html", status=404)
    if request.method != "POST":
        return render(request, "accounts/confirm_email.html", {"link": link})
    with refusals_as_messages(request):
        addresses.confirm(secret=secret, by=request.user)
        messages.success(request, f"Your e-mail address is now {link}.")
    return redirect("account")
