"""Results are the truth. Standings are computed from them, and never stored."""

import secrets
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from decks.builder.models import Revision
from decks.formats.models import Format
from foundation.accounts.actors import Actor, runs_the_site, user_of
from foundation.accounts.models import User
from foundation.wording import short_code
from tournaments.swiss.results import Result


def new_seed() -> str:
    return secrets.token_hex(32)


class Organisation(models.Model):
    name = models.CharField(max_length=80)
    staff = models.ManyToManyField(User, through="Membership", related_name="organisations")
    is_sample = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner"

    organisation = models.ForeignKey(Organisation, models.CASCADE)
    user = models.ForeignKey(User, models.CASCADE)
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "user"], name="one_role_a_user")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.organisation}"


class EventQuerySet(models.QuerySet["Event"]):
    def visible_to(self, actor: Actor) -> Self:
        return self.select_related("organisation", "format")  # events are public; their deck lists are not


class Event(models.Model):
    class State(models.TextChoices):
        OPEN = "open", "Open for entry"
        RUNNING = "running"
        FINISHED = "finished"

    class BestOf(models.IntegerChoices):
        ONE = 1, "Best of one"
        THREE = 3, "Best of three"

    class Tiebreaks(models.TextChoices):
        OMW = "omw", "Points, then opponents' match wins, then game wins"
        WINS = "wins", "Wins, then opponents' match wins, then their opponents'"
        SOS = "sos", "Points for each game, then strength of schedule"

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="events")
    name = models.CharField(max_length=80)
    format = models.ForeignKey(Format, models.PROTECT)
    date = models.DateField(default=timezone.localdate)
    best_of = models.PositiveSmallIntegerField(choices=BestOf, default=BestOf.ONE)
    tiebreaks = models.CharField(max_length=10, choices=Tiebreaks, default=Tiebreaks.OMW)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    lists_published = models.BooleanField(default=False)
    seed = models.CharField(max_length=64, default=new_seed, editable=False)

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["-date", "-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.code])

    @property
    def is_sample(self) -> bool:
        return self.organisation.is_sample

    @property
    def games_to_win(self) -> int:
        return self.best_of // 2 + 1

    def is_run_by(self, actor: Actor) -> bool:
        user = user_of(actor)
        return runs_the_site(actor) or (user is not None and self.organisation.staff.contains(user))


class Entry(models.Model):
    """A player in an event. One whom the staff added by name has no account."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=60)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="entries")
    revision = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="+")
    verdict = models.JSONField(null=True, help_text="On the deck, as it was judged when registered.")
    dropped = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["event", "user"], name="one_entry_a_user"),
            models.UniqueConstraint(fields=["event", "name"], name="one_entry_a_name"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.event.code, self.pk])

    @property
    def is_open_to_a_deck(self) -> bool:
        """To its player, that is: until round one, and afterwards only for a first deck."""
        return self.event.state == Event.State.OPEN or self.revision_id is None

    def belongs_to(self, actor: Actor) -> bool:
        return self.user_id is not None and self.user_id == getattr(user_of(actor), "pk", None)

    def shows_its_list_to(self, actor: Actor) -> bool:
        return self.event.lists_published or self.belongs_to(actor) or self.event.is_run_by(actor)


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return f"{self.event.get_absolute_url()}?round={self.number}"


class MatchQuerySet(models.QuerySet["Match"]):
    def visible_to(self, actor: Actor) -> Self:
        return self.select_related("round__event__format", "a", "b")

    def undecided(self) -> Self:
        return self.filter(source="")


class Match(models.Model):
    class Source(models.TextChoices):
        BYE = "bye"
        REPORTED = "reported"
        SIMULATED = "simulated"

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    table = models.PositiveIntegerField()
    a = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    b = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    is_rematch = models.BooleanField(default=False)
    source = models.CharField(max_length=10, choices=Source, blank=True, help_text="Empty until decided.")
    wins_a = models.PositiveSmallIntegerField(default=0)
    wins_b = models.PositiveSmallIntegerField(default=0)
    draws = models.PositiveSmallIntegerField(default=0)

    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = ["round__number", "table"]
        constraints = [models.UniqueConstraint(fields=["round", "table"], name="one_match_a_table")]

    def __str__(self) -> str:
        return f"{self.a} against {self.b}" if self.b else f"{self.a} has the bye"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def event(self) -> Event:
        return self.round.event

    @property
    def entries(self) -> list[Entry]:
        return [self.a, self.b] if self.b else [self.a]

    @property
    def winner(self) -> Entry | None:
        return None if self.wins_a == self.wins_b else self.a if self.wins_a > self.wins_b else self.b

    @property
    def score(self) -> str:
        return f"{self.wins_a}–{self.wins_b}" + (f"–{self.draws}" if self.draws else "")

    def result(self) -> Result:
        return Result(self.a_id, self.b_id, self.wins_a, self.wins_b, self.draws)

    def shows_both_lists_to(self, actor: Actor) -> bool:
        """Game records and seeds give both decks away, so they follow this too."""
        return all(entry.shows_its_list_to(actor) for entry in self.entries)

    def is_played_by(self, actor: Actor) -> bool:
        return any(entry.belongs_to(actor) for entry in self.entries)
