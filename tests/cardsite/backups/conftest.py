import uuid
from contextlib import ExitStack

import pytest

from cardsite.backups.saving import back_up
from cardsite.set_up import set_up_embedded_database
from tests.compatibility.releases import RELEASES
from tests.places import Place


@pytest.fixture(autouse=True)
def _places_only(django_db_blocker):
    with django_db_blocker.unblock():
        yield


@pytest.fixture(scope="session")
def original(tmp_path_factory, django_db_blocker):
    """The latest sample's embedded site, which has rows in nearly every table. Tests use copies."""
    with django_db_blocker.unblock(), Place(tmp_path_factory.mktemp("home"), embedded=True) as place:
        place.file.write_bytes(RELEASES[-1].read("site.sqlite3"))
        with place.inside():
            set_up_embedded_database()
            back_up(place.home / "site.backup")
    return place


@pytest.fixture(scope="session")
def restored(original, tmp_path_factory):
    """The same, on the database that the tests run on."""
    with Place(tmp_path_factory.mktemp("home")) as place:
        if place.file:
            place.copy_from(original)
        else:
            assert place.run("restore", original.home / "site.backup").returncode == 0
        yield place


@pytest.fixture
def backup(original):
    return original.home / "site.backup"


@pytest.fixture
def new_place(tmp_path):
    with ExitStack() as stack:
        yield lambda **kind: stack.enter_context(Place(tmp_path / uuid.uuid4().hex, **kind))


@pytest.fixture
def here(new_place, restored):
    with new_place().copy_from(restored).inside() as place:
        yield place


@pytest.fixture
def embedded(new_place, original):
    with new_place(embedded=True).copy_from(original).inside() as place:
        yield place
