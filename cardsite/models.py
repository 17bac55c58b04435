from django.db import models


class Milestone(models.Model):
    """Something that happens to a site only once."""

    name = models.CharField(max_length=40, primary_key=True)
    reached_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Release(models.Model):
    """The one row says which code last ran `migrate`. Only that code may work on the site."""

    version = models.CharField(max_length=60)

    def __str__(self) -> str:
        return self.version


class Presence(models.Model):
    """A running part of the site, as it last reported itself."""

    class Role(models.TextChoices):
        WEB = "web"
        LIVE = "live"
        BULK = "bulk"
        SCHEDULER = "scheduler"
        SWEEP = "sweep"  # no process, but the last time that the scheduler's message got through to one

    role = models.CharField(max_length=10, choices=Role)
    name = models.CharField(max_length=300)
    processes = models.PositiveSmallIntegerField(default=1)
    version = models.CharField(max_length=60)
    is_compiled = models.BooleanField()
    time_zone = models.CharField(max_length=60)
    seen_at = models.DateTimeField(help_text="By the database's clock.")
    its_clock = models.DateTimeField(help_text="The same moment, by its machine's clock.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["role", "name"], name="one_presence")]

    def __str__(self) -> str:
        return self.name
