"""A saved deck is a series of revisions that never change."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from decks.builder.contents import Contents, Line, merged
from decks.builder.matching import Matcher
from decks.cards.models import Printing
from decks.formats.models import Format
from foundation.accounts.actors import SYSTEM, Actor, user_of
from foundation.accounts.models import User
from foundation.wording import short_code


class DeckQuerySet(models.QuerySet["Deck"]):
    def visible_to(self, actor: Actor) -> Self:
        if actor is SYSTEM:
            return self
        return self.filter(~Q(visibility=Deck.Visibility.PRIVATE) | Q(owner=user_of(actor)))

    def listed_for(self, actor: Actor) -> Self:
        """Without other people's unlisted decks, which only their links lead to."""
        return self.filter(Q(visibility=Deck.Visibility.PUBLIC) | Q(owner=user_of(actor)))


class Deck(models.Model):
    class Visibility(models.TextChoices):
        PRIVATE = "private"
        UNLISTED = "unlisted", "Anyone with the link"
        PUBLIC = "public"

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="decks")
    name = models.CharField(max_length=80)
    format = models.ForeignKey(Format, models.PROTECT)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    updated_at = models.DateTimeField(auto_now=True)

    objects = DeckQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("deck", args=[self.code])

    @property
    def is_sample(self) -> bool:
        return self.owner.is_sample

    def latest(self) -> "Revision":
        return self.revisions.latest("number")

    def contents(self) -> Contents:
        return self.latest().contents(self.format)


class Revision(models.Model):
    """It outlives its deck for as long as an event holds it."""

    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, related_name="revisions")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=80)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deck", "number"], name="one_revision_a_number")]

    def __str__(self) -> str:
        return self.name

    def contents(self, format_: Format) -> Contents:
        """Lines that fitted no card are tried again, as their set may have been imported since."""
        slots = list(self.slots.select_related("printing__card"))
        matcher = Matcher(format_, [slot.written for slot in slots if slot.printing is None])
        lines = []
        for slot in slots:
            if printing := slot.printing or matcher.match(slot.written).printing:
                lines.append(Line(slot.count, slot.zone, printing))
            else:
                lines.append(
                    Line(slot.count, slot.zone, None, slot.written, matcher.why_unknown(slot.written))
                )
        return Contents(format_, merged(lines))


class Slot(models.Model):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="slots")
    zone = models.CharField(max_length=20)
    count = models.PositiveIntegerField()
    printing = models.ForeignKey(Printing, models.PROTECT, null=True, related_name="+")
    written = models.TextField(blank=True, help_text="The line, where it fitted no printing.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.count} {self.printing or self.written}"
