from django.db import models


class Milestone(models.Model):
    """Something that happens to a site only once."""

    name = models.CharField(max_length=40, primary_key=True)
    reached_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
