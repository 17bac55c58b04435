"""The ways into an account: allauth's pages, and the links that stand in for a password."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET
from django.views.generic import FormView

from foundation.accounts import forms, guessing, passwords, services
from foundation.accounts.models import PasswordLink
from foundation.errors import Refused
from foundation.throttles.answers import as_refusal
from foundation.throttles.counting import Throttled, network_of, spend
from foundation.throttles.limits import LINK_OPENINGS, WRONG_SECRETS
from foundation.ui.pages import bound, refusals_on


class _AccountForm(FormView[Any]):
    """A throttle is shown on the form itself, where a mistyped name can be mended."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        try:
            with refusals_on(form):
                if form.is_valid():
                    return self.form_valid(form)
            return self.form_invalid(form)
        except Throttled as refusal:
            form.add_error(None, str(refusal))
            return as_refusal(self.form_invalid(form), refusal)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        offers = {"sends_email": settings.SENDS_EMAIL, "takes_sign_ups": settings.ACCOUNT_SIGNUP_ENABLED}
        return super().get_context_data(**kwargs) | offers


class SignIn(_AccountForm, allauth.LoginView):  # type: ignore[misc]
    pass


class SignOut(allauth.LogoutView):  # type: ignore[misc]
    """A guest's browser gives up its private links, most of which are shown nowhere and so are gone."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_anonymous:
            request.session.flush()
        response: HttpResponse = super().post(request, *args, **kwargs)
        return response


class SignUp(_AccountForm, allauth.SignupView):  # type: ignore[misc]
    form_class = forms.SignUpForm


class ChangePassword(_AccountForm, allauth.PasswordChangeView):  # type: ignore[misc]
    form_class = forms.ChangePasswordForm


class ForgottenPassword(_AccountForm, allauth.PasswordResetView):  # type: ignore[misc]
    """Without e-mail, it only says whom to ask."""

    form_class = forms.ForgottenPasswordForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return super().post(request) if settings.SENDS_EMAIL else redirect(request.path)

    def get_success_url(self) -> str:
        return f"{self.request.path}?sent"


class NewPasswordByEmail(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    form_class = forms.NewPasswordForm

    def dispatch(self, request: HttpRequest, uidb36: str, key: str) -> HttpResponse:
        response: HttpResponse = super().dispatch(request, uidb36, key)
        if getattr(self, "reset_user", True) is None:
            response.status_code = 404
        elif request.session.session_key is None:  # it is about to be given a row
            try:
                spend(LINK_OPENINGS, key)
            except Throttled:
                request.session.clear()
                raise
        return response


@sensitive_post_parameters()
def new_password_by_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening it uses nothing up, since a phone's camera may do that by itself."""
    link = passwords.open_link(digest=PasswordLink.digest_of(secret))
    if link is None:
        return render(request, "accounts/new_password.html", status=404)
    form = bound(forms.NewPasswordForm, request, user=link.user)
    if form.is_valid():
        with refusals_on(form):
            user = passwords.use_link(link=link, password=form.cleaned_data["password1"])
            response: HttpResponse = perform_login(request, user, redirect_url=reverse("home"))
            messages.success(request, "Your new password is set, and every other browser is signed out.")
            return response
    return render(request, "accounts/new_password.html", {"link": link, "form": form})


@never_cache
@require_GET
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        user = services.redeem_link(secret=secret)
    except Refused as refusal:
        spend(WRONG_SECRETS, network_of(request))
        messages.error(request, str(refusal))
        return redirect("home" if request.user.is_authenticated else "account_login")
    login(request, user)
    response = redirect("account_set_password")
    guessing.remember_browser(request, response, user.username)
    return response
