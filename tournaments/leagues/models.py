"""A season stores its rules and which events belong to it. Its table is computed from their results."""

from typing import Final, Self, TypeAlias
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse

from decks.formats.models import Format
from foundation.accounts.actors import Actor
from foundation.accounts.models import User
from foundation.wording import short_code
from tournaments.events.limits import MAX_NOTE_LENGTH
from tournaments.events.models import Event, Match, Organisation, Player, Role, Round, Team
from tournaments.events.models.events import site_time_zone

MAX_POINTS: Final = 1000
MAX_PLACINGS: Final = 256
MAX_WEIGHT: Final = 10
MAX_LEGS: Final = 200
MAX_DIVISIONS: Final = 20

Contender: TypeAlias = Player | Team


def usual_placing_points() -> list[int]:
    return [5, 3, 2, 1]


class SeasonQuerySet(models.QuerySet["Season"]):
    def visible_to(self, actor: Actor) -> Self:
        return self.select_related("organisation", "format")  # seasons are public


class Season(models.Model):
    class Kind(models.TextChoices):
        EVENTS = "events", "Season of events"
        FIXTURES = "fixtures", "Fixture league"

    class Venue(models.TextChoices):
        IN_PERSON = "in-person", "In person"
        WEBCAM = "webcam", "By webcam"
        EITHER = "either", "In person or by webcam"
        ONLINE = "online", "Online, on this site"

    class Unplayed(models.TextChoices):
        DOUBLE_LOSS = "double-loss", "A loss for both"
        DRAW = "draw", "A draw"
        STAFF = "staff", "Left to the staff"
        SIMULATED = "simulated", "Played by bots"

    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="seasons")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.EVENTS)
    is_for_teams = models.BooleanField(default=False, help_text="Tag teams, as its format says.")
    is_closed = models.BooleanField(default=False)

    name = models.CharField(max_length=60)
    about = models.TextField("notes", blank=True, max_length=4000, help_text="The prizes, the house rules.")
    format = models.ForeignKey(
        Format, models.PROTECT, help_text="Of its new events. A Tag Fight format makes it a league of teams."
    )
    hands = models.CharField("Tag Fight hands", max_length=10, choices=Event.Hands, default=Event.Hands.OPEN)
    time_zone = models.CharField(max_length=60, default=site_time_zone)
    ends = models.DateField(
        "last day", null=True, blank=True, help_text="A weekly event stops joining the season after it."
    )

    placing_points = models.JSONField("points by placing", default=usual_placing_points, blank=True)
    win_points = models.PositiveSmallIntegerField(
        "a win", default=3, validators=[MaxValueValidator(MAX_POINTS)]
    )
    draw_points = models.PositiveSmallIntegerField(
        "a draw", default=1, validators=[MaxValueValidator(MAX_POINTS)]
    )
    attendance_points = models.PositiveSmallIntegerField(
        "attendance", default=1, validators=[MaxValueValidator(MAX_POINTS)]
    )
    best_results = models.PositiveSmallIntegerField(
        "results that count",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_LEGS)],
        help_text="Each player's best so many. Blank: all.",
    )

    best_of = models.PositiveSmallIntegerField("matches", choices=Event.BestOf, default=Event.BestOf.ONE)
    venue = models.CharField("played", max_length=10, choices=Venue, default=Venue.EITHER)
    unplayed = models.CharField(
        "a match that misses its deadline is", max_length=12, choices=Unplayed, default=Unplayed.DOUBLE_LOSS
    )

    objects = SeasonQuerySet.as_manager()

    class Meta:
        ordering = ["is_closed", "-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.code])

    @property
    def has_fixtures(self) -> bool:
        return self.kind == self.Kind.FIXTURES

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def teams(self) -> Event.Teams:
        return Event.Teams.TAG if self.is_for_teams else Event.Teams.SOLO

    @property
    def noun(self) -> str:
        """Which is also the name of the field that points at one."""
        return "team" if self.is_for_teams else "player"

    @property
    def roster(self) -> models.QuerySet[Player] | models.QuerySet[Team]:
        return self.organisation.teams.all() if self.is_for_teams else self.organisation.players.all()

    def is_run_by(self, actor: Actor) -> bool:
        return self.organisation.grants(actor, Role.ORGANISER)


class Division(models.Model):
    """Every season has at least one, and each has a table of its own."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="divisions")
    name = models.CharField(max_length=40)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def fixtures(self) -> Event | None:
        return Event.objects.filter(legs__division=self, legs__part=Leg.Part.FIXTURES).first()

    @property
    def final(self) -> Event | None:
        return Event.objects.filter(legs__division=self, legs__part=Leg.Part.FINAL).first()

    @property
    def final_leg(self) -> "Leg | None":
        return self.legs.filter(part=Leg.Part.FINAL).select_related("event").first()


class Leg(models.Model):
    """An event's part in a season."""

    class Part(models.TextChoices):
        COUNTED = "counted"
        FIXTURES = "fixtures"
        FINAL = "final"

    season = models.ForeignKey(Season, models.CASCADE, related_name="legs")
    event = models.ForeignKey(Event, models.CASCADE, related_name="legs")
    part = models.CharField(max_length=10, choices=Part, default=Part.COUNTED)
    division = models.ForeignKey(
        Division, models.CASCADE, null=True, related_name="legs", help_text="Of fixtures or a final."
    )
    weight = models.PositiveSmallIntegerField(default=1, help_text="Its points are multiplied by this.")
    absent = models.JSONField(default=list, help_text="The ids of those who cannot come to a final.")
    seeded = models.JSONField(default=list, help_text="The ids of those seeded into a final, in order.")

    class Meta:
        ordering = ["event__date", "event_id"]
        constraints = [
            models.UniqueConstraint(fields=["season", "event"], name="one_leg_an_event"),
            models.UniqueConstraint(fields=["division", "part"], name="one_final_a_division"),
        ]

    def __str__(self) -> str:
        return f"{self.event} in {self.season}"

    @property
    def fits(self) -> bool:
        """An event can still change between players and teams until somebody enters it."""
        return self.event.teams == self.season.teams


class OfContender(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="%(class)ss")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="%(class)ss")

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(player=None) ^ Q(team=None), name="%(class)s_of_player_or_team"
            )
        ]

    @property
    def contender(self) -> Contender:
        found = self.player or self.team
        assert found
        return found


class Member(OfContender):
    """Who plays in which division of a season of events. Anybody else is in the last."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="members")
    division = models.ForeignKey(Division, models.CASCADE, related_name="members")

    class Meta:
        constraints = [
            *OfContender.Meta.constraints,
            models.UniqueConstraint(fields=["season", "player"], name="one_division_a_player"),
            models.UniqueConstraint(fields=["season", "team"], name="one_division_a_team"),
        ]

    def __str__(self) -> str:
        return f"{self.contender} in {self.division}"


class Adjustment(OfContender):
    season = models.ForeignKey(Season, models.CASCADE, related_name="adjustments")
    points = models.SmallIntegerField()
    reason = models.CharField(max_length=MAX_NOTE_LENGTH)
    date = models.DateField()

    class Meta(OfContender.Meta):
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.points:+} for {self.contender}: {self.reason}"


class Lapse(models.Model):
    """A deadline that has passed and been dealt with, so that the league's rule falls on it only once."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="lapse")
    ruled = models.ManyToManyField(Match, related_name="+")

    def __str__(self) -> str:
        return f"The deadline of {self.round}"


class Claim(models.Model):
    """A user says that a guest's results are theirs. A settled claim is deleted, and the log keeps it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="claims")
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["player", "user"], name="one_claim_a_user")]

    def __str__(self) -> str:
        return f"{self.user} claims {self.player}"
