import datetime
import secrets
from fractions import Fraction
from typing import Self
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from decks.formats.models import Format
from foundation.accounts.actors import Actor
from foundation.wording import short_code
from tournaments.events.limits import MAX_CUT, MAX_ENTRIES, MAX_ROUNDS
from tournaments.events.models.organisations import Organisation, Role


def new_seed() -> str:
    return secrets.token_hex(32)


def site_time_zone() -> str:
    return timezone.get_default_timezone_name()


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class EventQuerySet(models.QuerySet["Event"]):
    def visible_to(self, actor: Actor) -> Self:
        return self.select_related("organisation", "format")  # events are public; their deck lists are not


class Event(models.Model):
    class State(models.TextChoices):
        OPEN = "open", "Open for entry"
        RUNNING = "running"
        FINISHED = "finished"

    class Teams(models.TextChoices):
        SOLO = "solo", "Each for themselves"
        TAG = "tag", "Tag Fight: two partners, one game"
        SEATS = "seats", "Teams, seat against seat"

    class Hands(models.TextChoices):
        OPEN = "open", "Open hands"
        CLOSED = "closed", "Closed hands"

    class Structure(models.TextChoices):
        SWISS = "swiss", "Swiss"
        TWO_LOSSES = "two-losses", "Swiss, out at the second loss"
        ROUND_ROBIN = "round-robin", "Round robin"
        CUT_ONLY = "cut-only", "Elimination only"

    class Cut(models.TextChoices):
        NONE = "none", "No cut"
        SINGLE = "single", "Single elimination"
        DOUBLE = "double", "Double elimination"

    class BestOf(models.IntegerChoices):
        ONE = 1, "Best of one"
        THREE = 3, "Best of three"

    class AtTime(models.TextChoices):
        DRAW = "draw", "A level match is a draw"
        DOUBLE_LOSS = "double-loss", "Both lose a level match"

    class Tiebreaks(models.TextChoices):
        OMW = "omw", "Points, then opponents' match wins, then game wins"
        WINS = "wins", "Wins, then opponents' match wins, then their opponents'"
        SOS = "sos", "Points for each game, then strength of schedule"

    class Missed(models.TextChoices):
        LOSSES = "losses", "Count as losses"
        NOTHING = "nothing", "Are not recorded"

    class Played(models.TextChoices):
        TABLES = "tables", "At tables"
        ONLINE = "online", "Online, on this site"
        SIMULATED = "simulated", "By bots, with the registered decks"

    class Overdue(models.TextChoices):
        WAIT = "wait", "Wait for the players or the staff"
        SIMULATE = "simulate", "Are played by bots"

    class EngineDecides(models.TextChoices):
        NEVER = "never", "Never: a judge decides"
        RECORDS = "records", "When the site's own record shows another winner"
        ESTIMATES = "estimates", "Also when an unfinished game has a clear favourite"

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="events")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    lists_published = models.BooleanField(default=False)
    is_mending = models.BooleanField(
        default=False, help_text="A correction has reopened it, and its last result will finish it again."
    )
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    pulse = models.PositiveIntegerField(default=0, editable=False, help_text="Grows with news for all.")

    name = models.CharField(max_length=80)
    about = models.TextField(
        "notes", blank=True, max_length=4000, help_text="The place, the fee, the prizes."
    )
    format = models.ForeignKey(Format, models.PROTECT)
    date = models.DateField(default=timezone.localdate)
    start = models.TimeField("starts at", null=True, blank=True)
    time_zone = models.CharField(max_length=60, default=site_time_zone)
    repeats_weekly = models.BooleanField(
        default=False, help_text="Next week's opens for entry when this one is over."
    )

    cap = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=_between(2, MAX_ENTRIES),
        help_text="Later entries wait for a place.",
    )
    takes_sign_ups = models.BooleanField("players enter themselves", default=True)
    takes_guests = models.BooleanField("also without an account", default=True)
    needs_check_in = models.BooleanField("players must check in", default=False)
    needs_decks = models.BooleanField("a deck list is required", default=False)
    needs_automation = models.BooleanField(
        "only cards that the engine plays",
        default=False,
        help_text="For matches that the engine is to play or referee. It requires deck lists.",
    )
    deck_deadline = models.DateTimeField(
        null=True,
        blank=True,
        help_text="In the event's time zone. Without one, lists are fixed at round one.",
    )
    missed_rounds = models.CharField(max_length=10, choices=Missed, default=Missed.LOSSES)

    teams = models.CharField(max_length=10, choices=Teams, default=Teams.SOLO)
    team_size = models.PositiveSmallIntegerField("seats a team", default=1, validators=_between(1, 3))
    substitutes = models.PositiveSmallIntegerField(default=0, validators=_between(0, 3))
    hands = models.CharField("Tag Fight hands", max_length=10, choices=Hands, default=Hands.OPEN)

    structure = models.CharField(max_length=12, choices=Structure, default=Structure.SWISS)
    planned_rounds = models.PositiveSmallIntegerField(
        "Swiss rounds",
        null=True,
        blank=True,
        validators=_between(1, MAX_ROUNDS),
        help_text="Blank: as many as leave one unbeaten.",
    )
    best_of = models.PositiveSmallIntegerField("matches", choices=BestOf, default=BestOf.ONE)
    minutes = models.PositiveSmallIntegerField("minutes a round", default=30, validators=_between(1, 600))
    at_time = models.CharField(max_length=12, choices=AtTime, default=AtTime.DRAW)
    needs_confirming = models.BooleanField("the opponent confirms a report", default=True)
    tiebreaks = models.CharField("standings by", max_length=10, choices=Tiebreaks, default=Tiebreaks.OMW)
    floor = models.CharField(
        "least win rate", max_length=12, default="1/3", help_text="In tiebreaks, such as 1/3 or 0.33."
    )
    cut = models.CharField(max_length=10, choices=Cut, default=Cut.NONE)
    cut_size = models.PositiveSmallIntegerField(
        "places in the cut", null=True, blank=True, validators=_between(2, MAX_CUT), help_text="Blank: all."
    )
    cut_best_of = models.PositiveSmallIntegerField("matches in the cut", choices=BestOf, default=BestOf.ONE)

    played = models.CharField("matches are played", max_length=10, choices=Played, default=Played.TABLES)
    online_minutes = models.PositiveSmallIntegerField(
        "minutes a player",
        default=20,
        validators=_between(1, 180),
        help_text="Each player's clock in an online game.",
    )
    online_days = models.PositiveSmallIntegerField(
        "or days a move", null=True, blank=True, validators=_between(1, 14), help_text="Blank: a live clock."
    )
    overdue = models.CharField("overdue matches", max_length=10, choices=Overdue, default=Overdue.WAIT)
    engine_decides = models.CharField(
        "the engine settles a dispute", max_length=10, choices=EngineDecides, default=EngineDecides.NEVER
    )

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["-date", "-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.code])

    @property
    def is_sample(self) -> bool:
        return self.organisation.is_sample

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def starts_at(self) -> datetime.datetime | None:
        return None if self.start is None else datetime.datetime.combine(self.date, self.start, self.zone)

    @property
    def is_for_teams(self) -> bool:
        return self.teams != self.Teams.SOLO

    @property
    def entry_noun(self) -> str:
        return "team" if self.is_for_teams else "player"

    @property
    def fewest_players(self) -> int:
        """With which an entry can still win a round."""
        return self.team_size // 2 + 1

    @property
    def is_swiss(self) -> bool:
        return self.structure in (self.Structure.SWISS, self.Structure.TWO_LOSSES)

    @property
    def has_cut(self) -> bool:
        return self.cut != self.Cut.NONE

    @property
    def lives(self) -> int:
        return 2 if self.cut == self.Cut.DOUBLE else 1

    @property
    def exact_floor(self) -> Fraction:
        return Fraction(self.floor)

    def is_run_by(self, actor: Actor) -> bool:
        return self.organisation.grants(actor, Role.ORGANISER)

    def is_judged_by(self, actor: Actor) -> bool:
        return self.organisation.grants(actor, Role.JUDGE)
