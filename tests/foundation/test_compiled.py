import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ObjectDoesNotExist
from django.forms import model_to_dict

from decks.builder.models import Deck
from foundation.accounts.actors import SYSTEM, Visitor
from foundation.accounts.models import User
from foundation.compiled import compiled
from tests.tournaments.running import guest, pair, seat
from tournaments.events.models import Event, Match, Seat


def test_rows_and_their_relations_are_those_of_the_queryset(new_event, django_assert_num_queries):
    def rows(event):
        return Match.objects.filter(round__event=event).select_related("round__event__format", "a", "b")

    def contents(matches):
        parts = [(each, each.round, each.event, each.event.format, each.a, each.b) for each in matches]
        return [[part and model_to_dict(part) for part in each] for each in parts]

    matches_of = compiled(rows)
    for event in (new_event("ABC"), new_event("DE")):
        pair(event)
        expected = contents(rows(event))
        with django_assert_num_queries(1):
            assert contents(matches_of(event)) == expected != []


def test_each_reader_gets_what_is_theirs_whoever_asked_first(cast, new_event, deck):
    event = new_event("ABCD")
    pair(event, preview=True)
    a, b = seat(event, "A"), seat(event, "B")
    b.player.user = cast.player
    b.player.save()
    readers = [cast.judge, cast.outsider, cast.owner, cast.player, SYSTEM, AnonymousUser()]
    readers += [guest(a), guest(b), guest(a, b), Visitor("key", [a.link])]
    for query in (Match.objects.visible_to, Seat.objects.held_by, Deck.objects.visible_to):
        run = compiled(query)
        expected = [list(query(reader)) for reader in readers]
        assert [run(reader) for reader in readers] == expected
        assert [] in expected != [[]] * len(readers)


def test_values_stay_values(new_event):
    event = new_event("AB")
    named = compiled(lambda pks, name: Event.objects.filter(pk__in=pks, name=name).values_list("pk", "date"))
    assert named((0, event.pk), event.name) == [(event.pk, event.date)]
    assert named((0, event.pk), "' OR '%s' = '%s") == named((), event.name) == named((2**70,), "") == []


def test_a_query_that_would_keep_its_first_argument_is_refused(cast):
    with pytest.raises(TypeError, match="computes with"):
        compiled(lambda name: User.objects.filter(username__startswith=name))("ann")
    with pytest.raises(ObjectDoesNotExist):
        compiled(lambda user: User.objects.filter(is_judge=user.is_judge))(cast.judge)
