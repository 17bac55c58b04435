from django.conf import settings
from django.db import models


class AuditEntry(models.Model):
    """Names its subject by value, so that the entry outlives it."""

    at = models.DateTimeField(auto_now_add=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    verb = models.CharField(max_length=60)
    subject_type = models.CharField(max_length=60)
    subject_id = models.CharField(max_length=60)
    details = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["subject_type", "subject_id"])]

    def __str__(self) -> str:
        return f"{self.author or 'The system'} {self.verb}"

    @property
    def author(self) -> str | None:
        """A username, or the neutral name that a deleted account has left behind."""
        return self.user.username if self.user else self.details.get("by")
