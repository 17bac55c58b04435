from functools import cached_property
from typing import Any, Self

from django.db import models
from django.urls import reverse

from engine.core import records
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor
from foundation.wording import short_code
from tournaments.events.models import Entry, Match


class GameQuerySet(models.QuerySet["PlayedGame"]):
    def visible_to(self, actor: Actor) -> Self:
        """What a spectator saw is as public as the match. The whole record is not."""
        return self.filter(match__in=Match.objects.visible_to(actor)).select_related("match__round__event")


class PlayedGame(models.Model):
    """A game of a match. Seat 0 is the match's player `a`."""

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    number = models.PositiveSmallIntegerField()
    winner = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    turns = models.PositiveIntegerField()
    document = models.TextField(help_text="The record, exactly as the engine wrote it.")

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_game_a_number")]

    def __str__(self) -> str:
        return f"{self.match}, game {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.code])

    @cached_property
    def record(self) -> records.Record[Any]:
        return records.decode(self.document, RULE_SETS)
