"""What leagues add to the pages of events and organisations."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from foundation.accounts.actors import links_of
from foundation.compiled import compiled
from tournaments.events.models import Event, Match, Organisation, Player, Role
from tournaments.leagues.fixtures import lacks_fixtures
from tournaments.leagues.models import Claim, Leg, Season

_legs_of = compiled(lambda event: event.legs.select_related("season"))
_guests_at = compiled(
    lambda event, links: Player.objects.filter(user=None, seats__entry__event=event, seats__link__in=links)
)


def seasons_of_event(request: HttpRequest, event: Event) -> str:
    legs = _legs_of(event)
    offered = []
    if not legs and event.is_run_by(request.user):
        could_join = event.organisation.seasons.filter(kind=Season.Kind.EVENTS, is_closed=False)
        offered = [season for season in could_join if season.teams == event.teams]
    if not (legs or offered):
        return ""
    return render_to_string(
        "leagues/event_panel.html", {"event": event, "legs": legs, "offered": offered}, request
    )


def claim_at_event(request: HttpRequest, event: Event) -> str:
    """For a browser that holds a guest's link. Staff open those too, to show them, and are not asked."""
    guests = _guests_at(event, tuple(links_of(request.user)))
    if not guests or event.is_judged_by(request.user):
        return ""
    return render_to_string("leagues/claim_panel.html", {"guests": guests}, request)


def fixture_of_match(request: HttpRequest, match: Match) -> str:
    leg = match.event.legs.filter(part=Leg.Part.FIXTURES).select_related("season").first()
    if leg is None or match.round.due is None:
        return ""
    return render_to_string("leagues/match_panel.html", {"match": match, "season": leg.season}, request)


def where_fixtures_are_paired(event: Event) -> str:
    """Once they all are, whatever follows them is paired on the event's own page."""
    leg = event.legs.filter(part=Leg.Part.FIXTURES).select_related("season").first()
    return reverse("season-fixtures", args=[leg.season.code]) if leg and lacks_fixtures(event) else ""


def leagues_of_organisation(request: HttpRequest, organisation: Organisation) -> str:
    is_organiser = organisation.grants(request.user, Role.ORGANISER)
    waiting = Claim.objects.filter(player__organisation=organisation).select_related("player", "user")
    context = {
        "organisation": organisation,
        "seasons": organisation.seasons.select_related("format")[:20],
        "is_organiser": is_organiser,
        "claims": waiting if is_organiser else [],
    }
    return render_to_string("leagues/organisation_panel.html", context, request)
