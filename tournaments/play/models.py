from functools import cached_property
from typing import Any, Self

from django.db import models
from django.urls import reverse

from engine.core import records
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor
from foundation.wording import short_code
from tournaments.events.models import Entry, Match, Seat
from tournaments.play.contests import contests_of


class GameQuerySet(models.QuerySet["PlayedGame"]):
    def visible_to(self, actor: Actor) -> Self:
        """What a spectator saw is as public as the match. The whole record is not."""
        return self.filter(match__in=Match.objects.visible_to(actor)).select_related("match__round__event")


class PlayedGame(models.Model):
    """A game of a match. Side 0 is the match's entry `a`."""

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    board = models.PositiveSmallIntegerField(default=0, help_text="Its number, or 0 for the whole match.")
    number = models.PositiveSmallIntegerField()
    winner = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    turns = models.PositiveIntegerField()
    document = models.TextField(help_text="The record, exactly as the engine wrote it.")

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["board", "number"]
        constraints = [models.UniqueConstraint(fields=["match", "board", "number"], name="one_game_a_number")]

    def __str__(self) -> str:
        return f"{self.match}, {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.code])

    @property
    def title(self) -> str:
        return f"seat {self.board}, game {self.number}" if self.board else f"game {self.number}"

    @cached_property
    def seats(self) -> list[Seat]:
        """In the order of the record's."""
        return next(each.seats for each in contests_of(self.match) if each.number == self.board)

    def shows_its_record_to(self, actor: Actor) -> bool:
        return all(seat.shows_its_list_to(actor) for seat in self.seats)

    @cached_property
    def record(self) -> records.Record[Any]:
        return records.decode(self.document, RULE_SETS)
