"""Reading settings from the environment. A bad value is refused in one line that names its variable."""

import logging
import os
import re
from collections.abc import Callable
from email.utils import formataddr, parseaddr
from typing import Any, NamedTuple, TypeVar
from urllib.parse import SplitResult, unquote, urlsplit
from zoneinfo import ZoneInfo

import environ

T = TypeVar("T")
D = TypeVar("D")

_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\]")
_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_ESCAPING = "In a password, write / as %2F, # as %23 and ? as %3F"


class BadSetting(Exception):
    """Not Django's ImproperlyConfigured, which its commands swallow and then report as something else."""


class MailServer(NamedTuple):
    scheme: str = "smtp"
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""


def read(name: str, parse: Callable[[str], T], default: D) -> T | D:
    """An empty variable counts as unset. The message never repeats the value, which may hold a password."""
    if not (text := os.environ.get(name, "").strip()):
        return default
    try:
        return parse(text)
    except ValueError as error:
        raise BadSetting(f"{name} must be {error}.") from None


def switch(text: str) -> bool:
    if text.lower() in ("1", "true", "yes", "on"):
        return True
    if text.lower() in ("0", "false", "no", "off"):
        return False
    raise ValueError("1 or 0")


def number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,9}", text) and least <= int(text) <= most):
            raise ValueError(f"a number from {least} to {most}")
        return int(text)

    return parse


def time_zone(text: str) -> str:
    try:
        return ZoneInfo(text).key
    except (KeyError, ValueError, OSError):
        raise ValueError("the name of a time zone, such as Europe/Paris") from None


def log_level(text: str) -> int:
    if text.upper() not in ("ERROR", "WARNING", "INFO", "DEBUG"):
        raise ValueError("error, warning, info or debug")
    return logging.getLevelNamesMapping()[text.upper()]


def host_names(text: str) -> list[str]:
    names = text.lower().replace(",", " ").split()
    if not all(name == "*" or _HOST.fullmatch(name.removeprefix(".")) for name in names):
        raise ValueError("host names without a scheme or a port, separated by commas")
    return names


def origin(text: str) -> str:
    """As a browser writes it in its Origin header, with which it is compared."""
    wanted = "an address with no path, such as https://cards.example.org"
    url = _split(text, ("http", "https"), wanted)
    try:
        host = (url.hostname or "").encode("idna").decode()
    except UnicodeError:
        raise ValueError(wanted) from None
    host = f"[{host}]" if ":" in host else host
    if not _HOST.fullmatch(host) or url.path.strip("/") or url.query or url.fragment or url.username:
        raise ValueError(wanted)
    is_usual_port = url.port in (None, 443 if url.scheme == "https" else 80)
    return f"{url.scheme}://{host}" + ("" if is_usual_port else f":{url.port}")


def host_of(origin: str) -> str:
    return re.sub(r":\d+$", "", urlsplit(origin).netloc)


def web_address(text: str) -> str:
    _split(text, ("http", "https"), "an address that starts with http:// or https://")
    return text.rstrip("/")


def postgresql(text: str) -> dict[str, Any]:
    wanted = f"like postgres://user:password@host/name. {_ESCAPING}"
    _split(text, ("postgres", "postgresql"), wanted)
    database: dict[str, Any] = environ.Env.db_url_config(text)
    if not database["NAME"]:
        raise ValueError(wanted)
    return database


def redis(text: str) -> str:
    wanted = f"like redis://:password@host:6379/0. {_ESCAPING}"
    url = _split(text, ("redis", "rediss", "redis+socket"), wanted)
    if url.scheme != "redis+socket" and not (url.hostname and re.fullmatch(r"/?\d*", url.path)):
        raise ValueError(wanted)
    return text


def mail_server(text: str) -> MailServer:
    wanted = f"like smtp+tls://user:password@host:587, or start with smtps:// or smtp://. {_ESCAPING}"
    url = _split(text, tuple(_MAIL_PORTS), wanted)
    if not url.hostname or url.path.strip("/") or url.query or url.fragment:
        raise ValueError(wanted)
    port = url.port or _MAIL_PORTS[url.scheme]
    return MailServer(
        url.scheme, url.hostname, port, unquote(url.username or ""), unquote(url.password or "")
    )


def sender(text: str) -> str:
    name, address = parseaddr(text)
    if not (text.isprintable() and address.isascii() and re.fullmatch(r"[^@\s]+@[^@\s]+", address)):
        raise ValueError("like cards@example.org or Our League <cards@example.org>")
    return formataddr((name, address))


def _split(text: str, schemes: tuple[str, ...], wanted: str) -> SplitResult:
    try:
        url = urlsplit(text)
        _ = url.port  # reading it checks it
    except ValueError:
        raise ValueError(wanted) from None
    if url.scheme not in schemes:
        raise ValueError(wanted)
    return url
