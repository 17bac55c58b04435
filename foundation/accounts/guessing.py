"""Limits on guessing a password, which a stranger cannot turn into a lock on somebody's account."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from foundation.throttles import limits
from foundation.throttles.counting import Throttled, network_of, refund, spend

_COOKIE: Final = "familiar"
_REMEMBER_FOR: Final = timedelta(days=365)
_MOST_ACCOUNTS: Final = 10


class Attempt:
    was_right = False


@contextmanager
def attempt_to_sign_in(request: HttpRequest, username: str) -> Iterator[Attempt]:
    """A name that no account has is counted just the same."""
    attempt, account, network = Attempt(), _mark(username), network_of(request)
    if _is_let_through(request, account):
        yield attempt
        return
    # In this order, one network's guesses at an account use up neither its allowance nor the room's.
    spend(limits.WRONG_PASSWORDS, (account, network))
    try:
        spend(limits.SIGN_INS, network)
        spend(limits.WRONG_PASSWORDS_ANYWHERE, account)
    except Throttled:
        refund(limits.WRONG_PASSWORDS, (account, network))
        raise
    yield attempt
    if attempt.was_right:
        refund(limits.WRONG_PASSWORDS, (account, network))
        refund(limits.WRONG_PASSWORDS_ANYWHERE, account)


def _is_let_through(request: HttpRequest, account: str) -> bool:
    if account not in _accounts_of(request):
        return False
    try:
        spend(limits.FAMILIAR_SIGN_INS, account)
    except Throttled:
        return False
    return True


def remember_browser(request: HttpRequest, response: HttpResponse, username: str) -> None:
    """It outlasts signing out, and gives the browser tries that nobody else can use up."""
    accounts = [*dict.fromkeys([_mark(username), *_accounts_of(request)])][:_MOST_ACCOUNTS]
    response.set_signed_cookie(
        _COOKIE,
        ".".join(accounts),
        max_age=_REMEMBER_FOR,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )


def _accounts_of(request: HttpRequest) -> list[str]:
    marks = request.get_signed_cookie(_COOKIE, "", max_age=_REMEMBER_FOR)
    return marks.split(".") if marks else []


def _mark(username: str) -> str:
    """The same for every spelling that either database takes for the same name."""
    return salted_hmac(_COOKIE, ascii(username.upper().casefold()), algorithm="sha256").hexdigest()[:24]
