from celery import shared_task

from tournaments.events.services import repeat_past_events


@shared_task(name="events.repeat")
def repeat() -> None:
    repeat_past_events()
