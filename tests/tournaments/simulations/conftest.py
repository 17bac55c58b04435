import pytest

from decks.formats.models import Format
from tests.tournaments.simulations.bots import with_decks


@pytest.fixture
def decked(new_event, cast):
    """Makes events in which everybody has a starter deck."""

    def create(names="ABCD", slug="vanguard-classic", **chosen):
        return with_decks(new_event(names, format=Format.objects.named(slug), **chosen), cast.organiser)

    return create
