from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from decks.rulings.models import Ruling
from foundation.accounts.actors import Actor
from foundation.accounts.models import User
from foundation.wording import short_code
from tournaments.events.hooks import CONTESTED, ROUND_HOLDS, Hold
from tournaments.events.models import Board, Entry, Event, Match, Organisation, Seat
from tournaments.play.models import PlayedGame


class CaseQuerySet(models.QuerySet["Case"]):
    def visible_to(self, actor: Actor) -> Self:
        """To the players at its table, and the event's staff."""
        theirs = Case.objects.filter(parties__seats__in=Seat.objects.held_by(actor).filter(has_left=False))
        staffed = Q(event__organisation__in=Organisation.objects.staffed_by(actor))
        shown = self.filter(staffed | Q(pk__in=theirs.values("pk")))
        return shown.select_related("event__organisation", "event__format", "match__round__event")

    def open(self) -> Self:
        return self.filter(state=Case.State.OPEN, match__isnull=False)


class Case(models.Model):
    """It outlives its match: when a pairing is undone, a case that was open on it has lapsed."""

    class State(models.TextChoices):
        OPEN = "open"
        DECIDED = "decided"
        WITHDRAWN = "withdrawn"

    class Topic(models.TextChoices):
        PLAY = "play", "A play, or what a card does"
        RESULT = "result", "The result"
        UNFINISHED = "unfinished", "A game that could not be finished"
        OTHER = "other", "Something else"

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    event = models.ForeignKey(Event, models.CASCADE, related_name="cases")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="cases")
    board = models.PositiveSmallIntegerField(default=0, help_text="Its number, or 0 for the whole match.")
    parties = models.ManyToManyField(Entry, related_name="+")
    title = models.CharField(max_length=500)
    topic = models.CharField(max_length=10, choices=Topic)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    opened_for = models.ForeignKey(
        Entry, models.SET_NULL, null=True, related_name="+", help_text="None if a judge opened it."
    )
    opened_at = models.DateTimeField(auto_now_add=True)

    objects = CaseQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "board"], condition=Q(state="open"), name="one_open_case_a_game"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("case", args=[self.code])

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN and self.match_id is not None

    @property
    def stage(self) -> str:
        return "lapsed" if self.state == self.State.OPEN and not self.is_open else self.state

    @property
    def seat_game(self) -> Board | None:
        """Where it is about one seat's game in a match of teams."""
        return self.match.boards.filter(number=self.board).first() if self.match and self.board else None

    @property
    def has_its_result(self) -> bool:
        scored = self.seat_game or self.match
        return scored is not None and bool(scored.source)

    def side_of(self, actor: Actor) -> Entry | None:
        return next((entry for entry in self.parties.all() if entry.belongs_to(actor)), None)


class Statement(models.Model):
    """It is never changed: a second thought is another statement."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="statements")
    author = models.CharField(max_length=200)
    side = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    is_by_a_judge = models.BooleanField(default=False)
    text = models.TextField(blank=True)
    is_private = models.BooleanField(default=False, help_text="Only its author and the judges see it.")
    fingerprint = models.CharField(max_length=16, help_text="Of all that was sent, to know a double click.")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Statement of {self.author}"


class Evidence(models.Model):
    class Kind(models.TextChoices):
        PHOTO = "photo"
        TEXT = "text"
        RECORD = "record"

    statement = models.ForeignKey(Statement, models.CASCADE, related_name="evidence")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=100)
    size = models.PositiveIntegerField(help_text="In bytes, as stored.")
    is_removed = models.BooleanField(default=False)
    game = models.ForeignKey(PlayedGame, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("case-evidence", args=[self.statement.case.code, self.pk])


class EvidenceFile(models.Model):
    """Apart from its description, so that no list reads it."""

    evidence = models.OneToOneField(Evidence, models.CASCADE, primary_key=True, related_name="file")
    content = models.BinaryField()

    def __str__(self) -> str:
        return str(self.evidence)


class Decision(models.Model):
    """A case that was opened again has several."""

    class Kind(models.TextChoices):
        STANDS = "stands"
        CORRECTED = "corrected"
        REWOUND = "rewound"

    case = models.ForeignKey(Case, models.CASCADE, related_name="decisions")
    kind = models.CharField(max_length=10, choices=Kind)
    judge = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    is_by_the_engine = models.BooleanField(default=False)
    summary = models.TextField(help_text="What it did, with the result before and after.")
    reason = models.TextField()
    ruling = models.ForeignKey("rulings.Ruling", models.SET_NULL, null=True, related_name="+")
    question = models.ForeignKey(
        "rulings.Question", models.SET_NULL, null=True, related_name="+", help_text="That proposes a ruling."
    )
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.summary

    @property
    def decider(self) -> str:
        return "the engine" if self.is_by_the_engine else str(self.judge or "a judge")

    @property
    def published_as(self) -> Ruling | None:
        """From here, or by the rules judge who answered its proposal."""
        return self.ruling or (self.question.ruling if self.question else None)


def _holds_on(event: Event) -> list[Hold]:
    cases = Case.objects.open().filter(event=event)
    return [
        Hold(each.match_id, each.code, each.title, each.get_absolute_url()) for each in cases if each.match_id
    ]


def _is_contested(match: Match) -> bool:
    return match.cases.exclude(state=Case.State.WITHDRAWN).exists()


# Here, since every process loads the models.
ROUND_HOLDS.append(_holds_on)
CONTESTED.append(_is_contested)
