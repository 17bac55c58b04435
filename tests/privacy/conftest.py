import pytest

from tests.privacy.lives import live


@pytest.fixture
def life(cast):
    return live(cast)
