"""Each game's starter decks, from their page to an event."""

from datetime import date

import pytest
from django.utils.html import escape

from decks.builder.edits import change_count
from decks.builder.models import Deck
from decks.builder.reading import read_deck
from decks.builder.starters import own_copy, starters_of
from decks.formats.models import Format
from decks.games.registry import GAMES
from tests.tournaments.running import seat

pytestmark = pytest.mark.usefixtures("db")


def test_every_format_that_the_engine_plays_takes_every_starter_of_its_game():
    formats = Format.objects.exclude(rule_set="")
    assert {each.game for each in formats} == set(GAMES)
    for format_ in formats:
        for starter in format_.of_game.starter_decks:
            contents = read_deck(starter.text, format_)
            verdict = contents.verdict(date(2026, 1, 2))
            assert (verdict.legal, verdict.verified) == (True, True), (format_, starter.name)
            assert not contents.unplayable


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_visitor_takes_any_starter(game, client):
    page, listed = client.get("/decks/starters/").text, client.get("/api/v1/decks/starters/").json()
    for slug, starter in starters_of(game).items():
        address = f"/decks/starters/{game.slug}/{slug}/"
        assert address in page
        assert {"game": game.slug, "name": starter.name, "text": starter.text} in listed
        assert "Legal in" in client.post(address, follow=True).text
    assert Deck.objects.filter(format__game=game.slug, visibility="private").count() == len(
        game.starter_decks
    )


def test_a_copy_serves_again_until_it_is_changed(classic, cast):
    def take(by):
        return own_copy(starter=classic.of_game.starter_decks[0], format=classic, by=by)

    first = take(cast.player)
    assert take(cast.player) == first != take(cast.opponent)
    change_count(deck=first, card="TD01/016EN", change=-1, by=cast.player)
    assert take(cast.player) != first


@pytest.mark.parametrize("format_", ["vanguard-classic", "buddyfight", "farmilliar"])
def test_a_player_or_a_guest_enters_with_a_starter(format_, new_event, cast, as_user):
    event = new_event(format=Format.objects.named(format_))
    slug, starter = list(starters_of(event.format.of_game).items())[-1]
    player, guest = as_user(cast.player), as_user(None)
    assert f'value="{slug}">{escape(starter.name)}' in player.get(event.get_absolute_url()).text
    player.post(f"{event.get_absolute_url()}sign-up/", {"deck": slug})
    guest.post(f"{event.get_absolute_url()}sign-up/", {"name": "Kai"})
    guest.post(seat(event, "Kai").get_absolute_url(), {"deck": slug})
    for name in ("player", "Kai"):
        assert (seat(event, name).revision.name, seat(event, name).deck_accepted) == (starter.name, True)


def test_a_format_that_the_engine_does_not_play_offers_none(new_event, cast, as_user):
    event = new_event(format=Format.objects.named("vanguard-standard"))
    assert "Starter decks" not in as_user(cast.player).get(event.get_absolute_url()).text
