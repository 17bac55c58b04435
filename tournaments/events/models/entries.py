"""An entry is what gets paired: a player or a team. It has a seat for each of its players."""

import secrets
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from decks.builder.models import Revision
from foundation.accounts.actors import Actor, links_of, user_of
from foundation.accounts.models import User
from tournaments.events.models.events import Event
from tournaments.events.models.organisations import Player, Team
from tournaments.events.names import MAX_NAME_LENGTH


def new_link() -> str:
    return secrets.token_urlsafe(16)


class EntryQuerySet(models.QuerySet["Entry"]):
    def playing(self) -> Self:
        return self.filter(status=Entry.Status.ENTERED)

    def ranked(self) -> Self:
        return self.exclude(status__in=[Entry.Status.WAITING, Entry.Status.NO_SHOW])

    def with_seats(self) -> Self:
        return self.prefetch_related(models.Prefetch("seats", Seat.objects.select_related("player")))


class Entry(models.Model):
    class Status(models.TextChoices):
        ENTERED = "entered"
        WAITING = "waiting", "Waiting list"
        NO_SHOW = "no-show", "No-show"
        DROPPED = "dropped"
        DISQUALIFIED = "disqualified"

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    team = models.ForeignKey(Team, models.RESTRICT, null=True, related_name="entries")
    club = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Club mates are kept apart.")
    status = models.CharField(max_length=12, choices=Status, default=Status.ENTERED)
    status_when_open = models.CharField(
        max_length=12, choices=Status, blank=True, help_text="If round one changed it, for an undo."
    )
    checked_in = models.BooleanField(default=False)
    paid = models.BooleanField(default=False)
    earned_byes = models.PositiveSmallIntegerField(default=0, help_text="For the first Swiss rounds.")
    fixed_table = models.PositiveSmallIntegerField(null=True, blank=True)
    seeding = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        help_text="From 1. It orders an exact tie, and so seeds an event that opens with its bracket.",
    )
    rotation = models.PositiveSmallIntegerField(null=True, help_text="The place in a round robin, from 0.")
    cut_seed = models.PositiveSmallIntegerField(null=True, help_text="From 1.")
    invitation = models.CharField(max_length=32, default=new_link, db_index=True, editable=False)
    pulse = models.PositiveIntegerField(default=0, editable=False, help_text="Grows with news for it alone.")

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["event", "name"], name="one_entry_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.event.code, self.pk])

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.ENTERED

    @property
    def members(self) -> "list[Seat]":
        """In the order of their seats, with substitutes last."""
        return sorted((s for s in self.seats.all() if not s.has_left), key=lambda s: (s.number or 99, s.pk))

    @property
    def lineup(self) -> "dict[int, Seat]":
        return {seat.number: seat for seat in self.members if seat.number}

    @property
    def has_room(self) -> bool:
        return len(self.members) < self.event.team_size + self.event.substitutes

    @property
    def lacks(self) -> list[str]:
        """What keeps the entry from starting the event."""
        event, members = self.event, self.members
        wants = {
            "not checked in": event.needs_check_in and not self.checked_in,
            "team incomplete": len(self.lineup) < event.team_size,
            "no deck": event.needs_decks and not all(seat.has_deck for seat in members),
            "deck not accepted": event.needs_decks
            and any(s.has_deck and not s.deck_accepted for s in members),
        }
        return [want for want, holds in wants.items() if holds]

    def belongs_to(self, actor: Actor) -> bool:
        return any(seat.belongs_to(actor) for seat in self.members)

    def shows_its_list_to(self, actor: Actor) -> bool:
        seats = self.seats.all()
        is_own = bool(seats) and all(seat.belongs_to(actor) for seat in seats)
        return self.event.lists_published or is_own or self.event.is_judged_by(actor)


class SeatQuerySet(models.QuerySet["Seat"]):
    def held_by(self, actor: Actor) -> Self:
        user = user_of(actor)
        by_link = Q(link__in=links_of(actor))
        return self.filter(by_link | Q(player__user=user) if user else by_link)


class Seat(models.Model):
    """One player's place in an event, and their deck. The link lets a browser act for them."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")
    number = models.PositiveSmallIntegerField(null=True, default=1, help_text="None for a substitute.")
    has_left = models.BooleanField(default=False)
    link = models.CharField(max_length=32, unique=True, default=new_link, editable=False)
    revision = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="+")
    verdict = models.JSONField(null=True, help_text="On the deck, under the lists of the event's date.")
    deck_log = models.CharField("Deck Log code", max_length=12, blank=True)
    deck_accepted = models.BooleanField(default=False)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.player.name

    def get_absolute_url(self) -> str:
        return reverse("seat", args=[self.pk])

    @property
    def event(self) -> Event:
        return self.entry.event

    @property
    def has_deck(self) -> bool:
        return self.revision_id is not None or bool(self.deck_log)

    @property
    def is_open_to_a_deck(self) -> bool:
        """To its player, that is: until the deadline, and once the event runs only for a first deck."""
        event = self.event
        is_in_time = event.deck_deadline is None or timezone.now() <= event.deck_deadline
        is_first = event.state == Event.State.RUNNING and not self.has_deck
        return is_in_time and (event.state == Event.State.OPEN or is_first)

    def belongs_to(self, actor: Actor) -> bool:
        user = user_of(actor)
        return self.link in links_of(actor) or (user is not None and self.player.user_id == user.pk)

    def shows_its_list_to(self, actor: Actor) -> bool:
        return self.event.lists_published or self.belongs_to(actor) or self.event.is_judged_by(actor)


class Invitation(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="invitations")
    user = models.ForeignKey(User, models.CASCADE, related_name="invitations")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "user"], name="one_invitation_a_user")]

    def __str__(self) -> str:
        return f"{self.entry} invites {self.user}"
