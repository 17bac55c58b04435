from typing import Any, Self

from django.db import models
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone

from engine.core import records
from engine.rulesets import RULE_SETS
from foundation.jobs.models import Job
from tournaments.events.models import Board, Event, Match, Round, Seat, Source


class Order(models.Model):
    """What the staff, or the event's policy, asked the bots to play. One job does all of it."""

    class Scope(models.TextChoices):
        MATCH = "match"
        OVERDUE = "overdue"
        ROUND = "round"
        EVENT = "event"

    event = models.ForeignKey(Event, models.CASCADE, related_name="simulation_orders")
    scope = models.CharField(max_length=10, choices=Scope)
    round = models.ForeignKey(
        Round, models.SET_NULL, null=True, related_name="+", help_text="How far a whole event has come."
    )
    job = models.OneToOneField(Job, models.PROTECT, related_name="simulation_order")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.job.title

    def get_absolute_url(self) -> str:
        return reverse("event-simulations", args=[self.event.code])


class SimulationQuerySet(models.QuerySet["Simulation"]):
    def waiting(self) -> Self:
        return self.filter(state=Simulation.State.WAITING, job__state__in=Job.UNFINISHED)

    def left_in(self, event: Event) -> Self:
        """Those whose matches still need a result from somebody."""
        left = self.filter(match__round__event=event, match__source="").exclude(note="")
        return left.select_related("match__round", "match__a", "match__b")


class Simulation(models.Model):
    """The latest request to have a match played."""

    class State(models.TextChoices):
        WAITING = "waiting"
        PLAYED = "played"
        RESTORED = "restored"  # from an earlier roll
        LEFT = "left"  # for a reason that may pass
        FAILED = "failed"

    match = models.OneToOneField(Match, models.CASCADE, related_name="simulation")
    job = models.ForeignKey(Job, models.PROTECT, related_name="simulations")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    overrules_players = models.BooleanField(default=False, help_text="Over a game in play, or a report.")
    note = models.TextField(blank=True, help_text="Why it was not played. It can name a list's cards.")
    tried_at = models.DateTimeField(default=timezone.now)

    objects = SimulationQuerySet.as_manager()

    class Meta:
        ordering = ["match__round__number", "match__table"]

    def __str__(self) -> str:
        return f"Simulation of {self.match}"

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING and self.job.is_unfinished

    def end(self, state: State, note: str = "") -> None:
        self.state, self.note, self.tried_at = state, note, timezone.now()
        self.save(update_fields=["state", "note", "tried_at"])


class RollQuerySet(models.QuerySet["Roll"]):
    def set_aside(self) -> Self:
        """Those whose result was cleared, replaced or undone."""
        simulated = Board.objects.filter(source=Source.SIMULATED)
        stands = Exists(simulated.filter(match=OuterRef("match"), number=OuterRef("board")))
        return self.exclude(stands).exclude(board=0, match__source=Source.SIMULATED).defer("documents")


class Roll(models.Model):
    """The games of a meeting. They outlive its match, so whoever asks again gets the same ones."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="rolls")
    meeting = models.CharField(max_length=80)
    pairing = models.CharField(max_length=80, db_index=True, help_text="The same, by the event's entries.")
    best_of = models.PositiveSmallIntegerField()
    board = models.PositiveSmallIntegerField(help_text="Its number, or 0 for the whole match.")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="rolls")
    players = models.JSONField(help_text="Their ids, by the engine's seats.")
    seats = models.JSONField(help_text="The ids of their places in the event, which outlast a merge.")
    revisions = models.JSONField(help_text="The ids of their decks' revisions, likewise.")
    documents = models.JSONField(help_text="The records, exactly as the engine wrote them.")
    caveats = models.JSONField(help_text="Where an ability overlooked cards. They name a list's cards.")
    summary = models.TextField()

    objects = RollQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["event", "meeting", "board"], name="one_roll")]

    def __str__(self) -> str:
        return self.summary

    def was_played_by(self, seats: list[Seat]) -> bool:
        earlier = zip(seats, self.players, self.seats, strict=False)
        is_the_same = (seat.player_id == player or seat.pk == place for seat, player, place in earlier)
        return len(seats) == len(self.seats) and all(is_the_same)

    def games(self) -> list[records.Record[Any]]:
        return [records.decode(document, RULE_SETS) for document in self.documents]
