"""Decks point at printings. A card groups the printings that play alike, and is derived from them."""

from functools import cached_property, lru_cache
from typing import Self

from django.db import models
from django.urls import reverse

from decks.games.base import Game, Profile
from decks.games.registry import GAMES
from engine.core.decks import Definition
from engine.core.errors import NotAutomated
from foundation.accounts.actors import Actor, is_editor, user_of
from foundation.accounts.models import User
from foundation.wording import short_code


class Library(models.Model):
    """One game's cards as a whole. Whatever changes them locks this row and gives it a new version."""

    game = models.CharField(max_length=20, primary_key=True)
    version = models.CharField(max_length=12, default=short_code)

    def __str__(self) -> str:
        return self.game


class CardSet(models.Model):
    game = models.CharField(max_length=20)
    code = models.CharField(max_length=60)
    name = models.CharField(max_length=120, blank=True)
    era = models.CharField(max_length=20)
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["order", "code"]
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="one_set_a_code")]

    def __str__(self) -> str:
        return f"{self.code} {self.name}".strip()

    def get_absolute_url(self) -> str:
        return reverse("set", args=[self.game, self.code])

    @property
    def era_name(self) -> str:
        return GAMES[self.game].eras[self.era]


class Clan(models.Model):
    game = models.CharField(max_length=20)
    name = models.CharField(max_length=120)
    nations = models.JSONField(default=list, help_text="Those whose cards its decks may take.")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["game", "name"], name="one_clan_a_name")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def nations_in(cls, game: str) -> dict[str, list[str]]:
        return dict(cls.objects.filter(game=game).values_list("name", "nations"))


@lru_cache(4096)  # a board links some dozens of cards after every move
def _address_of(game: str, slug: str) -> str:
    return reverse("card", args=[game, slug])


class CardQuerySet(models.QuerySet["Card"]):
    def visible_to(self, actor: Actor) -> Self:
        return self  # the library is public


class Card(models.Model):
    class Automation(models.TextChoices):
        VANILLA = "vanilla", "Automated: it has no abilities"
        READ = "read", "Automated: read from its text"
        AUTHORED = "authored", "Automated: written for this card"
        UNSUPPORTED = "unsupported", "Not automated"

    game = models.CharField(max_length=20)
    slug = models.SlugField(max_length=200, db_index=False)
    name_key = models.TextField(db_index=True)
    key = models.CharField(max_length=200, help_text="The name, with a number if another card had it first.")
    name = models.CharField(max_length=120)
    digest = models.CharField(
        max_length=32, help_text="Of all that is derived, to skip what has not changed."
    )
    automation = models.CharField(max_length=20, choices=Automation)
    facts = models.JSONField()
    numbers = models.JSONField(help_text="Of its printings, the earliest first.")
    sets = models.JSONField()
    eras = models.JSONField()
    image = models.TextField(blank=True, help_text="The address of the publisher's picture.")
    printed_text = models.TextField(null=True, help_text="Null until a card file gives it.")  # noqa: DJ001
    abilities = models.JSONField(default=list)
    unread = models.JSONField(default=list, help_text="What keeps it from being automated.")
    is_switched_off = models.BooleanField(default=False)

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
        return _address_of(self.game, self.slug)

    @property
    def of_game(self) -> Game:
        return GAMES[self.game]

    @cached_property
    def profile(self) -> Profile:
        return self.of_game.profile(self.facts)

    @property
    def summary(self) -> str:
        return self.of_game.summary(self.facts)

    @property
    def missing(self) -> list[str]:
        """What no source has said of it."""
        facts = [key for key in self.of_game.essentials if key not in self.facts]
        return facts if self.printed_text is not None or self.is_automated else [*facts, "text"]

    @property
    def is_automated(self) -> bool:
        return self.automation != self.Automation.UNSUPPORTED

    @property
    def has_unread_words(self) -> bool:
        return any(each["words"] for each in self.unread)

    @property
    def wording(self) -> str:
        """What the engine does with the card, in our own words."""
        return self.of_game.wording(self.abilities)

    @property
    def text(self) -> str:
        return self.wording if self.printed_text is None else self.printed_text

    def history(self) -> "models.QuerySet[Correction]":
        return Correction.objects.filter(printings__card=self).distinct().select_related("by")

    def definition(self) -> Definition:
        if not self.is_automated:
            raise NotAutomated([self.key])
        return self.of_game.definition(self.key, self.name, self.facts, self.abilities)


class Printing(models.Model):
    game = models.CharField(max_length=20)
    number = models.CharField(max_length=40)
    card = models.ForeignKey(Card, models.PROTECT, related_name="printings")
    card_set = models.ForeignKey(CardSet, models.PROTECT, related_name="printings")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", help_text="If typed in.")
    statements = models.JSONField(help_text="What each kind of source says of it.")

    class Meta:
        ordering = ["card_set__order", "number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_printing_a_number")]

    def __str__(self) -> str:
        return self.number


class Correction(models.Model):
    """An entry in a card's history. It hangs on the printings, as they may be regrouped."""

    printings = models.ManyToManyField(Printing, related_name="corrections")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    changes = models.JSONField(help_text="A list of [label, before, after], as they were shown.")
    note = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.by} at {self.at}"


class MisreadingQuerySet(models.QuerySet["Misreading"]):
    def visible_to(self, actor: Actor) -> Self:
        reports = self.select_related("printing__card", "by")
        return reports if is_editor(actor) else reports.filter(by=user_of(actor))

    def waiting(self) -> Self:
        return self.filter(closed_at=None)

    def of(self, card: Card) -> Self:
        return self.filter(printing__card=card)


class Misreading(models.Model):
    """A report that the engine has a card wrong. It hangs on a printing, as cards may be regrouped."""

    printing = models.ForeignKey(Printing, models.CASCADE, related_name="+")
    by = models.ForeignKey(User, models.CASCADE, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    text = models.TextField()
    wording = models.TextField(help_text="How the engine played the card then.")
    answer = models.TextField(blank=True)
    closed_at = models.DateTimeField(null=True)

    objects = MisreadingQuerySet.as_manager()

    class Meta:
        ordering = [models.F("closed_at").desc(nulls_first=True), "pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def card(self) -> Card:
        return self.printing.card


class Entry(models.Model):
    """A card's tokens, over which each database keeps its own full-text index.

    On SQLite, altering this table drops the triggers that feed the index, which must then be made anew.
    """

    card = models.OneToOneField(Card, models.CASCADE, primary_key=True)
    tokens = models.TextField()

    def __str__(self) -> str:
        return self.tokens


class Term(models.Model):
    """A value that some card has under a search key, or a word of some card's name."""

    game = models.CharField(max_length=20)
    key = models.CharField(max_length=20)
    value = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key", "value"], name="one_term_a_value")]

    def __str__(self) -> str:
        return f"{self.key}:{self.value}"
