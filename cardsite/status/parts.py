"""Looking at each part of the site. Whatever is found wrong comes with what to do about it."""

import shutil
import socket
import time
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.db import connection
from django.db.models import Count, Min, Q
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from cardsite.celery import app
from cardsite.checks import check_hosting
from cardsite.models import Presence
from cardsite.release import sites_version
from cardsite.serving.presence import LOST_AFTER
from cardsite.status.report import Part, Problem, Process, Queue, Sign, State, Status
from foundation.accounts.actors import Actor, require_owner
from foundation.jobs.models import Job
from foundation.jobs.queues import BULK, LIVE, QUEUES
from foundation.wording import counted

PATIENCE_SECONDS: Final = 1
LONG_WAIT: Final = {LIVE: timedelta(seconds=10), BULK: timedelta(minutes=5)}
CLOCKS_MAY_DIFFER: Final = timedelta(seconds=2)
LITTLE_DISK, NO_DISK = 2**30, 100 * 2**20
FAILURES_SHOWN: Final = 10


def status_of_the_site(*, by: Actor) -> Status:
    require_owner(by)
    now, version = timezone.now(), sites_version()
    rows = list(Presence.objects.exclude(role=Presence.Role.SWEEP).order_by("role", "name"))
    swept_at = Presence.objects.filter(role=Presence.Role.SWEEP).values_list("seen_at", flat=True).first()
    processes = [_process(row, version, now) for row in rows]
    queues = [_queue(name, processes, now) for name in QUEUES]
    failed = Job.objects.asked_for().filter(state=Job.State.FAILED, queued_at__gte=now - timedelta(days=1))
    parts = [
        _database(),
        _broker(),
        _scheduler(processes, swept_at, now),
        *map(_workers, queues),
        _machines([row for row in rows if now - row.seen_at <= LOST_AFTER], version),
        _failures(failed.count(), failed.filter(queue=LIVE).exists()),
        _email(),
        _disk(),
        _settings(),
    ]
    return Status(version, parts, queues, processes, swept_at, list(failed[:FAILURES_SHOWN]))


def _process(row: Presence, version: str | None, now: datetime) -> Process:
    is_lost = now - row.seen_at > LOST_AFTER
    state: Sign = "lost" if is_lost else "running" if row.version == version else "other-version"
    return Process(row.role, row.name, row.processes, row.version, row.is_compiled, row.seen_at, state)


def _running(processes: Sequence[Process], role: str) -> int:
    return sum(each.count for each in processes if (each.role, each.state) == (role, "running"))


def _queue(name: str, processes: Sequence[Process], now: datetime) -> Queue:
    is_waiting = Q(state=Job.State.QUEUED)
    jobs = (Job.objects.unfinished().filter(queue=name)).aggregate(
        waiting=Count("pk", filter=is_waiting),
        running=Count("pk", filter=~is_waiting),
        since=Min("queued_at", filter=is_waiting),
    )
    wait = max(0, int((now - (jobs["since"] or now)).total_seconds()))
    return Queue(name, _running(processes, name), jobs["waiting"], jobs["running"], wait)


def _database() -> Part:
    with connection.cursor() as cursor:
        if settings.EMBEDDED_DATABASE:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()")
        else:
            cursor.execute("SELECT pg_database_size(current_database())")
        size = filesizeformat(cursor.fetchone()[0])
    series = ".".join(map(str, connection.get_database_version()[:2]))
    return Part("database", "Database", f"{connection.display_name} {series}, holding {size}.")


def _broker() -> Part:
    name, started = "The embedded broker" if settings.EMBEDDED_BROKER else "Redis", time.perf_counter()
    patience = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), PATIENCE_SECONDS)
    options = {"max_retries": 0} | ({} if settings.EMBEDDED_BROKER else patience)
    try:
        with app.connection_for_write(transport_options=options) as broker:
            app.amqp.queues[LIVE].bind(broker.default_channel).queue_declare()
    except Exception as error:  # each broker has its own errors
        remedy = (
            "Restart the site." if settings.EMBEDDED_BROKER else "Start Redis, or mend CELERY_BROKER_URL."
        )
        cause = str(error).partition("\n")[0].rstrip(".")
        text = f"No worker can be woken: {cause}."
        problem = Problem("error", text, f"{remedy} Jobs wait meanwhile, and none is lost.")
        return Part("broker", "Broker", f"{name} does not answer.", [problem])
    return Part("broker", "Broker", f"{name} answered in {(time.perf_counter() - started) * 1000:.0f} ms.")


def _scheduler(processes: Sequence[Process], swept_at: datetime | None, now: datetime) -> Part:
    count, problems = _running(processes, Presence.Role.SCHEDULER), []
    if not count:
        text = "Clocks and deadlines stand still, and lost jobs stay lost."
        problems.append(Problem("error", text, "Start `cardsite serve --only scheduler`."))
    elif not swept_at or now - swept_at > LOST_AFTER:
        remedy = "If it has not just started, see to the broker and the live workers, or else restart it."
        problems.append(Problem("error", "Its messages are not getting through.", remedy))
    swept = f"Its sweep was last noted {_span(now - swept_at)} ago." if swept_at else "It has not swept yet."
    return Part("scheduler", "Scheduler", f"{count or 'None'} running. {swept}", problems)


def _workers(queue: Queue) -> Part:
    command, problems = f"`cardsite work --queue {queue.name}`", []
    wait = timedelta(seconds=queue.oldest_wait_seconds)
    if not queue.workers:
        stopped = "Bots do not move" if queue.name == LIVE else "Imports and simulations do not run"
        problems.append(Problem("error", f"{stopped}.", f"Start {command}."))
    elif wait > LONG_WAIT[queue.name]:
        remedy = f"If the broker answers, add a worker with {command}."
        problems.append(Problem("warning", "Jobs are waiting too long.", remedy))
    waiting = f"{queue.waiting} waiting" + (f", the oldest for {_span(wait)}" if queue.waiting else "")
    summary = f"{counted(queue.workers, 'worker')}. {counted(queue.running, 'job')} running, {waiting}."
    return Part(queue.name, f"{queue.name.capitalize()} queue", summary, problems)


def _machines(recent: Sequence[Presence], version: str | None) -> Part:
    problems = dict.fromkeys(problem for row in recent for problem in _differences(row, version))
    return Part("machines", "Machines", f"The site is set up for {version}.", list(problems))


def _differences(row: Presence, version: str | None) -> Iterator[Problem]:
    if row.version != version:
        yield Problem(
            "warning", f"{row} is on {row.version}.", "Install the site's version there, and restart it."
        )
    if row.time_zone != settings.TIME_ZONE:
        text = f"{row} takes the time zone to be {row.time_zone}, not {settings.TIME_ZONE}."
        yield Problem("warning", text, "Set CARDSITE_TIME_ZONE alike everywhere.")
    # The embedded database is on the same machine, and there a report may wait for the one writer.
    if not settings.EMBEDDED_DATABASE and (error := abs(row.its_clock - row.seen_at)) > CLOCKS_MAY_DIFFER:
        text = f"The clock of {row} is {_span(error)} from the database's, so times are kept wrongly."
        yield Problem("warning", text, "Keep both machines' clocks right with NTP.")


def _failures(count: int, are_any_live: bool) -> Part:
    """Most are no fault of the site's, such as the import of a file that cannot be read."""
    problem = Problem("warning", "An online game may have been broken off.", "Read the live worker's log.")
    return Part(
        "jobs", "Failed jobs", f"{count or 'None'} in the last day.", [problem] if are_any_live else []
    )


def _email() -> Part:
    if not settings.SENDS_EMAIL:
        return Part("email", "E-mail", "Off, so staff reset passwords. CARDSITE_EMAIL_URL switches it on.")
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        # No further, since a monitor may ask every minute, and a mail server minds so many sign-ins.
        socket.create_connection((settings.EMAIL_HOST, settings.EMAIL_PORT), PATIENCE_SECONDS).close()
    except OSError:
        remedy = "Mend CARDSITE_EMAIL_URL, or have that port opened."
        problem = Problem("error", "No e-mail gets out.", remedy)
        return Part("email", "E-mail", f"{server} cannot be reached.", [problem])
    return Part("email", "E-mail", f"{server} can be reached. Try it with `cardsite sendtestemail ADDRESS`.")


def _disk() -> Part:
    disk, problems = shutil.disk_usage(settings.HOME), []
    if disk.free < LITTLE_DISK:
        state: State = "error" if disk.free < NO_DISK else "warning"
        problems.append(Problem(state, "A full disk refuses every result.", "Move old backups off it."))
    summary = f"{filesizeformat(disk.free)} free of {filesizeformat(disk.total)}, at {settings.HOME}."
    return Part("disk", "Disk", summary, problems)


def _settings() -> Part:
    problems = [
        Problem("error" if found.is_serious() else "warning", found.msg, found.hint or "")
        for found in check_hosting()
    ]
    address = (
        f"The public address is {settings.SITE_URL}." if settings.SITE_URL else "No public address is set."
    )
    return Part("settings", "Settings", address, problems)


def _span(span: timedelta) -> str:
    seconds = max(0, int(span.total_seconds()))
    return counted(seconds, "second") if seconds < 120 else counted(seconds // 60, "minute")
