from django import template

from foundation.accounts.actors import Actor
from tournaments.events.models import Event, Seat

register = template.Library()


@register.inclusion_tag("events/ways_back.html")
def ways_back_to_tables(actor: Actor) -> dict[str, object]:
    """For a player who has left their page, to look up a card or a ruling."""
    seats = Seat.objects.held_by(actor).exclude(entry__event__state=Event.State.FINISHED)
    return {"seats": seats.filter(has_left=False).select_related("entry__event")}
