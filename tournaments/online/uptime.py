"""Running time: the time of day, less all that passed while the site was down. Clocks use nothing else.

The scheduler's heartbeat is what shows that the site is up, so time also stands still before the first
beat after a restart, when players may already be moving.
"""

from typing import Final

from django.db import transaction
from django.utils import timezone

from foundation.compiled import compiled
from tournaments.online.models import Heartbeat

LONGEST_SILENCE: Final = 8  # seconds between two beats that still count in full
_heartbeats = compiled(lambda: Heartbeat.objects.all())


def running_time() -> float:
    """It stands at 0 until the site's first beat."""
    last = next(iter(_heartbeats()), None)
    return min(timezone.now().timestamp(), last.at + LONGEST_SILENCE) - last.lost if last else 0


@transaction.atomic
def beat() -> None:
    now = timezone.now().timestamp()
    last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now, "lost": now})
    last.lost += max(0, now - last.at - LONGEST_SILENCE)
    last.at = now
    last.save()
