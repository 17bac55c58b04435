"""What `serve` prints once the site answers."""

import io
from collections.abc import Iterator

import segno
from django.conf import settings
from django.urls import reverse

from cardsite.serving.address import Address
from foundation.accounts.models import User
from foundation.accounts.services import issue_owner_link
from foundation.addresses import is_only_for_this_machine

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def welcome(address: Address, *, is_terminal: bool) -> Iterator[str]:
    yield f"Cardsite is running at {address.url}/"
    if not settings.USES_HTTPS:
        yield from _invitation(address, is_terminal)


def way_in_for_the_owner(address: Address, *, by_link: bool) -> list[str]:
    """Nothing, once an owner has a password."""
    if not by_link:
        owners = User.objects.filter(is_superuser=True, is_active=True)
        if any(owner.has_usable_password() for owner in owners):
            return []
        return ["Nobody can sign in as its owner yet. Run `cardsite createsuperuser`."]
    if not (secret := issue_owner_link()):
        return []
    # All the routes together would load every page into this process, which serves none.
    path = reverse("welcome", "foundation.accounts.urls", [secret])
    return [f"Sign in as its owner, once, at {address.url}{path}"]


def _invitation(address: Address, is_terminal: bool) -> Iterator[str]:
    urls = [settings.SITE_URL] if settings.SITE_URL else address.urls_in_the_room()
    if urls and not is_only_for_this_machine(urls[0]):
        yield from _qr_code(f"{urls[0]}/", is_terminal)
        yield f"Phones on this network join at {urls[0]}/"
        yield f"To project or print that code, open {address.url}/join/"
        if others := urls[1:]:
            yield f"If they cannot, set CARDSITE_URL to another of this machine's: {', '.join(others)}"
    elif address.ip.is_unspecified:
        yield f"This machine is on no network. Once it is, {address.url}/join/ shows phones the way."


def _qr_code(url: str, is_terminal: bool) -> list[str]:
    segno.make(url, micro=False).terminal(drawn := io.StringIO(), border=2, compact=True)
    lines = drawn.getvalue().splitlines()
    # Its blocks are the light parts, so on a light terminal it would be a negative.
    return [f"{_WHITE_ON_BLACK}{line}{_PLAIN}" for line in lines] if is_terminal else lines
