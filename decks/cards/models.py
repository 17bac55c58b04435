"""Decks point at printings. A card groups the printings that play alike, and is derived from them."""

from typing import Self

from django.db import models
from django.urls import reverse

from decks.games.base import Game
from decks.games.registry import GAMES
from engine.core.decks import Definition
from engine.core.errors import NotAutomated
from foundation.accounts.actors import Actor


class CardSet(models.Model):
    game = models.CharField(max_length=20)
    code = models.CharField(max_length=40)
    era = models.CharField(max_length=20)
    order = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="one_set_a_code")]

    def __str__(self) -> str:
        return self.code


class CardQuerySet(models.QuerySet["Card"]):
    def visible_to(self, actor: Actor) -> Self:
        return self  # the library is public


class Card(models.Model):
    class Automation(models.TextChoices):
        VANILLA = "vanilla", "Automated: it has no abilities"
        AUTHORED = "authored", "Automated"
        UNSUPPORTED = "unsupported", "Not automated"

    game = models.CharField(max_length=20)
    slug = models.SlugField(max_length=200)
    name = models.CharField(max_length=120)
    key = models.CharField(max_length=200, help_text="The name, with a number if another card had it first.")
    name_key = models.TextField(db_index=True)
    identity = models.TextField()
    facts = models.JSONField()
    printed_text = models.TextField(null=True, help_text="Null until a card file gives it.")  # noqa: DJ001
    automation = models.CharField(max_length=20, choices=Automation)
    abilities = models.JSONField(default=list)
    search_text = models.TextField()

    objects = CardQuerySet.as_manager()

    class Meta:
        ordering = ["name_key", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "slug"], name="one_card_a_slug"),
            models.UniqueConstraint(fields=["game", "key"], name="one_card_a_key"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("card", args=[self.game, self.slug])

    @property
    def of_game(self) -> Game:
        return GAMES[self.game]

    @property
    def is_automated(self) -> bool:
        return self.automation != self.Automation.UNSUPPORTED

    @property
    def wording(self) -> str:
        """What the engine does with the card, in our own words."""
        return self.of_game.wording(self.abilities)

    @property
    def text(self) -> str:
        return self.wording if self.printed_text is None else self.printed_text

    def definition(self) -> Definition:
        if not self.is_automated:
            raise NotAutomated([self.key])
        return self.of_game.definition(self.key, self.name, self.facts, self.abilities)


class Printing(models.Model):
    game = models.CharField(max_length=20)
    number = models.CharField(max_length=40)
    card = models.ForeignKey(Card, models.PROTECT, related_name="printings")
    card_set = models.ForeignKey(CardSet, models.PROTECT, related_name="printings")
    name = models.CharField(max_length=120)
    facts = models.JSONField()
    text = models.TextField(null=True, help_text="Null if unknown, and empty if there is none.")  # noqa: DJ001

    class Meta:
        ordering = ["card_set__order", "number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_printing_a_number")]

    def __str__(self) -> str:
        return f"{self.number} {self.name}"
