"""Killing a worker or the broker during each kind of job loses nothing and counts nothing twice."""

from contextlib import contextmanager
from datetime import timedelta
from math import inf

import msgspec
import pytest
from django.apps import apps
from django.db import transaction

from cardsite.models import Presence
from foundation.jobs.kinds import KINDS, Unfinished
from foundation.jobs.models import Job, JobFile
from foundation.jobs.queues import BULK
from foundation.jobs.runner import LEASES
from tests.cardsite.crew import COMMITTED, COMPUTED, WRITTEN, Crew, Embedded, Redis, finished, skip_the_wait
from tests.cardsite.errands import ERRANDS, Kit, table_awaiting_a_bot
from tests.data import card_file, card_row
from tests.decks.test_public_lists import served, small_lists  # noqa: F401
from tests.site import eventually
from tests.tournaments.lab.studying import in_parts_of, report_of, started, studied
from tests.tournaments.online.sitting import fresh
from tests.tournaments.simulations.bots import sources, with_decks
from tournaments.online.models import Heartbeat
from tournaments.simulations.services import simulate_event


@pytest.fixture
def kit(transactional_db, cast, new_event, request, monkeypatch):
    # Or a busy machine would cut a bot's job short, and no two runs of it need agree.
    monkeypatch.setattr("tournaments.online.tasks.MAX_BOT_SECONDS", inf)
    return Kit(cast, new_event, request.getfixturevalue)


@pytest.fixture
def crew(kit, tmp_path, request):
    crew = Crew(tmp_path, getattr(request, "param", Embedded)(tmp_path))
    yield crew
    crew.kill_everything()


def census():
    """How many rows there are of everything but the jobs themselves, and the processes' signs of life."""
    models = set(apps.get_models()) - {Job, JobFile, Heartbeat, Presence}
    return {model._meta.label: model._base_manager.count() for model in models}


def undisturbed(job):
    """The rows and the result that one plain run of the job leaves. Nothing of it is kept."""
    with transaction.atomic():
        kind = KINDS[job.kind](job)
        while isinstance(result := kind.store(kind.compute(lambda *_: None)), Unfinished):
            pass
        rows = census()
        transaction.set_rollback(True)
    return rows, msgspec.json.decode(msgspec.json.encode(result))


@contextmanager
def done_exactly_once(kind, kit):
    errand = ERRANDS[kind](kit)
    job = next(errand)
    assert job.kind == kind
    expected = undisturbed(job)
    skip_the_wait(job)
    yield job
    finished(job)
    assert (census(), job.result) == expected
    next(errand, None)


def test_every_kind_of_job_is_tried():
    assert set(ERRANDS) == {name for name, kind in KINDS.items() if not kind.__module__.startswith("tests.")}


@pytest.mark.parametrize("kind", ERRANDS)
def test_workers_die_at_every_moment_and_one_comes_back_from_the_dead(kind, kit, crew):
    with done_exactly_once(kind, kit) as job:
        before = census()
        crew.kill(crew.start_until(kind, COMPUTED))
        crew.kill(crew.take_over(job, until=WRITTEN))
        assert census() == before
        given_up_for_lost = crew.take_over(job, until=COMPUTED)
        crew.kill(crew.take_over(job, until=COMMITTED))
        crew.release(given_up_for_lost)
        crew.prove_it_works(job.queue)
    assert job.attempt >= 4


@pytest.mark.parametrize("crew", [Redis], indirect=True)
@pytest.mark.parametrize("kind", ERRANDS)
def test_redis_dies_and_comes_back_empty(kind, kit, crew):
    with done_exactly_once(kind, kit) as job:
        worker = crew.start_until(kind, COMPUTED)
        crew.broker.kill()
        crew.set_trap(kind, COMMITTED)
        crew.release(worker)
        crew.release(crew.trapped())  # it has stored its work with no broker at all
        crew.broker.start()
        finished(job)
        crew.prove_it_works(job.queue)


@pytest.mark.parametrize("kind", ERRANDS)
def test_the_embedded_broker_is_lost_with_every_process(kind, kit, crew):
    with done_exactly_once(kind, kit) as job:
        crew.start_until(kind, WRITTEN)
        crew.kill_everything()
        skip_the_wait(job)
        crew.start()


def test_a_bot_moves_while_a_long_simulation_has_its_worker(kit, crew):
    event = with_decks(kit.new_event("ABCD"), kit.cast.organiser)
    simulation = simulate_event(event=event, by=kit.cast.organiser).job
    crew.start_until(simulation.kind, COMPUTED)
    table = table_awaiting_a_bot(kit.cast.player)
    finished(table.job)
    assert (fresh(table).asked, sources(event)) == (0, ["", ""])


@pytest.mark.parametrize("crew", [Embedded, Redis], indirect=True)
def test_two_workers_share_a_study_and_the_death_of_one_changes_nothing(kit, crew, deck, monkeypatch):
    alone = studied(deck, kit.cast.player, games=8).study
    in_parts_of(2, monkeypatch)
    monkeypatch.setitem(LEASES, BULK, timedelta(minutes=2))  # the first is frozen while the second starts
    study = started(deck, kit.cast.player, games=8)
    skip_the_wait(study.job)
    first = crew.start_until(study.job.kind, COMMITTED)  # of the first part, which no other may overtake
    crew.set_trap(study.job.kind, COMPUTED)
    crew.release(first)
    assert crew.trapped() is first
    crew.set_trap(study.job.kind, COMPUTED)
    crew.add_worker(study.job.queue)
    second = crew.trapped()
    assert Job.objects.filter(state="running").count() == 2
    crew.kill(second)
    skip_the_wait(study.job)
    crew.release(first)
    finished(study.job)
    assert report_of(study).study.counts == alone.counts


def test_a_served_site_takes_work_while_redis_is_dead_and_does_it_afterwards(site, tmp_path, request):
    broker = Redis(tmp_path)
    request.addfinalizer(broker.kill)
    broker.start()
    site.environment["CELERY_BROKER_URL"] = broker.url
    owner = site.serve().as_owner()

    def upload(card):
        return f"jobs/{owner.upload('cards/vanguard/import/', card_file(card).encode())['id']}/"

    first = upload(card_row("Before", "BT50/001EN"))
    eventually(lambda: owner.call(first)["state"] == "done")
    broker.kill()
    second = upload(card_row("Meanwhile", "BT50/002EN"))
    broker.start()
    eventually(lambda: owner.call(second)["state"] == "done")
    assert owner.call(second)["result"]["created"] == 1
