from celery import shared_task

from tournaments.play import uploads


@shared_task(name="play.clear-away")
def clear_away() -> None:
    uploads.clear_away()
