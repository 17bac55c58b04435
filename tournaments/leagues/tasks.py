from celery import shared_task
from django.utils import timezone

from tournaments.leagues.deadlines import enforce_deadlines


@shared_task(name="leagues.deadlines")
def deadlines() -> None:
    enforce_deadlines(timezone.now())
