from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest

from foundation.accounts import addresses, passwords
from foundation.accounts.models import User
from foundation.throttles import limits
from foundation.throttles.counting import Throttled, network_of, spend


def _email_field(label: str, **options: Any) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(label=label, max_length=254, widget=widget, **options)


class TokenForm(forms.Form):
    name = forms.CharField(label="What the token is for", max_length=60)


def prove_password(user: User, password: str) -> None:
    """For a session that somebody else may have found open. Right ones count too, as hashing is slow."""
    spend(limits.PASSWORD_PROOFS, user.pk)
    if not user.check_password(password):
        raise forms.ValidationError("That is not your password.")


class PasswordProofForm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        prove_password(self.user, self.cleaned_data["password"])


class EmailForm(PasswordProofForm):
    email = _email_field("E-mail address", required=False, help_text="Leave it empty to have none.")
    field_order = ["email"]


class ChangePasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
    def clean_oldpassword(self) -> None:
        prove_password(self.user, self.cleaned_data["oldpassword"])


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    """allauth is not told of the address: it would say whether that is taken, and trust it unconfirmed."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.SENDS_EMAIL:
            why = "Only for when you forget your password. Nobody else sees it."
            self.fields["email"] = _email_field("E-mail address (optional)", required=False, help_text=why)

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"])

    def save(self, request: HttpRequest) -> User:
        spend(limits.SIGN_UPS, network_of(request))
        email = self.cleaned_data.pop("email", "")
        user: User = super().save(request)
        if email:
            try:
                addresses.propose(email=email, by=user)
                messages.info(request, f"To confirm {email}, open the link that is on its way there.")
            except Throttled as refusal:
                messages.warning(request, f"Your address was not saved. {refusal}")
        return user


class ForgottenPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    email = _email_field("E-mail address")

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def save(self, request: HttpRequest) -> None:
        """It counts and answers alike, whether or not an account has the address."""
        spend(limits.RESET_REQUESTS, network_of(request))
        spend(limits.RESET_MAILS, self.cleaned_data["email"])
        self.users = list(User.objects.filter(email__iexact=self.cleaned_data["email"], is_active=True))
        if self.users:
            super().save(request)


class NewPasswordForm(allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    def save(self) -> None:
        self.user.set_password(self.cleaned_data["password1"])
        passwords.save_new_password(self.user, "chose a new password by e-mail")
