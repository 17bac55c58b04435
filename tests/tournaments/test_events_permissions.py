"""Every service, as each kind of person."""

from types import SimpleNamespace

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction

from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from tests.tournaments.running import guest, match_of, pair, seat
from tournaments.events import (
    attendance,
    deck_lists,
    editing,
    entries,
    judging,
    organisations,
    penalties,
    results,
    roster,
    rounds,
    services,
    teams,
)

OWNER = {"owner"}
ORGANISERS = OWNER | {"organiser"}
STAFF = ORGANISERS | {"judge"}
HOLDER = STAFF | {"player"}
TABLE = HOLDER | {"opponent"}

# The service, who may use it, the world's things that it takes, and its other arguments.
SERVICES = [
    (organisations.rename, OWNER, "organisation", {"name": "Shop"}),
    (organisations.set_role, OWNER, "organisation", {"username": "player", "role": "judge"}),
    (roster.add_regulars, ORGANISERS, "organisation", {"names": ["Z"]}),
    (roster.edit_player, ORGANISERS, "player", {"name": "Z"}),
    (services.create_event, ORGANISERS, "organisation format date", {"name": "Cup"}),
    (services.change_event, ORGANISERS, "event", {"name": "Other"}),
    (services.publish_lists, ORGANISERS, "event", {"published": True}),
    (services.finish_event, ORGANISERS, "event", {}),
    (services.reopen_event, ORGANISERS, "event", {}),
    (services.repeat_event, ORGANISERS, "event", {}),
    (services.delete_event, ORGANISERS, "event", {}),
    (entries.add_players, ORGANISERS, "event", {"names": ["Z"]}),
    (entries.renew_link, HOLDER, "seat", {}),
    (attendance.change_entry, ORGANISERS, "entry", {"paid": True}),
    (attendance.check_in_everybody, ORGANISERS, "event", {}),
    (attendance.mark_no_show, ORGANISERS, "entry", {}),
    (attendance.admit, ORGANISERS, "entry", {}),
    (attendance.drop, HOLDER, "entry", {}),
    (teams.add_member, ORGANISERS, "entry", {"name": "Z"}),
    (teams.invite, HOLDER, "entry", {"username": "player"}),
    (teams.renew_invitation, HOLDER, "entry", {}),
    (teams.set_lineup, HOLDER, "entry", {"seats": []}),
    (teams.remove_member, HOLDER, "seat", {}),
    (deck_lists.register_deck, HOLDER, "seat deck", {}),
    (deck_lists.register_deck_log, HOLDER, "seat", {"code": "7QX2"}),
    (deck_lists.accept_deck, STAFF, "seat", {}),
    (rounds.pair_next_round, ORGANISERS, "event", {}),
    (rounds.pair_fixtures, ORGANISERS, "event", {"dues": []}),
    (rounds.publish_round, ORGANISERS, "event", {}),
    (rounds.undo_round, ORGANISERS, "event", {}),
    (rounds.set_clock, STAFF, "event", {"running": True}),
    (editing.pair_by_hand, ORGANISERS, "event a", {"b": None}),
    (results.report_result, TABLE, "match", {"wins": {}, "draws": 1}),
    (results.clear_result, STAFF, "match", {}),
    (results.accept_reports, STAFF, "event", {}),
    (judging.call_judge, TABLE, "match", {}),
    (judging.answer_calls, STAFF, "match", {}),
    (judging.extend_time, STAFF, "match", {"minutes": 3}),
    (judging.check_deck, STAFF, "seat", {}),
    (penalties.give_penalty, STAFF, "seat", {"kind": "warning", "reason": "Late"}),
    (penalties.withdraw_penalty, STAFF, "penalty", {}),
]


@pytest.fixture
def world(new_event, cast, classic, deck):
    event = new_event("ABCD")
    pair(event)
    match, own = match_of(event, "A"), seat(event, "A")
    deck.visibility = "public"
    deck.save()
    organisations.set_role(organisation=event.organisation, username="editor", role="organiser", by=SYSTEM)
    services.create_event(name="Rival", format=classic, date=event.date, by=cast.outsider)
    actors = {
        "owner": cast.organiser,
        "organiser": cast.editor,
        "judge": cast.judge,
        "player": guest(own),
        "opponent": guest(*next(each for each in match.entries if each != own.entry).members),
        "another table": guest(*match.round.matches.exclude(pk=match.pk).get().a.members),
        "another organisation": cast.outsider,
        "visitor": guest(),
    }
    penalty = penalties.give_penalty(seat=own, kind="caution", reason="Late", by=SYSTEM)
    things = {"event": event, "organisation": event.organisation, "format": classic, "date": event.date}
    things |= {"entry": own.entry, "a": own.entry, "seat": own, "player": own.player}
    return SimpleNamespace(actors=actors, things=things | {"match": match, "deck": deck, "penalty": penalty})


def is_permitted(service, arguments):
    try:
        with transaction.atomic():
            service(**arguments)
            transaction.set_rollback(True)
    except PermissionDenied:
        return False
    except Refused:
        pass
    return True


def test_who_may_use_each_service(world):
    for service, allowed, takes, others in SERVICES:
        arguments = {name: world.things[name] for name in takes.split()} | others
        permitted = {
            role for role, by in world.actors.items() if is_permitted(service, arguments | {"by": by})
        }
        assert permitted == allowed, service.__name__
