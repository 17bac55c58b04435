import datetime
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from foundation.accounts.actors import Actor
from foundation.compiled import compiled
from tournaments.events.models.entries import Entry, Seat
from tournaments.events.models.events import Event
from tournaments.events.models.organisations import Organisation
from tournaments.swiss.results import Score


class Source(models.TextChoices):
    BYE = "bye"
    REPORTED = "reported"
    REFEREED = "refereed"  # played online
    JUDGED = "judged"  # played, and given its result in a case
    RULED = "ruled"
    SIMULATED = "simulated"
    IMPORTED = "imported"


class Scored(models.Model):
    FIELDS = ("source", "wins_a", "wins_b", "draws", "double_loss")

    source = models.CharField(max_length=10, choices=Source, blank=True, help_text="Empty until decided.")
    wins_a = models.PositiveSmallIntegerField(default=0)
    wins_b = models.PositiveSmallIntegerField(default=0)
    draws = models.PositiveSmallIntegerField(default=0)
    double_loss = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def score(self) -> Score | None:
        return Score(self.wins_a, self.wins_b, self.draws, self.double_loss) if self.source else None

    def set_score(self, score: Score | None, source: str) -> Self:
        self.wins_a, self.wins_b, self.draws, self.double_loss = score or Score(0, 0)
        self.source = source if score else ""
        return self


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=40, blank=True)
    is_cut = models.BooleanField(default=False)
    wave = models.PositiveSmallIntegerField(null=True, help_text="Of the bracket, where there is one.")
    is_preview = models.BooleanField(default=False, help_text="Only the staff see it.")
    clock_started = models.DateTimeField(null=True)
    due = models.DateTimeField(null=True, help_text="Of a round of fixtures, played over days.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return self.title or f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return f"{self.event.get_absolute_url()}?round={self.number}"

    @property
    def best_of(self) -> int:
        return self.event.cut_best_of if self.is_cut else self.event.best_of

    @property
    def games_to_win(self) -> int:
        return self.best_of // 2 + 1

    @property
    def ends(self) -> datetime.datetime | None:
        return self.clock_started and self.clock_started + datetime.timedelta(minutes=self.event.minutes)


class MatchQuerySet(models.QuerySet["Match"]):
    def visible_to(self, actor: Actor) -> Self:
        matches = self.select_related("round__event__format", "round__event__organisation", "a", "b")
        staffed = Organisation.objects.staffed_by(actor)
        return matches.filter(Q(round__is_preview=False) | Q(round__event__organisation__in=staffed))

    def published(self) -> Self:
        return self.filter(round__is_preview=False)

    def undecided(self) -> Self:
        return self.filter(source="")

    def decided(self) -> Self:
        return self.published().exclude(source="")

    def of(self, *entries: Entry) -> Self:
        return self.filter(Q(a__in=entries) | Q(b__in=entries))


class Match(Scored):
    """Without `b` it is a bye or a missed round, and has no table."""

    class Why(models.TextChoices):
        SCORE = "score", "By points"
        BYE = "bye", "Bye: the lowest placed of those with the fewest byes"
        EARNED = "earned", "Earned bye"
        WALKOVER = "walkover", "Bye: the opponent has left"
        MISSED = "missed", "Missed round"
        HAND = "hand", "Paired by hand"
        ROTATION = "rotation", "Round robin"
        BRACKET = "bracket", "By the bracket"
        IMPORTED = "imported", "Paired elsewhere"

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    table = models.PositiveIntegerField(null=True)
    a = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    b = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    why = models.CharField(max_length=10, choices=Why)
    points_a = models.PositiveSmallIntegerField(default=0, help_text="When they were paired.")
    points_b = models.PositiveSmallIntegerField(default=0)
    is_rematch = models.BooleanField(default=False)
    node = models.CharField(max_length=10, blank=True, help_text="Its place in the bracket.")
    extra_minutes = models.PositiveSmallIntegerField(default=0)

    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = ["round__number", models.F("table").asc(nulls_last=True), "pk"]
        constraints = [
            models.UniqueConstraint(fields=["round", "table"], name="one_match_a_table"),
            models.CheckConstraint(condition=~Q(a=models.F("b")), name="nobody_meets_themselves"),
        ]

    def __str__(self) -> str:
        if self.b:
            return f"{self.a} against {self.b}"
        return f"{self.a} has the bye" if self.is_bye else f"{self.a} missed the round"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def event(self) -> Event:
        return self.round.event

    @property
    def entries(self) -> list[Entry]:
        return [self.a, self.b] if self.b else [self.a]

    @property
    def is_bye(self) -> bool:
        return self.b_id is None and self.wins_a > self.wins_b

    @property
    def winner(self) -> Entry | None:
        return None if self.wins_a == self.wins_b else self.a if self.wins_a > self.wins_b else self.b

    @property
    def is_paired_down(self) -> bool:
        return self.why == self.Why.SCORE and self.points_a != self.points_b

    @property
    def reason(self) -> str:
        if self.why != self.Why.SCORE:
            return self.get_why_display()
        if self.is_paired_down:
            return f"{self.a}, on {self.points_a}, was paired down to {self.b}, on {self.points_b}"
        return f"Both were on {self.points_a}" if self.round.number > 1 else "Paired by lot"

    @property
    def ends(self) -> datetime.datetime | None:
        return self.round.ends and self.round.ends + datetime.timedelta(minutes=self.extra_minutes)

    def shows_both_lists_to(self, actor: Actor) -> bool:
        """Game records and seeds give both decks away, so they follow this too."""
        return all(entry.shows_its_list_to(actor) for entry in self.entries)

    def side_of(self, actor: Actor) -> Entry | None:
        held = _entries_held_by(actor, (self.a_id, self.b_id or self.a_id))
        return next((entry for entry in self.entries if (entry.pk,) in held), None)


_entries_held_by = compiled(
    lambda actor, among: (
        Seat.objects.filter(entry__in=among, has_left=False).held_by(actor).values_list("entry")
    )
)


class Board(Scored):
    """Who faces whom in a match of teams. In a Tag Fight it has no score: the four share one game."""

    # As against ruled, for a missing player or a penalty.
    PLAYED = (Source.REPORTED, Source.REFEREED, Source.JUDGED, Source.SIMULATED)

    match = models.ForeignKey(Match, models.CASCADE, related_name="boards")
    number = models.PositiveSmallIntegerField()
    a = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="+")
    b = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_board_a_number")]

    def __str__(self) -> str:
        return f"{self.a or 'Nobody'} against {self.b or 'nobody'}"


class Report(Scored):
    """What one side says the result was, until it is settled."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="reports")
    board = models.PositiveSmallIntegerField(default=0, help_text="Its number, or 0 for the whole match.")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["match", "board", "entry"], name="one_report_a_side")]

    def __str__(self) -> str:
        return f"{self.entry} reports {self.score}"
