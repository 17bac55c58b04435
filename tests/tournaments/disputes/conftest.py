import pytest

from tests.tournaments.disputes.cases import open_on
from tournaments.events.models import Match


@pytest.fixture
def duel(match, cast):
    """The match, with `player` and TD01 as its first side whatever the draw."""
    player = match.side_of(cast.player)
    opponent = match.side_of(cast.opponent)
    Match.objects.filter(pk=match.pk).update(a=player, b=opponent)
    return Match.objects.get(pk=match.pk)


@pytest.fixture
def case(duel, cast):
    return open_on(duel, cast.player)
