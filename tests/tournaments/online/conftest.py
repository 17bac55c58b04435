from datetime import timedelta
from random import Random
from types import SimpleNamespace

import pytest
from django.utils import timezone

from tests.tournaments.online.sitting import challenge, work
from tournaments.online import scheduling, uptime


class Time:
    """It stands still unless told."""

    def __init__(self):
        self.now = timezone.now()

    def jump(self, seconds):
        """With the scheduler down."""
        self.now += timedelta(seconds=seconds)

    def run(self, seconds):
        """With the site up. Days would take too many beats, so the silence that counts is stretched."""
        scheduling.keep_time()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(uptime, "LONGEST_SILENCE", seconds + 1)
            self.jump(seconds)
            scheduling.keep_time()
        work()


@pytest.fixture(autouse=True)
def same_shuffles(request, monkeypatch):
    """Each test is dealt the same games on every run."""
    chance = Random(request.node.name)
    seeded = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("tournaments.events.models.events.secrets", seeded)


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    return time


@pytest.fixture
def two(cast):
    return [cast.player, cast.opponent]


@pytest.fixture
def four(cast):
    return [cast.player, cast.editor, cast.opponent, cast.judge]


@pytest.fixture
def table(two):
    return challenge(*two)
