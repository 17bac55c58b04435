from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from decks.games.registry import GAMES
from decks.games.scoring import Scoring
from foundation.accounts.actors import Actor, links_of, user_of
from foundation.accounts.models import User
from foundation.wording import short_code
from tournaments.events.models import Board, Match
from tournaments.events.models.entries import new_link


class PadQuerySet(models.QuerySet["Pad"]):
    def visible_to(self, actor: Actor) -> Self:
        """Anybody beside the table sees the counts, so a pad is as public as its match, or its address."""
        shown = Q(match=None) | Q(match__round__is_preview=False)
        return self.filter(shown).select_related("match__round__event__organisation", "match__a", "match__b")

    def of(self, actor: Actor) -> Self:
        """Those that the actor started without a match."""
        user, by_link = user_of(actor), Q(link__in=links_of(actor))
        return self.filter(by_link | Q(user=user) if user else by_link, match=None).order_by("-used_at")


class Pad(models.Model):
    """Its taps are the truth: the counts, the score and the clock follow from them."""

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    game = models.CharField(max_length=20)
    names = models.JSONField(help_text="By seat. The first half are side 0, which in a match is `a`.")
    minutes = models.PositiveSmallIntegerField(help_text="On its own clock. A round's clock comes first.")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="pads")
    board = models.PositiveSmallIntegerField(default=0, help_text="Its number, or 0 for the whole match.")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    link = models.CharField(max_length=32, default=new_link, db_index=True, editable=False)
    length = models.PositiveSmallIntegerField(default=0, help_text="How many taps it holds.")
    used_at = models.DateTimeField(default=timezone.now)

    objects = PadQuerySet.as_manager()

    class Meta:
        ordering = ["board"]
        constraints = [models.UniqueConstraint(fields=["match", "board"], name="one_pad_a_table")]

    def __str__(self) -> str:
        return " against ".join(self.sides)

    def get_absolute_url(self) -> str:
        return reverse("pad", args=[self.code])

    @property
    def scoring(self) -> Scoring:
        return GAMES[self.game].scoring

    @property
    def sides(self) -> tuple[str, str]:
        half = len(self.names) // 2
        return " and ".join(self.names[:half]), " and ".join(self.names[half:])

    @cached_property
    def part(self) -> Board | None:
        """The seat's game, where teams play seat against seat."""
        return self.match.boards.get(number=self.board) if self.match and self.board else None

    @property
    def has_result(self) -> bool:
        return self.match is not None and bool((self.part or self.match).source)

    def was_started_by(self, actor: Actor) -> bool:
        return self.match is None and Pad.objects.of(actor).filter(pk=self.pk).exists()

    def is_kept_by(self, actor: Actor) -> bool:
        return self.match is None or may_keep_score(self.match, actor)


def may_keep_score(match: Match, actor: Actor) -> bool:
    """Those who may report its result."""
    return match.side_of(actor) is not None or match.event.is_judged_by(actor)


class Tap(models.Model):
    """A line of the log. It says what its phone showed, and counts only if the pad still showed that."""

    class Kind(models.TextChoices):
        COUNT = "count", "Change a player's count"
        WIN = "win", "End the game with a winner"
        DRAW = "draw", "End the game in a draw"
        RESTART = "restart", "Begin the game again"
        UNDO = "undo", "Take back the last tap that stands"
        START_CLOCK = "start-clock"
        PAUSE_CLOCK = "pause-clock"
        RESET_CLOCK = "reset-clock"

    pad = models.ForeignKey(Pad, models.CASCADE, related_name="taps")
    key = models.SlugField(max_length=40, db_index=False, help_text="Yours to choose. A key counts once.")
    kind = models.CharField(max_length=12, choices=Kind)
    game = models.PositiveSmallIntegerField(help_text="The number of the game in play, from 1.")
    seat = models.PositiveSmallIntegerField(null=True, help_text="Whose count it changes, from 0.")
    was = models.PositiveSmallIntegerField(null=True, help_text="The count before.")
    now = models.PositiveSmallIntegerField(null=True, help_text="The count after.")
    side = models.PositiveSmallIntegerField(null=True, help_text="The winner, 0 or 1.")
    undoes = models.SlugField(max_length=40, blank=True, db_index=False, help_text="That tap's key.")
    objection = models.CharField(max_length=80, blank=True, help_text="Why it does not count, if so.")
    by = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(help_text="When it was made, by its phone's account.")
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["pad", "key"], name="one_tap_a_key")]

    def __str__(self) -> str:
        return self.get_kind_display()
