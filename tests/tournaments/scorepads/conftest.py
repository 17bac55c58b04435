import pytest

from tests.tournaments.running import pair
from tests.tournaments.scorepads.phones import Phone
from tournaments.scorepads.services import open_pad


@pytest.fixture
def table(new_event, cast):
    """A first-round match, and a judge's phone with its pad."""

    def paired(names="AB", board=0, **chosen):
        match = pair(new_event(names, **chosen)).matches.first()
        return match, Phone(open_pad(match=match, board=board, by=cast.judge), cast.judge)

    return paired
