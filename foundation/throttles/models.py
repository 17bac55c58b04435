from django.db import models


class Allowance(models.Model):
    """What somebody has used of a limit. Without a row, they have all of it."""

    key = models.CharField(max_length=64, primary_key=True, help_text="A keyed hash of the limit and of who.")
    whole_at = models.FloatField(help_text="The Unix time by which all that was used has come back.")

    def __str__(self) -> str:
        return self.key
