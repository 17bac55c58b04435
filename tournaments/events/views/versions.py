"""The version of a player's page, which a poll can check without finding out who asks."""

import re
from random import uniform
from time import time
from typing import Final

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from tournaments.events.models import Entry, Event
from tournaments.events.pulses import pulses_of

# Then the page is drawn afresh, for what no event logs, such as a session that was ended elsewhere.
# Pages that were drawn together do not lapse together.
LAPSES_AFTER: Final = (120, 240)  # seconds
_VERSION: Final = re.compile(r"([0-9]{1,18})_([0-9]{1,12})_\w+")


def version_for(request: HttpRequest, entry: Entry) -> str:
    """The entry and its event were read before all else on the page, so the page is no older than this."""
    event = entry.event
    if event.played == Event.Played.ONLINE:
        return ""  # the page says whose move it is, and moves are not logged
    now = time()
    lapses = now + uniform(*LAPSES_AFTER)
    if event.deck_deadline and event.deck_deadline.timestamp() >= now:
        lapses = min(lapses, event.deck_deadline.timestamp())
    return _signed(request, entry.pk, int(lapses), (event.pulse, entry.pulse))


def is_current(request: HttpRequest, seen: str, code: str) -> bool:
    if not (given := _VERSION.fullmatch(seen)):
        return False
    entry, lapses = map(int, given.groups())
    return time() < lapses and constant_time_compare(seen, _signed(request, entry, lapses, pulses_of(entry)))


def _signed(request: HttpRequest, entry: int, lapses: int, pulses: tuple[int, ...] | None) -> str:
    """It holds for one session, and tells nobody else when a table has reported or called a judge."""
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    signature = salted_hmac("events.pulse", f"{entry} {lapses} {pulses} {session}", algorithm="sha256")
    return f"{entry}_{lapses}_{signature.hexdigest()[:16]}"
