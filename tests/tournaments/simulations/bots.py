"""Events that bots can play, in few words."""

from datetime import timedelta
from itertools import cycle

from django.utils import timezone

from foundation.accounts.actors import SYSTEM
from foundation.jobs import runner
from foundation.jobs.models import Job
from tests.data import make_deck
from tournaments.events import deck_lists
from tournaments.events.models import Match, Seat
from tournaments.simulations.policy import apply_policies


def starters(format_, by):
    return [
        make_deck(name=each.name, format=format_, text=each.text, by=by)
        for each in format_.of_game.starter_decks
    ]


def with_decks(event, by):
    """The players take the starter decks in turn."""
    for seat, deck in zip(Seat.objects.filter(entry__event=event), cycle(starters(event.format, by))):
        deck_lists.register_deck(seat=seat, deck=deck, by=SYSTEM)
    return event


def work():
    while job := Job.objects.waiting_on("bulk").first():
        runner.run(job.pk)


def tick(now=None, **later):
    """The scheduler looks, and a worker does what it orders."""
    apply_policies((now or timezone.now()) + timedelta(**later))
    work()


def sources(event):
    return [match.source for match in Match.objects.filter(round__event=event).exclude(b=None)]
