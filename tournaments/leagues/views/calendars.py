from functools import partial

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from foundation.addresses import public_address
from tournaments.events.models import Event, Organisation
from tournaments.leagues.calendars import feed
from tournaments.leagues.views import season_at


def of_season(request: HttpRequest, code: str) -> HttpResponse:
    season = season_at(request, code)
    return _feed(request, season.name, Event.objects.filter(legs__season=season))


def of_organisation(request: HttpRequest, code: str) -> HttpResponse:
    organisation = get_object_or_404(Organisation, code=code)
    return _feed(request, organisation.name, organisation.events.all())


def _feed(request: HttpRequest, name: str, events: QuerySet[Event]) -> HttpResponse:
    return HttpResponse(feed(name, events, partial(public_address, request)), "text/calendar; charset=utf-8")
