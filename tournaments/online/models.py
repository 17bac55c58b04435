"""An online game is its set-up and its moves. Any state in memory is rebuilt from those."""

from collections.abc import Iterable
from typing import Any, Self

from django.db import models
from django.db.models import F, Prefetch, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property  # the one that a prefetch knows how to fill

from decks.formats.models import Format
from engine.core.game import AnyRules
from engine.core.randomness import commitment
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor, links_of, runs_the_site, user_of
from foundation.compiled import compiled
from foundation.jobs.models import Job
from foundation.wording import counted, short_code
from tournaments.events.models import Match, Seat, new_seed
from tournaments.play.models import Occupant, PlayedGame


class TableQuerySet(models.QuerySet["Table"]):
    def visible_to(self, actor: Actor) -> Self:
        """Anybody who has the address may watch."""
        shown = Q(match=None) | Q(match__in=Match.objects.visible_to(actor))
        return self.filter(shown).select_related("format", "match__round__event__organisation")

    def of(self, actor: Actor) -> Self:
        user = user_of(actor)
        is_theirs = Q(seat__in=Seat.objects.held_by(actor)) | Q(link__in=links_of(actor))
        chairs = Chair.objects.filter(is_theirs | Q(user=user) if user else is_theirs)
        return self.visible_to(actor).filter(pk__in=chairs.values("table")).order_by("-pk")

    def with_chairs(self) -> Self:
        """For a list, which would else ask for each table's."""
        return self.prefetch_related(Prefetch("chairs", Chair.objects.seated(), to_attr="seated"))

    def unfinished(self) -> Self:
        return self.exclude(state=Table.State.OVER).exclude(halt=Table.Halt.CLOSED)

    def in_play(self) -> Self:
        return self.unfinished().exclude(state=Table.State.WAITING)


class Table(models.Model):
    """Where one online match is played: a challenge, an event's match, or one board of a match of teams."""

    class State(models.TextChoices):
        WAITING = "waiting", "Waiting for players"
        PLAYING = "playing"
        CHECKING = "checking", "Checking the record"
        BETWEEN = "between", "Between games"
        OVER = "over"

    class Halt(models.TextChoices):
        """It leaves the state alone, so that play can go on from there."""

        PAUSED = "paused"
        CLOSED = "closed"

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    format = models.ForeignKey(Format, models.PROTECT, related_name="+")
    rule_set = models.CharField(max_length=40)
    best_of = models.PositiveSmallIntegerField(default=1)
    minutes = models.PositiveSmallIntegerField(null=True, help_text="For each player, in each game.")
    days = models.PositiveSmallIntegerField(null=True, help_text="For each move.")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="tables")
    board = models.PositiveSmallIntegerField(default=0, help_text="Its number, or 0 for the whole match.")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    halt = models.CharField(max_length=10, choices=Halt, blank=True)
    note = models.TextField(blank=True, help_text="What all should know, such as why play has stopped.")
    playing = models.PositiveSmallIntegerField(default=1, help_text="The number of the game on the table.")
    asked = models.PositiveSmallIntegerField(null=True, help_text="The seat whose move it is.")
    wins_a = models.PositiveSmallIntegerField(default=0, help_text="With those by penalty or concession.")
    wins_b = models.PositiveSmallIntegerField(default=0)
    draws = models.PositiveSmallIntegerField(default=0)
    conceded_by = models.PositiveSmallIntegerField(null=True, help_text="The side that gave up the match.")

    version = models.PositiveIntegerField(default=0, help_text="Names the open decision. It only grows.")
    pulse = models.PositiveIntegerField(default=0, help_text="Grows with any public change.")
    since = models.FloatField(null=True, help_text="In running time, when the ticking clock was started.")
    due = models.FloatField(null=True, db_index=True, help_text="In running time, when the scheduler acts.")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    failures = models.PositiveSmallIntegerField(default=0, help_text="Of the job that is awaited.")
    changed_at = models.DateTimeField(default=timezone.now)

    objects = TableQuerySet.as_manager()

    class Meta:
        ordering = ["board", "pk"]
        constraints = [models.UniqueConstraint(fields=["match", "board"], name="one_table_a_contest")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        for remembered in ("seated", "current"):
            vars(self).pop(remembered, None)

    def publish(self) -> None:
        """Save a locked table, so that all who poll it hear of the change."""
        self.pulse += 1
        if self.state != self.State.WAITING:  # a challenge ages from its opening, whoever comes and goes
            self.changed_at = timezone.now()
        self.save()

    def whisper(self, seats: Iterable[int]) -> None:
        """Of a locked table: only the polls of these seats hear of the change."""
        self.chairs.filter(number__in=seats).update(pulse=F("pulse") + 1)

    @property
    def rules(self) -> AnyRules:
        return RULE_SETS[self.rule_set]

    @property
    def stage(self) -> str:
        return self.halt if self.halt == self.Halt.CLOSED else self.state

    @property
    def is_paused(self) -> bool:
        return self.halt == self.Halt.PAUSED

    @property
    def has_chat(self) -> bool:
        """Partners may talk where they may see each other's hands."""
        return self.rules.with_closed_hands not in (None, self.rule_set)

    @property
    def winning_side(self) -> int | None:
        is_won = self.state == self.State.OVER and self.wins_a != self.wins_b
        return int(self.wins_b > self.wins_a) if is_won else None

    @cached_property
    def seated(self) -> list["Chair"]:
        chairs = _chairs_at(self)
        for chair in chairs:
            chair.table = self
        return chairs

    @cached_property
    def current(self) -> "OnlineGame":
        game: OnlineGame = _game_at(self, self.playing)[0]
        game.table = self
        return game

    @property
    def title(self) -> str:
        teams = self.rules.seating.teams
        sides = ([chair.name or "…" for chair in self.seated if chair.number in team] for team in teams)
        return " against ".join(map(" and ".join, sides)) if self.seated else "The table"

    @property
    def allowance(self) -> int:
        """The seconds on a full clock, or 0 without one."""
        return self.days * 24 * 3600 if self.days else (self.minutes or 0) * 60

    @property
    def clock_in_words(self) -> str:
        if self.days:
            return f"{counted(self.days, 'day')} a move"
        return f"{counted(self.minutes, 'minute')} each" if self.minutes else "No clock"

    def chair_of(self, actor: Actor) -> "Chair | None":
        """A browser that holds several players' links, as at the desk, gets the one that it opened last."""
        own = [chair for chair in self.seated if chair.belongs_to(actor)]
        opened = {link: place for place, link in enumerate(links_of(actor))}
        return max(own, key=lambda c: opened.get(c.seat.link if c.seat else c.link, -1), default=None)

    def is_judged_by(self, actor: Actor) -> bool:
        """Nobody judges a match of their own, or of their team."""
        if self.match:
            return self.match.event.is_judged_by(actor) and not self.match.side_of(actor)
        return runs_the_site(actor) and not self.chair_of(actor)


_chairs_at = compiled(lambda table: table.chairs.seated())
_game_at = compiled(lambda table, number: table.games.filter(number=number).order_by())


class ChairQuerySet(models.QuerySet["Chair"]):
    def seated(self) -> Self:
        return self.select_related("seat__player").defer("deck")


class Chair(Occupant):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chairs")
    deck = models.TextField(blank=True, help_text="As the engine takes it, so no later edit changes it.")
    deck_name = models.CharField(max_length=80, blank=True)
    is_ready = models.BooleanField(default=False, help_text="Games begin, and clocks run, once all are.")
    passes = models.JSONField(
        default=list, help_text="The prompts at which to pass for the rest of the turn."
    )
    passes_ahead = models.BooleanField(default=False, help_text="It lets all go by until its own next turn.")
    pulse = models.PositiveIntegerField(default=0, help_text="Grows with a change that not all may know of.")

    objects = ChairQuerySet.as_manager()

    class Meta(Occupant.Meta):
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_chair_a_seat")]
        indexes = [models.Index(fields=["link"])]

    @property
    def is_taken(self) -> bool:
        return bool(self.name)


class OnlineGameQuerySet(models.QuerySet["OnlineGame"]):
    def begun(self) -> Self:
        return self.exclude(setup="")


class OnlineGame(models.Model):
    """It is there, with its seed, before it begins: the hash is shown while nobody can know the decks."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="games")
    number = models.PositiveSmallIntegerField(default=1)
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    setup = models.TextField(blank=True, help_text="Its record before the first action.")
    rewinds = models.JSONField(default=list, help_text="As in a record.")
    length = models.PositiveIntegerField(default=0, help_text="In actions.")
    clocks = models.JSONField(default=list, help_text="The seconds that each seat has left.")
    result = models.CharField(max_length=10, blank=True)
    winning_side = models.PositiveSmallIntegerField(null=True)
    rule = models.CharField(max_length=80, blank=True, help_text="By which it ended.")
    is_checked = models.BooleanField(default=False, help_text="A worker has replayed it to this result.")
    stored = models.OneToOneField(PlayedGame, models.SET_NULL, null=True, related_name="+")

    objects = OnlineGameQuerySet.as_manager()

    class Meta:
        ordering = ["table__board", "number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_online_game_a_number")]

    def __str__(self) -> str:
        return f"seat {self.table.board}, game {self.number}" if self.table.board else f"game {self.number}"

    @property
    def commitment(self) -> str:
        return commitment(self.seed)


class Move(models.Model):
    game = models.ForeignKey(OnlineGame, models.CASCADE, related_name="moves")
    version = models.PositiveIntegerField(help_text="The table's, when the move was made.")
    action = models.TextField(help_text="As in a record.")
    clocks = models.JSONField(help_text="Before it, for a rewind.")

    class Meta:
        ordering = ["version"]
        constraints = [models.UniqueConstraint(fields=["game", "version"], name="one_move_a_version")]

    def __str__(self) -> str:
        return f"Move {self.version}"


class ChatLine(models.Model):
    chair = models.ForeignKey(Chair, models.CASCADE, related_name="said")
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Heartbeat(models.Model):
    """The one row by which clocks know when the site was down."""

    at = models.FloatField(help_text="When the scheduler last looked at the clocks, in Unix time.")
    lost = models.FloatField(default=0, help_text="The seconds, ever, for which it did not.")

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"
