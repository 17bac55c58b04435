from celery import shared_task

from decks.builder import services


@shared_task(name="builder.clear-away")
def clear_away() -> None:
    services.clear_away(most=100)
