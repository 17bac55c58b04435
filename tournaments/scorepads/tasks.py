from celery import shared_task

from tournaments.scorepads import services


@shared_task(name="scorepads.clear-away")
def clear_away() -> None:
    services.clear_away()
