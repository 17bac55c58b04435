"""Where the apps that build on events add to their pages. Each registers itself beside its routes."""

from collections.abc import Callable

from django.http import HttpRequest

from tournaments.events.models import Match

# Each gives the HTML of a panel on a match's page, or nothing.
MATCH_PANELS: list[Callable[[HttpRequest, Match], str]] = []
