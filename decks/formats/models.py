from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import Self

import msgspec
from django.db import models
from django.urls import reverse

from decks.cards.models import Card, Clan
from decks.formats.restrictions import Restriction
from decks.formats.rules import MAIN, Rules
from decks.formats.verdicts import Case, Held
from decks.games.base import Game
from decks.games.registry import GAMES
from foundation.accounts.actors import Actor
from foundation.accounts.models import User
from foundation.errors import Refused

# A format of an organiser's follows one that ships, which may follow one more.
WITH_LISTS = ("lists", "follows__lists", "follows__follows__lists")


class FormatQuerySet(models.QuerySet["Format"]):
    def visible_to(self, actor: Actor) -> Self:
        return self  # formats are public

    def with_lists(self) -> Self:
        return self.prefetch_related(*WITH_LISTS)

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
    is_shipped = models.BooleanField(default=False)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="formats")
    follows = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", help_text="Its lists hold here as well."
    )

    objects = FormatQuerySet.as_manager()

    class Meta:
        ordering = ["-is_shipped", "pk"]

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

    @property
    def as_edited(self) -> object:
        return self.name, self.about, self.definition, self.follows_id

    @cached_property
    def all_lists(self) -> "list[list[RestrictionList]]":
        """Its own, and then those of each format that it follows."""
        return [list(self.lists.all()), *(self.follows.all_lists if self.follows else ())]

    @cached_property
    def nations(self) -> dict[str, list[str]]:
        return Clan.nations_in(self.game) if self.rules.unity and self.rules.unity.with_nation else {}

    def lists_on(self, day: date) -> "list[RestrictionList]":
        return [begun[-1] for lists in self.all_lists if (begun := [x for x in lists if x.starts <= day])]

    def restrictions_on(self, day: date) -> list[Restriction]:
        return [restriction for each in self.lists_on(day) for restriction in each.restrictions]

    def case(self, deck: Sequence[Held], on: date) -> Case:
        return Case(deck, self.rules, on, self.restrictions_on(on), self.nations)


def held(card: Card, count: int = 1, zone: str = MAIN) -> Held:
    return Held(card.name, count, zone, card.key, card.numbers, card.sets, card.eras, card.profile)


class RestrictionList(models.Model):
    """In force from its start until the next list's, which replaces it whole."""

    format = models.ForeignKey(Format, models.CASCADE, related_name="lists")
    starts = models.DateField(default=date.min)
    entries = models.JSONField()
    is_shipped = models.BooleanField(default=False)

    class Meta:
        ordering = ["starts"]
        constraints = [models.UniqueConstraint(fields=["format", "starts"], name="one_list_a_day")]

    def __str__(self) -> str:
        return "From the start" if self.starts == date.min else f"From {self.starts}"

    @property
    def as_edited(self) -> object:
        return self.starts, self.entries

    @cached_property
    def restrictions(self) -> tuple[Restriction, ...]:
        return msgspec.convert(self.entries, tuple[Restriction, ...])
