"""Settings that are each well formed, but will go wrong together. `serve` and `check --deploy` say so."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core import checks

TAG = "hosting"


@checks.register(TAG, deploy=True)
def check_hosting(**_: Any) -> list[checks.CheckMessage]:
    return [*_address(), *_services(), *_mail()]


def _address() -> Iterator[checks.CheckMessage]:
    if settings.USES_HTTPS and not settings.PROXIES:
        yield checks.Error(
            "CARDSITE_URL is on HTTPS but no proxy is trusted, so every page would redirect to itself.",
            hint="Put a reverse proxy in front, and set CARDSITE_PROXIES=1.",
            id="cardsite.E001",
        )
    if settings.PROXIES and not settings.SITE_URL:
        yield checks.Warning(
            "There is a proxy but no public address, so cookies are not kept to HTTPS.",
            hint="Set CARDSITE_URL.",
            id="cardsite.W001",
        )
    if settings.USES_HTTPS and settings.DEBUG:
        yield checks.Error(
            "A public site would show its code and settings to anybody who meets an error.",
            hint="Unset CARDSITE_DEBUG.",
            id="cardsite.E002",
        )


def _services() -> Iterator[checks.CheckMessage]:
    if settings.EMBEDDED_BROKER and not settings.EMBEDDED_DATABASE:
        yield checks.Warning(
            "The broker is a file in CARDSITE_HOME, so a worker with another folder is never woken.",
            hint="Set CELERY_BROKER_URL to a Redis server.",
            id="cardsite.W002",
        )
    if settings.EMBEDDED_DATABASE and not settings.EMBEDDED_BROKER:
        yield checks.Warning(
            "The database is a file in CARDSITE_HOME, so a worker with another folder sees no jobs.",
            hint="Set DATABASE_URL to a PostgreSQL database.",
            id="cardsite.W003",
        )


def _mail() -> Iterator[checks.CheckMessage]:
    is_in_the_clear = not (settings.EMAIL_USE_TLS or settings.EMAIL_USE_SSL)
    if settings.EMAIL_HOST_PASSWORD and is_in_the_clear:
        yield checks.Warning(
            "The mail server's password would be sent in the clear.",
            hint="Start CARDSITE_EMAIL_URL with smtp+tls:// or smtps://.",
            id="cardsite.W004",
        )
