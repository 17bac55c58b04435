import pytest

from decks.formats.models import Format
from tournaments.events import organisations
from tournaments.leagues import seasons


@pytest.fixture
def new_season(cast, classic):
    """Unless told: 5, 3, 2 and 1 by placing, 3 a win, 1 a draw and 1 for attendance."""

    def create(*, name="Winter", format=classic, **chosen):
        season = seasons.create_season(name=name, format=format, by=cast.organiser, **chosen)
        organisations.set_role(
            organisation=season.organisation, username="judge", role="judge", by=cast.organiser
        )
        return season

    return create


@pytest.fixture
def season(new_season):
    return new_season()


@pytest.fixture
def tag(db):
    return Format.objects.named("vanguard-tag")
