from django.db import models

from tournaments.disputes.models.cases import Case


class Sketch(models.Model):
    """The table that a case's judges are setting up, kept after every tap."""

    case = models.OneToOneField(Case, models.CASCADE, primary_key=True, related_name="sketch")
    states = models.JSONField(default=list, help_text="Each a board and its moves. Undo drops the last.")
    taps = models.JSONField(default=list, help_text="Fingerprints of the latest edits' keys.")

    def __str__(self) -> str:
        return f"The table of {self.case}"
