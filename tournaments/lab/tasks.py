from celery import shared_task
from django.utils import timezone

from tournaments.lab import services


@shared_task(name="lab.clear-away")
def clear_away() -> None:
    services.clear_away(timezone.now())
