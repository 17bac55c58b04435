import uuid
from typing import Self

from django.db import models
from django.urls import reverse

from foundation.accounts.actors import Actor, runs_the_site, user_of
from foundation.accounts.models import User


class JobQuerySet(models.QuerySet["Job"]):
    def visible_to(self, actor: Actor) -> Self:
        if runs_the_site(actor):
            return self
        user = user_of(actor)
        return self.filter(requested_by=user) if user else self.none()

    def unfinished(self) -> Self:
        return self.filter(state__in=Job.UNFINISHED)


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", "Waiting for a worker"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    UNFINISHED = (State.QUEUED, State.RUNNING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=60)
    queue = models.CharField(max_length=20)
    title = models.CharField(max_length=300)
    arguments = models.JSONField(default=dict)
    requested_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="jobs")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempt = models.PositiveSmallIntegerField(default=0)
    # While queued, when to wake a worker again; while running, when the worker counts as lost.
    due_at = models.DateTimeField()
    percent = models.PositiveSmallIntegerField(default=0)
    note = models.TextField(blank=True, help_text="What the job is doing, or why it failed.")
    result = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def is_unfinished(self) -> bool:
        return self.state in self.UNFINISHED


class JobFile(models.Model):
    """A job's input. It is in the database, since the worker may be on another machine."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    content = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
