"""With every worker stopped, one user asks for work over and over. The queue stays short, by every route."""

from contextlib import suppress

import pytest
from django.utils import timezone

from foundation.errors import Refused
from foundation.jobs import limits
from foundation.jobs.models import Job
from foundation.jobs.services import enqueue
from tests.cardsite.crew import Nothing
from tests.cardsite.errands import ERRANDS, Kit, table_awaiting_a_bot
from tests.decks.test_public_lists import served, small_lists  # noqa: F401
from tests.tournaments.online import sitting
from tests.tournaments.running import pair
from tests.tournaments.simulations.bots import sources, tick, with_decks
from tournaments.events import organisations
from tournaments.events.entrants import pasted
from tournaments.events.services import create_event
from tournaments.online import limits as table_limits
from tournaments.online import moves
from tournaments.simulations import policy


def waiting():
    return Job.objects.unfinished().count()


@pytest.mark.parametrize("kind", [kind for kind in ERRANDS if not kind.startswith("online.")])
def test_a_job_counts_against_whoever_asked_for_it(kind, cast, new_event, request):
    asker = next(ERRANDS[kind](Kit(cast, new_event, request.getfixturevalue))).requested_by
    for _ in range(limits.MAX_PER_USER - 1):
        enqueue(Nothing, title="Room", by=asker)
    with pytest.raises(Refused, match="You have 20 jobs waiting"):
        enqueue(Nothing, title="No room", by=asker)


def test_bots_wait_at_no_more_tables_than_an_account_may_have(cast, monkeypatch):
    monkeypatch.setattr(table_limits, "MAX_PER_USER", 2)
    table_awaiting_a_bot(cast.player)
    moves.concede(table=sitting.challenge(cast.player, cast.opponent), game=1, by=cast.player)
    with pytest.raises(Refused, match="unfinished games"):
        table_awaiting_a_bot(cast.player)
    assert waiting() == 2


def test_a_table_has_one_job_however_often_its_player_concedes(cast):
    table = table_awaiting_a_bot(cast.player)
    for _ in range(5):
        with suppress(Refused):
            moves.concede(table=sitting.fresh(table), game=1, whole_match=True, by=cast.player)
    assert waiting() == 1


def test_events_for_bots_wait_their_turn_in_however_many_organisations(cast, classic, monkeypatch):
    def for_bots(organisation, by):
        event = create_event(
            name="Cup",
            format=classic,
            date=timezone.localdate(),
            organisation=organisation,
            entrants=pasted("A\nB", teams=False),
            played="simulated",
            by=by,
        )
        pair(with_decks(event, by))
        return event

    monkeypatch.setattr(policy, "MAX_ORDERS_A_FOUNDER", 2)
    many = [for_bots(f"Shop {number}", cast.outsider) for number in range(4)]
    for event in many:  # so that they might seem to be somebody else's
        for name, role in (("organiser", "owner"), ("outsider", "")):
            organisations.set_role(
                organisation=event.organisation, username=name, role=role, by=cast.outsider
            )
    other = for_bots("Club", cast.organiser)
    for _ in range(2):
        policy.apply_policies(timezone.now())
    assert [event.simulation_orders.count() for event in (*many, other)] == [1, 1, 0, 0, 1]
    tick(), tick()
    assert [sources(event) for event in (*many, other)] == [["simulated"]] * 5
