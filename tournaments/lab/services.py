import datetime

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q

from foundation.accounts.actors import SYSTEM, Actor, Visitor, user_of
from foundation.accounts.models import User
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.jobs.limits import guest_mark
from foundation.jobs.models import Job
from foundation.jobs.runner import end
from foundation.jobs.services import enqueue
from tournaments.events.models.entries import new_link
from tournaments.lab.jobs import PlayStudy, part_size_of
from tournaments.lab.limits import KEEP_FOR, MAX_KEPT, MAX_KEPT_OF_ALL_GUESTS, MAX_RUNNING
from tournaments.lab.models import Study
from tournaments.lab.planning import Terms, propose
from tournaments.play.models import GamePlayer, PlayedGame


def start_study(*, terms: Terms, by: Actor) -> Study:
    """A guest's browser must keep the study's `link`, or lose sight of it."""
    proposal = propose(terms, by)  # it only reads, and a large field would keep other writers waiting
    plan, subject = proposal.plan, proposal.subject
    with transaction.atomic():
        # This takes the lock on the asker's jobs, under which the counts are sure.
        job = enqueue(PlayStudy, title=proposal.title, by=by, part_size=part_size_of(plan))
        if by is not SYSTEM:
            _require_room(by)
        study = Study.objects.create(
            user=user_of(by),
            job=job,
            subject=subject.handle,
            terms=terms._asdict(),
            rules=plan.rules,
            bot=plan.bot,
            seed=plan.seed,
            names=proposal.names,
            changes=proposal.changes,
            caveats=proposal.caveats,
            plan=msgspec.json.encode(plan).decode(),
            games=plan.games * plan.matchups,
        )
        audit(by, "started", study)
    return study


@transaction.atomic
def stop_study(*, study: Study, by: Actor) -> None:
    """The games so far stand."""
    _require_asker(by, study)
    if not _stop(study):
        raise Refused("The study has already ended.")
    audit(by, "stopped", study)


@transaction.atomic
def remove_study(*, study: Study, by: Actor) -> None:
    _require_asker(by, study)
    _stop(study)
    audit(by, "removed", study)
    PlayedGame.objects.filter(pk__in=list(study.samples.values_list("game", flat=True))).delete()
    study.delete()


@transaction.atomic
def adopt_studies(visitor: Visitor, user: User) -> None:
    """What somebody began before signing in becomes theirs, on every device."""
    for study in Study.objects.filter(user=None, job__guest=guest_mark(visitor)).defer("plan"):
        # First, as it waits for a worker that is storing samples.
        Job.objects.filter(Q(pk=study.job_id) | Q(helps=study.job_id)).update(requested_by=user, guest="")
        study.user, study.link = user, new_link()  # so that the browser keeps nothing once they sign out
        study.save(update_fields=["user", "link"])
        GamePlayer.objects.filter(game__in=study.samples.values("game")).update(user=user, link=study.link)
        audit(user, "kept", study)


def clear_away(now: datetime.datetime) -> None:
    for study in Study.objects.visible_to(SYSTEM).filter(created_at__lt=now - KEEP_FOR):
        remove_study(study=study, by=SYSTEM)


def _require_room(by: Actor) -> None:
    theirs = Study.objects.visible_to(by)
    if theirs.filter(job__state__in=Job.UNFINISHED).count() >= MAX_RUNNING:
        raise Refused(f"You have {MAX_RUNNING} studies under way. Let one finish, or stop it.")
    if theirs.count() >= MAX_KEPT:
        raise Refused(f"You can keep {MAX_KEPT} studies. Remove one first.")
    if not user_of(by) and Study.objects.filter(user=None).count() >= MAX_KEPT_OF_ALL_GUESTS:
        raise Refused("The lab has no more room for studies without an account. Sign in first.")


def _require_asker(actor: Actor, study: Study) -> None:
    if not Study.objects.visible_to(actor).contains(study):
        raise PermissionDenied("Only whoever started a study may do this.")


def _stop(study: Study) -> bool:
    """It waits for a worker that is storing a part, and none stores another."""
    return bool(end(Job.objects.filter(pk=study.job_id).unfinished(), Job.State.CANCELLED, ""))
