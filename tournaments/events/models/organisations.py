"""A shop or club, its staff, and the players and teams that it knows from one event to the next."""

from typing import Self

from django.db import models
from django.urls import reverse

from foundation.accounts.actors import Actor, runs_the_site, user_of
from foundation.accounts.models import User
from foundation.compiled import compiled
from foundation.wording import short_code
from tournaments.events.names import KEY_LENGTH, MAX_NAME_LENGTH


class Role(models.TextChoices):
    """Each may do all that those below it may."""

    OWNER = "owner"
    ORGANISER = "organiser"
    JUDGE = "judge"

    @property
    def and_above(self) -> list[str]:
        return Role.values[: Role.values.index(self) + 1]


class OrganisationQuerySet(models.QuerySet["Organisation"]):
    def staffed_by(self, actor: Actor) -> Self:
        if runs_the_site(actor):
            return self
        user = user_of(actor)
        return self.filter(staff=user) if user else self.none()


class Organisation(models.Model):
    code = models.CharField(max_length=12, unique=True, default=short_code, editable=False)
    name = models.CharField(max_length=80)
    staff = models.ManyToManyField(User, through="Membership", related_name="organisations")
    # Limits count by the founder, since anybody can make anybody else an owner.
    founder = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="+")
    is_sample = models.BooleanField(default=False)

    objects = OrganisationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("organisation", args=[self.code])

    def grants(self, actor: Actor, role: Role) -> bool:
        user = user_of(actor)
        return runs_the_site(actor) or (user is not None and bool(_memberships(self, user.pk, role)))


_memberships = compiled(
    lambda organisation, user, role: organisation.memberships.filter(user=user, role__in=role.and_above)
)


class Membership(models.Model):
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE)
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["organisation", "user"], name="one_role_a_user")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.organisation}"


class Player(models.Model):
    """A name on the roster. Until an account claims it, it is a guest's."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="players")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=KEY_LENGTH, editable=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="players")
    club = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    is_regular = models.BooleanField(default=False)
    is_anonymised = models.BooleanField(
        default=False, editable=False, help_text="Its results stay, and can be nobody's again."
    )

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(fields=["organisation", "key"], name="one_player_a_name"),
            models.UniqueConstraint(fields=["organisation", "user"], name="one_player_a_user"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/players/{self.pk}/"  # the page belongs to the leagues, which stand above this app


class Team(models.Model):
    """A team is its name: its players may change from one event to the next."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=KEY_LENGTH, editable=False)

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["organisation", "key"], name="one_team_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/teams/{self.pk}/"


class Spelling(models.Model):
    """The name of a duplicate that was merged away. Lists and files that still use it mean the one kept."""

    key = models.CharField(max_length=KEY_LENGTH, db_index=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="spellings")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="spellings")

    def __str__(self) -> str:
        return self.key
