from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from engine.core import records
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor, links_of, user_of
from foundation.accounts.models import User
from foundation.wording import short_code
from tournaments.events.models import Match, Seat
from tournaments.events.models.entries import new_link


class Occupant(models.Model):
    """Who has one of the engine's seats: an event's player, a user, a browser with a link, or a bot."""

    number = models.PositiveSmallIntegerField(help_text="The engine's seat, from 0.")
    name = models.CharField(max_length=200)
    seat = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="+")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    link = models.CharField(max_length=32, blank=True)
    bot = models.CharField(max_length=20, blank=True)

    class Meta:
        abstract = True
        ordering = ["number"]

    def __str__(self) -> str:
        return self.name

    def belongs_to(self, actor: Actor) -> bool:
        if self.seat:
            return self.seat.belongs_to(actor)
        user = user_of(actor)
        return (user is not None and user.pk == self.user_id) or bool(
            self.link and self.link in links_of(actor)
        )


class GameQuerySet(models.QuerySet["PlayedGame"]):
    def visible_to(self, actor: Actor) -> Self:
        """What a spectator saw is as public as the match, or the game's address. The whole record is not."""
        shown = Q(match=None) | Q(match__in=Match.objects.visible_to(actor))
        return self.filter(shown).select_related("match__round__event")

    def of(self, actor: Actor) -> Self:
        """Those that the actor played in, or uploaded."""
        user, links = user_of(actor), links_of(actor)
        is_theirs = Q(seat__in=Seat.objects.held_by(actor)) | Q(link__in=links)
        played = GamePlayer.objects.filter(is_theirs | Q(user=user) if user else is_theirs)
        theirs = Q(pk__in=played.values("game")) | Q(pk__in=Upload.objects.of(actor).values("game"))
        games = self.visible_to(actor).filter(theirs).exclude(origin=PlayedGame.Origin.LAB)
        return games.defer("document").order_by("-pk")


class PlayedGame(models.Model):
    """A game's record. In a match, side 0 is the entry `a`, unless it comes from an earlier roll."""

    class Origin(models.TextChoices):
        ONLINE = "online", "Played online"
        SIMULATED = "simulated"
        UPLOADED = "uploaded"
        LAB = "lab", "From the lab"

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    origin = models.CharField(max_length=10, choices=Origin)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="games")
    board = models.PositiveSmallIntegerField(default=0, help_text="Its number, or 0 for the whole match.")
    challenge = models.CharField(max_length=12, blank=True, db_index=True, help_text="Its code, if any.")
    number = models.PositiveSmallIntegerField(default=1)
    winning_side = models.PositiveSmallIntegerField(null=True)
    turns = models.PositiveIntegerField()
    is_sealed = models.BooleanField(default=False, help_text="While later games of its match are to come.")
    document = models.TextField(help_text="The record, exactly as the engine wrote it.")
    stored_at = models.DateTimeField(auto_now_add=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["board", "number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "origin", "board", "number"], name="one_game_a_number")
        ]

    def __str__(self) -> str:
        who = str(self.match or " against ".join(self.sides))
        return who if self.origin in (self.Origin.UPLOADED, self.Origin.LAB) else f"{who}, {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.code])

    def url_at(self, actions: int) -> str:
        return f"{self.get_absolute_url()}?at={actions}"

    @property
    def title(self) -> str:
        return f"seat {self.board}, game {self.number}" if self.board else f"game {self.number}"

    @cached_property
    def seated(self) -> list["GamePlayer"]:
        return list(self.players.select_related("seat__player", "seat__entry__event"))

    @property
    def sides(self) -> tuple[str, str]:
        names, half = [each.name for each in self.seated], len(self.seated) // 2
        return " and ".join(names[:half]), " and ".join(names[half:])

    @property
    def winner(self) -> str:
        return "" if self.winning_side is None else self.sides[self.winning_side]

    def series(self) -> list["PlayedGame"]:
        """The games that make one score with it, itself included."""
        games = PlayedGame.objects.defer("document")
        if self.match:
            return list(games.filter(match=self.match, origin=self.origin, board=self.board))
        return list(games.filter(challenge=self.challenge)) if self.challenge else [self]

    def shows_its_record_to(self, actor: Actor) -> bool:
        """It holds the seed and every deck list."""
        if self.match:
            if self.is_sealed:
                return self.match.event.is_judged_by(actor) and not self.match.side_of(actor)
            return all(each.seat and each.seat.shows_its_list_to(actor) for each in self.seated)
        if self.origin == self.Origin.UPLOADED:
            return True
        return not self.is_sealed and any(each.belongs_to(actor) for each in self.seated)

    @cached_property
    def record(self) -> records.Record[Any]:
        return records.decode(self.document, RULE_SETS)


class GamePlayer(Occupant):
    game = models.ForeignKey(PlayedGame, models.CASCADE, related_name="players")

    class Meta(Occupant.Meta):
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_player_a_seat")]


class UploadQuerySet(models.QuerySet["Upload"]):
    def of(self, actor: Actor) -> Self:
        user, by_link = user_of(actor), Q(link__in=links_of(actor))
        return self.filter(by_link | Q(user=user) if user else by_link)


class Upload(models.Model):
    """Who answers for an uploaded record's room: a user, or the browser that holds the link."""

    game = models.OneToOneField(PlayedGame, models.CASCADE, related_name="upload")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    link = models.CharField(max_length=32, default=new_link, db_index=True, editable=False)
    size = models.PositiveIntegerField(help_text="In bytes, as stored.")

    objects = UploadQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.game)
