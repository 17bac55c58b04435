import uuid
from typing import Self

from django.db import models
from django.urls import reverse

from foundation.accounts.actors import Actor, runs_the_site, user_of
from foundation.accounts.models import User
from foundation.jobs.queues import LIVE


class JobQuerySet(models.QuerySet["Job"]):
    def visible_to(self, actor: Actor) -> Self:
        if runs_the_site(actor):
            # There is a live job for each bot's move.
            return self.asked_for().exclude(queue=LIVE, requested_by=None, guest="")
        user = user_of(actor)
        return self.asked_for().filter(requested_by=user) if user else self.none()

    def asked_for(self) -> Self:
        return self.filter(helps=None)

    def unfinished(self) -> Self:
        return self.filter(state__in=Job.UNFINISHED)

    def waiting_on(self, queue: str) -> Self:
        """In the order of their turns."""
        return self.filter(state=Job.State.QUEUED, queue=queue).order_by("turn_at", "queued_at")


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
    guest = models.CharField(max_length=16, blank=True, help_text="Marks whoever asked without an account.")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempt = models.PositiveIntegerField(default=0)
    losses = models.PositiveSmallIntegerField(default=0, help_text="Of its worker, since it last got on.")
    queued_at = models.DateTimeField()
    turn_at = models.DateTimeField(help_text="Since when its asker has waited for a turn at this kind.")
    # While queued, when to wake a worker again; while running, when the worker counts as lost.
    due_at = models.DateTimeField()
    percent = models.PositiveSmallIntegerField(default=0)
    note = models.TextField(blank=True, help_text="What the job is doing, or why it failed.")
    result = models.JSONField(null=True)
    # For a job that is split among workers: see `splitting`.
    helps = models.ForeignKey("self", models.CASCADE, null=True, related_name="helpers")
    part = models.PositiveIntegerField(default=0, help_text="The one that it has in hand.")
    ledger = models.JSONField(default=dict)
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
