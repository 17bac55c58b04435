"""How much of the workers anybody may ask for. The site's own jobs are bounded by whatever starts them."""

from typing import Final

from foundation.accounts.actors import SYSTEM, Actor, Visitor, links_of, runs_the_site, user_of
from foundation.errors import Refused
from foundation.jobs.models import Job
from foundation.locks import fingerprint, take_lock
from foundation.throttles.counting import spend
from foundation.throttles.limits import JOBS, VISITORS_JOBS

MAX_PER_USER: Final = 20
MAX_PER_GUEST: Final = 3
MAX_OF_ALL_GUESTS: Final = 60  # since a browser can become a new guest at will


def guest_mark(actor: Actor) -> str:
    """Tells apart those without an account, and gives none of their keys away."""
    if actor is SYSTEM or user_of(actor):
        return ""
    return fingerprint(actor.key if isinstance(actor, Visitor) else sorted(links_of(actor))[:1])


def require_room(by: Actor) -> None:
    """In the transaction that adds the job."""
    waiting = Job.objects.asked_for().unfinished()
    if user := user_of(by):
        take_lock(f"jobs of {user.pk}")
        if waiting.filter(requested_by=user).count() >= MAX_PER_USER:
            raise Refused(f"You have {MAX_PER_USER} jobs waiting. Let some finish first.")
        if not runs_the_site(user):
            spend(JOBS, user.pk)
    elif mark := guest_mark(by):
        take_lock("jobs of guests")
        if waiting.filter(guest=mark).count() >= MAX_PER_GUEST:
            raise Refused(f"You have {MAX_PER_GUEST} jobs waiting. Let one finish first, or sign in.")
        if waiting.exclude(guest="").count() >= MAX_OF_ALL_GUESTS:
            raise Refused("The workers are busy with other visitors' jobs. Try again soon, or sign in.")
        spend(VISITORS_JOBS, "")
