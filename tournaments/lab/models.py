from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from foundation.accounts.actors import SYSTEM, Actor, links_of, user_of
from foundation.accounts.models import User
from foundation.jobs.models import Job
from foundation.wording import short_code
from tournaments.events.models.entries import new_link
from tournaments.lab.plans import Matchup
from tournaments.lab.tallies import Tally
from tournaments.play.models import PlayedGame


class StudyQuerySet(models.QuerySet["Study"]):
    def visible_to(self, actor: Actor) -> Self:
        """Only whoever asked: a study tells of lists that others may not see."""
        user, by_link = user_of(actor), Q(link__in=links_of(actor))
        theirs = self if actor is SYSTEM else self.filter(by_link | Q(user=user) if user else by_link)
        return theirs.select_related("job").defer("plan")


class Study(models.Model):
    """A deck, or two of its revisions, against a field. One job plays all of it."""

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    link = models.CharField(
        max_length=32, default=new_link, db_index=True, help_text="For a guest's browser."
    )
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    subject = models.CharField(max_length=100, help_text="The deck's code, or a starter deck's slug.")
    terms = models.JSONField(help_text="As they were asked for.")
    rules = models.CharField(max_length=40)
    bot = models.CharField(max_length=20)
    seed = models.CharField(max_length=64)
    names = models.JSONField(help_text="Of the plan's sides.")
    changes = models.JSONField(null=True, help_text="If it tries a change: each card's count and name.")
    caveats = models.JSONField()
    plan = models.TextField()
    games = models.PositiveIntegerField(help_text="In all, once it is complete.")
    played = models.PositiveIntegerField(default=0)
    counts = models.JSONField(default=dict, help_text="A tally for each matchup.")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = StudyQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.job.title

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.code])

    @property
    def revisions(self) -> int:
        return 1 if self.changes is None else 2

    @property
    def is_complete(self) -> bool:
        return self.played == self.games

    @property
    def crashed(self) -> int:
        return sum(Tally(counts).crashed for counts in self.counts.values())

    def tally_of(self, matchup: Matchup) -> Tally:
        return Tally(self.counts.get(_key(matchup)))

    def add(self, matchup: Matchup, tally: Tally) -> None:
        self.counts[_key(matchup)] = dict((self.tally_of(matchup) + tally).counts)
        self.played += tally.games + tally.crashed


def _key(matchup: Matchup) -> str:
    return "{}-{}".format(*matchup)


class Sample(models.Model):
    """The earliest game of its sort, so that the samples too are the same however the study was split."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="samples")
    sort = models.CharField(max_length=60)
    shuffle = models.PositiveIntegerField()
    side = models.PositiveSmallIntegerField()
    opponent = models.PositiveSmallIntegerField()
    result = models.CharField(max_length=10)
    start = models.CharField(max_length=10)
    defeat = models.CharField(max_length=40, blank=True)
    game = models.OneToOneField(PlayedGame, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["shuffle", "side"]
        constraints = [models.UniqueConstraint(fields=["study", "sort"], name="one_sample_a_sort")]

    def __str__(self) -> str:
        return str(self.game)
