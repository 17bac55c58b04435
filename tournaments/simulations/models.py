from django.db import models

from engine.core.randomness import commitment
from foundation.jobs.models import Job
from tournaments.events.models import Match, new_seed


class Simulation(models.Model):
    """The engine's try at a match. The seed is fixed at the first request, so asking again is no re-roll."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="simulation")
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    job = models.ForeignKey(Job, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Simulation of {self.match}"

    @property
    def seed_hash(self) -> str:
        return commitment(self.seed)
