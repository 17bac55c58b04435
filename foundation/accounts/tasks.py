from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from foundation.accounts.models import EmailLink, PasswordLink
from foundation.throttles.counting import forget_the_whole


@shared_task(name="accounts.clear-away")
def clear_away() -> None:
    """What has run out. None of it works any longer, but any visitor can add to it."""
    SessionStore.clear_expired()
    for kind in (EmailLink, PasswordLink):
        kind.objects.filter(created_at__lt=timezone.now() - kind.lifetime).delete()
    forget_the_whole()
