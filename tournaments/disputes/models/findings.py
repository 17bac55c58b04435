from functools import cached_property
from typing import Any

import msgspec
from django.db import models
from django.urls import reverse

from engine.core import positions, records
from engine.core.positions import AnyPosition
from engine.rulesets import RULE_SETS
from foundation.jobs.models import Job
from tournaments.disputes.models.cases import Case, Evidence
from tournaments.disputes.reports import Report


class Finding(models.Model):
    """A question to the engine, and in time its report. It keeps its own copy of what it was asked about."""

    class Kind(models.TextChoices):
        RECORD = "record", "Verification"
        POSITION = "position", "Position"
        ESTIMATE = "estimate", "Estimate"

    case = models.ForeignKey(Case, models.CASCADE, related_name="findings")
    kind = models.CharField(max_length=10, choices=Kind)
    subject = models.CharField(max_length=30, blank=True, help_text="A record's key. Empty for a position.")
    title = models.CharField(max_length=200)
    evidence = models.ForeignKey(Evidence, models.CASCADE, null=True, related_name="findings")
    document = models.TextField(help_text="The record or the position.")
    after = models.PositiveIntegerField(
        null=True, help_text="How many of a record's actions are estimated from."
    )
    playouts = models.PositiveIntegerField(default=0)
    fingerprint = models.CharField(max_length=16, help_text="Of the question, which is asked only once.")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    tally = models.JSONField(null=True, help_text="Of the playouts so far.")
    reported = models.JSONField(null=True)
    asked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("case-finding", args=[self.case.code, self.pk])

    @property
    def report(self) -> Report | None:
        return msgspec.convert(self.reported, Report) if self.reported else None

    @property
    def is_waiting(self) -> bool:
        return not self.reported and self.job is not None and self.job.is_unfinished

    @property
    def is_cut_short(self) -> bool:
        return not (self.reported or self.is_waiting)

    @property
    def is_of_a_position(self) -> bool:
        return not self.subject

    @cached_property
    def position(self) -> AnyPosition:
        return positions.decode(self.document, RULE_SETS)

    @cached_property
    def record(self) -> records.Record[Any]:
        return records.decode(self.document, RULE_SETS)
