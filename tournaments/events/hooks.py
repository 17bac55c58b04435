"""Where the apps that build on events add to them."""

from collections.abc import Callable

from django.http import HttpRequest

from tournaments.events.models import Event, Match, Organisation

# Each gives the HTML of a panel on a page, or nothing. An app registers these beside its routes.
MATCH_PANELS: list[Callable[[HttpRequest, Match], str]] = []
EVENT_PANELS: list[Callable[[HttpRequest, Event], str]] = []
ORGANISATION_PANELS: list[Callable[[HttpRequest, Organisation], str]] = []

# Each gives the address of the page where an event is paired, if that is not its own.
PAIRED_ELSEWHERE: list[Callable[[Event], str]] = []

# Called with an event and next week's copy, in the transaction that makes it. Workers need these too.
AFTER_REPEAT: list[Callable[[Event, Event], None]] = []
