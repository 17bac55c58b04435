from datetime import date
from functools import cached_property
from typing import Self

import msgspec
from django.db import models
from django.urls import reverse

from decks.formats.rules import Restriction, Rules
from decks.games.base import Game
from decks.games.registry import GAMES
from foundation.accounts.actors import Actor
from foundation.errors import Refused


class FormatQuerySet(models.QuerySet["Format"]):
    def visible_to(self, actor: Actor) -> Self:
        return self  # formats are public

    def named(self, slug: str) -> "Format":
        if found := next((each for each in self if each.slug == slug), None):
            return found
        raise Refused(f"There is no format “{slug}”. The formats are: {', '.join(f.slug for f in self)}.")


class Format(models.Model):
    slug = models.SlugField(unique=True)
    game = models.CharField(max_length=20)
    name = models.CharField(max_length=80)
    about = models.TextField(blank=True)
    rule_set = models.CharField(max_length=40, blank=True, help_text="What the engine plays, if anything.")
    definition = models.JSONField()

    objects = FormatQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("format", args=[self.slug])

    @property
    def of_game(self) -> Game:
        return GAMES[self.game]

    @cached_property
    def rules(self) -> Rules:
        return msgspec.convert(self.definition, Rules)

    def restrictions_on(self, day: date) -> tuple[Restriction, ...]:
        in_force = [each for each in self.lists.all() if each.starts <= day]
        return in_force[-1].restrictions if in_force else ()


class RestrictionList(models.Model):
    """In force from its start until the next list's, which replaces it whole."""

    format = models.ForeignKey(Format, models.CASCADE, related_name="lists")
    starts = models.DateField(default=date.min)
    entries = models.JSONField()

    class Meta:
        ordering = ["starts"]
        constraints = [models.UniqueConstraint(fields=["format", "starts"], name="one_list_a_day")]

    def __str__(self) -> str:
        return "From the start" if self.starts == date.min else f"From {self.starts}"

    @property
    def restrictions(self) -> tuple[Restriction, ...]:
        return msgspec.convert(self.entries, tuple[Restriction, ...])
