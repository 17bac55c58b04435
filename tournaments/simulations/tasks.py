from celery import shared_task
from django.utils import timezone

from tournaments.simulations.policy import apply_policies


@shared_task(name="simulations.policies")
def policies() -> None:
    apply_policies(timezone.now())
