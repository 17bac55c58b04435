"""A ruling names what it is about by value, so that it can come from another site before those things do."""

from collections.abc import Sequence
from typing import Self

from django.db import models
from django.db.models import Prefetch, Q
from django.urls import reverse
from django.utils.functional import cached_property  # the kind that a Prefetch can fill

from decks.cards.models import Card, Printing
from decks.games.base import Game
from decks.games.registry import GAMES
from decks.rulings.contents import MAX_SLUG, CardName, Content
from foundation.accounts.actors import Actor, is_judge, user_of
from foundation.accounts.models import User
from foundation.wording import short_code


class RulingQuerySet(models.QuerySet["Ruling"]):
    def visible_to(self, actor: Actor) -> Self:
        return self  # rulings are public

    def current(self) -> Self:
        return self.filter(superseded_by=None)

    def tagged(self, kind: "Tag.Kind", *values: str) -> Self:
        return self.filter(pk__in=Tag.objects.filter(kind=kind, value__in=values).values("ruling"))

    def whole(self) -> Self:
        """With all that `content` needs, in three queries."""
        cards = [f"printing__card__{field}" for field in ("game", "slug", "name")]
        mentions = Mention.objects.select_related("printing__card").only("ruling", "name", "number", *cards)
        return self.select_related("superseded_by").prefetch_related(
            Prefetch("tags", to_attr="all_tags"), Prefetch("mentions", mentions, to_attr="all_mentions")
        )

    def in_order(self, pks: Sequence[int]) -> "list[Ruling]":
        found = self.in_bulk(pks)
        return [found[pk] for pk in pks if pk in found]


class Ruling(models.Model):
    slug = models.SlugField(max_length=MAX_SLUG, unique=True)
    game = models.CharField(max_length=20)
    date = models.DateField()
    is_shipped = models.BooleanField(default=False)
    superseded_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="supersedes")
    leading_words = models.TextField(
        help_text="Those of its question and its subjects, folded for searching."
    )
    words = models.TextField(help_text="All of its words, likewise.")
    question = models.TextField()
    answer = models.TextField()
    source = models.TextField()
    position = models.TextField(blank=True, help_text="JSON, as text so that its keys keep their order.")

    objects = RulingQuerySet.as_manager()

    class Meta:
        ordering = ["-date", "pk"]
        # Lists and counts need no more than this, and the rows themselves are long.
        indexes = [models.Index(fields=["superseded_by", "game", "date"], name="rulings_in_force")]

    def __str__(self) -> str:
        return self.question

    def get_absolute_url(self) -> str:
        return reverse("ruling", args=[self.slug])

    @property
    def of_game(self) -> Game:
        return GAMES[self.game]

    def successor_ids(self) -> list[int]:
        """The last is of the ruling in force. One query, however long the chain."""
        if self.superseded_by_id is None:
            return []
        links = dict(Ruling.objects.exclude(superseded_by=None).order_by().values_list("pk", "superseded_by"))
        chain = [self.superseded_by_id]
        while successor := links.pop(chain[-1], None):
            chain.append(successor)
        return chain

    @cached_property
    def all_tags(self) -> "list[Tag]":
        return list(self.tags.all())

    @cached_property
    def all_mentions(self) -> "list[Mention]":
        return list(self.mentions.all())

    @cached_property
    def content(self) -> Content:
        def tags(kind: str) -> tuple[str, ...]:
            return tuple(tag.value for tag in self.all_tags if tag.kind == kind)

        return Content(
            game=self.game,
            question=self.question,
            answer=self.answer,
            source=self.source,
            date=self.date,
            cards=tuple(mention.card_name for mention in self.all_mentions),
            keywords=tags(Tag.Kind.KEYWORD),
            rules=tags(Tag.Kind.RULE),
            formats=tags(Tag.Kind.FORMAT),
            position=self.position,
        )


class Tag(models.Model):
    class Kind(models.TextChoices):
        KEYWORD = "keyword"
        RULE = "rule"
        FORMAT = "format"

    ruling = models.ForeignKey(Ruling, models.CASCADE, related_name="tags")
    kind = models.CharField(max_length=10, choices=Kind)
    value = models.CharField(max_length=120)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["kind", "value"])]

    def __str__(self) -> str:
        return self.value


class MentionQuerySet(models.QuerySet["Mention"]):
    def of(self, *cards: Card) -> Self:
        fits = Q(printing__in=Printing.objects.filter(card__in=cards).values("pk"))
        for card in cards:
            fits |= Q(printing=None, name_key=card.name_key, number__in=["", *card.numbers], game=card.game)
        return self.filter(fits)


class Mention(models.Model):
    """A card that a ruling is about. It hangs on a printing, as imports regroup and rename cards.

    Without one it means whichever cards have its name, and its number if it has one.
    """

    ruling = models.ForeignKey(Ruling, models.CASCADE, related_name="mentions")
    printing = models.ForeignKey(Printing, models.SET_NULL, null=True, related_name="+")
    game = models.CharField(max_length=20)
    name = models.CharField(max_length=120)
    name_key = models.TextField(db_index=True)
    number = models.CharField(max_length=40, blank=True)

    objects = MentionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.card_name)

    @property
    def card_name(self) -> CardName:
        return CardName(self.printing.card.name if self.printing else self.name, self.number)


class Change(models.Model):
    """An entry in a ruling's history."""

    ruling = models.ForeignKey(Ruling, models.CASCADE, related_name="history")
    by = models.CharField(
        max_length=30, blank=True, help_text="A username; none for an upgrade or a command."
    )
    at = models.DateTimeField(auto_now_add=True)
    verb = models.CharField(max_length=40)
    differences = models.JSONField(default=list, help_text="A list of [label, before, after].")
    note = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.verb} by {self.by}" if self.by else self.verb


class QuestionQuerySet(models.QuerySet["Question"]):
    def visible_to(self, actor: Actor) -> Self:
        return self if is_judge(actor) else self.of(actor)

    def of(self, actor: Actor) -> Self:
        user = user_of(actor)
        return self.filter(asked_by=user) if user else self.none()

    def waiting(self) -> Self:
        return self.filter(answered_at=None)


class Question(models.Model):
    """Private to whoever asked it and the judges, even once a ruling has been made of it."""

    code = models.CharField(max_length=12, unique=True, default=short_code)
    game = models.CharField(max_length=20)
    text = models.TextField()
    cards = models.JSONField(default=list)
    rules = models.JSONField(default=list)
    asked_by = models.ForeignKey(User, models.CASCADE, related_name="questions")
    asked_at = models.DateTimeField(auto_now_add=True)
    answer = models.TextField(blank=True)
    ruling = models.ForeignKey(Ruling, models.PROTECT, null=True, related_name="questions")
    answered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True)

    objects = QuestionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("question", args=[self.code])

    @property
    def of_game(self) -> Game:
        return GAMES[self.game]

    @property
    def as_answered(self) -> object:
        return self.answer, self.ruling_id
