import pytest

from tests.cardsite.world import filled_world


@pytest.fixture(scope="module")
def module_world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), filled_world() as world:
        yield world


@pytest.fixture
def world(module_world, db):
    """Shared by a module's tests, none of which may commit."""
    return module_world
