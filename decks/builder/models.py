"""A saved deck is a series of revisions that never change."""

from typing import Self

from django.db import models
from django.db.models import Prefetch, Q
from django.urls import reverse
from django.utils.text import slugify

from decks.builder.contents import Contents
from decks.builder.lines import Line, at_home, merged
from decks.builder.matching import Matcher
from decks.cards.models import Printing
from decks.cards.statements import EDITOR
from decks.formats.models import WITH_LISTS, Format
from decks.games.names import fold, is_same_name
from foundation.accounts.actors import SYSTEM, Actor, Visitor
from foundation.accounts.models import User
from foundation.wording import short_code

MAX_NOTES_LENGTH = 10_000
MAX_SEARCH_WORDS = 12


def _of(actor: Actor) -> Q:
    if isinstance(actor, Visitor):
        return Q(owner=None, visitor_key=actor.key)
    return Q(owner=actor) if isinstance(actor, User) else Q(pk__in=[])


def slots_at(path: str) -> "Prefetch[str]":
    return Prefetch(path, Slot.objects.select_related("printing__card").defer("printing__statements"))


class DeckQuerySet(models.QuerySet["Deck"]):
    def visible_to(self, actor: Actor) -> Self:
        return self if actor is SYSTEM else self.filter(~Q(visibility=Deck.Visibility.PRIVATE) | _of(actor))

    def listed_for(self, actor: Actor) -> Self:
        """Without other people's unlisted decks, which only their links lead to."""
        return self.filter(Q(visibility=Deck.Visibility.PUBLIC) | _of(actor))

    def owned_by(self, actor: Actor) -> Self:
        return self.filter(_of(actor))

    def public(self) -> Self:
        return self.filter(visibility=Deck.Visibility.PUBLIC)

    def matching(self, words: str) -> Self:
        return self.filter(
            *(Q(search_text__contains=word) for word in fold(words).split()[:MAX_SEARCH_WORDS])
        )

    def with_contents(self) -> Self:
        lists = (f"format__{path}" for path in WITH_LISTS)
        return self.select_related("owner", "head").prefetch_related(slots_at("head__slots"), *lists)


class Deck(models.Model):
    class Visibility(models.TextChoices):
        PRIVATE = "private"
        UNLISTED = "unlisted", "Anyone with the link"
        PUBLIC = "public"

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="decks")
    visitor_key = models.CharField(
        max_length=40, blank=True, db_index=True, help_text="Until it has an owner."
    )
    name = models.CharField(max_length=80)
    notes = models.TextField(blank=True)
    format = models.ForeignKey(Format, models.PROTECT)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    head = models.OneToOneField("Revision", models.SET_NULL, null=True, related_name="+")
    search_text = models.TextField(blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    objects = DeckQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("deck", args=[self.code])

    def file_name(self, kind: str) -> str:
        return f"{slugify(self.name) or 'deck'}.{kind}"

    @property
    def is_sample(self) -> bool:
        return self.owner is not None and self.owner.is_sample

    def belongs_to(self, actor: Actor) -> bool:
        if isinstance(actor, Visitor):
            return self.owner_id is None and self.visitor_key == actor.key
        return isinstance(actor, User) and self.owner_id == actor.pk

    def latest(self) -> "Revision":
        assert self.head, "A deck is saved with its first revision."
        return self.head

    def contents(self) -> Contents:
        return self.latest().contents(self.format)


class Revision(models.Model):
    """It outlives its deck for as long as an event holds it."""

    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, related_name="revisions")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=80)
    notes = models.TextField(blank=True)
    format = models.ForeignKey(Format, models.SET_NULL, null=True, related_name="+")
    undo_to = models.PositiveIntegerField(
        null=True, help_text="The number of the revision that undo brings back."
    )
    redo_to = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deck", "number"], name="one_revision_a_number")]

    def __str__(self) -> str:
        return self.name

    def contents(self, format_: Format) -> Contents:
        """Lines that fitted no card are tried again, as their set may have been imported since."""
        models.prefetch_related_objects([self], slots_at("slots"))
        slots = self.slots.all()
        matcher = Matcher(format_, [slot.written for slot in slots if not slot.is_settled])
        return Contents(format_, merged(at_home(slot.line(matcher), format_.rules) for slot in slots))


class Slot(models.Model):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="slots")
    zone = models.CharField(max_length=20)
    count = models.PositiveIntegerField()
    printing = models.ForeignKey(Printing, models.PROTECT, null=True, related_name="+")
    written = models.TextField(help_text="The card's name at the time, or the line where it fitted no card.")
    is_provisional = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.count} {self.written}"

    @property
    def is_settled(self) -> bool:
        """Where a better file has since given the number to another card, the name says which was meant."""
        return self.printing is not None and (
            is_same_name(self.written, self.printing.card.name)
            or "name" in self.printing.statements.get(EDITOR, ())
        )

    def as_saved(self) -> Line:
        if self.printing:
            return Line(self.count, self.zone, self.printing)
        unknown = "" if self.is_provisional else "It fitted no card when it was saved."
        return Line(self.count, self.zone, None, self.written, unknown)

    def line(self, matcher: Matcher) -> Line:
        printing = self.printing if self.is_settled else matcher.match(self.written).printing
        if printing:
            return Line(self.count, self.zone, printing)
        if self.is_provisional or self.printing:
            return Line(self.count, self.zone, None, self.written)
        return Line(self.count, self.zone, None, self.written, *matcher.why_unknown(self.written))
