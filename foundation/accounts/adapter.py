"""Where allauth's flows meet the site's own throttles, audit log and mail."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from foundation.accounts import guessing, mail, passwords, services
from foundation.accounts.models import User


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        with guessing.attempt_to_sign_in(request, credentials.get("username", "")) as attempt:
            user: User | None = super().authenticate(request, **credentials)
            attempt.was_right = user is not None
        return user

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **options)
        guessing.remember_browser(request, response, user.username)
        return response

    def save_user(self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        services.add_account(user)
        return user

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        passwords.save_new_password(user, "changed the password")

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("home")

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        mail.send("reset_password", user.email, user=user, uid=context["uid"], key=context["key"])

    def is_ajax(self, request: HttpRequest) -> bool:
        """Scripts have the API."""
        return False
