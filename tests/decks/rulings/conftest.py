import pytest

from decks.rulings.models import Ruling
from foundation.accounts.models import User


@pytest.fixture
def judge(db):
    return User.objects.create_user("rules-judge", is_judge=True)


@pytest.fixture
def no_rulings(db, shipped_data):
    Ruling.objects.all().delete()
