from typing import Self

from django.db import models
from django.db.models import Q

from foundation.accounts.actors import Actor
from foundation.accounts.models import User
from tournaments.events.limits import MAX_NOTE_LENGTH
from tournaments.events.models.entries import Seat
from tournaments.events.models.matches import Match
from tournaments.events.models.organisations import Organisation


class Call(models.Model):
    """A table that waits for a judge. An answered call is deleted, and the log keeps it."""

    class Kind(models.TextChoices):
        CALLED = "called", "Called a judge"
        DISAGREEMENT = "disagreement", "Reports disagree"

    match = models.ForeignKey(Match, models.CASCADE, related_name="calls")
    kind = models.CharField(max_length=12, choices=Kind)
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["match", "kind"], name="one_call_a_kind")]

    def __str__(self) -> str:
        return f"Table {self.match.table}: {self.get_kind_display().lower()}"


class PenaltyQuerySet(models.QuerySet["Penalty"]):
    def visible_to(self, actor: Actor) -> Self:
        staffed = Q(seat__entry__event__organisation__in=Organisation.objects.staffed_by(actor))
        shown = self.filter(staffed | Q(seat__in=Seat.objects.held_by(actor)))
        return shown.select_related("seat__player", "seat__entry__event", "judge")


class Penalty(models.Model):
    class Kind(models.TextChoices):
        CAUTION = "caution"
        WARNING = "warning"
        GAME_LOSS = "game-loss", "Game loss"
        MATCH_LOSS = "match-loss", "Match loss"
        DISQUALIFICATION = "disqualification"

    LOSSES = (Kind.GAME_LOSS, Kind.MATCH_LOSS)

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="penalties")
    kind = models.CharField(max_length=20, choices=Kind)
    reason = models.CharField(max_length=MAX_NOTE_LENGTH)
    match = models.ForeignKey(
        Match, models.SET_NULL, null=True, related_name="penalties", help_text="A loss without one waits."
    )
    replaced = models.JSONField(null=True, help_text="The source and score of a result that it overturned.")
    is_withdrawn = models.BooleanField(default=False)
    judge = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    objects = PenaltyQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} for {self.seat}"

    @property
    def is_waiting(self) -> bool:
        return self.kind in self.LOSSES and self.match_id is None and not self.is_withdrawn


class DeckCheck(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="deck_checks")
    faults = models.JSONField(default=list, help_text="How the deck differed from the registered list.")
    judge = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return " ".join(["Failed.", *self.faults]) if self.faults else "Passed"
