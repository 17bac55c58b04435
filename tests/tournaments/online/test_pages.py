"""The lobby's and the board's forms, and the poll, as a browser sends them."""

import json
from urllib.parse import unquote

import msgspec
import pytest
from django.test import Client
from django.urls import reverse

from tests.tournaments.online.sitting import challenge, fresh, idle, lose, online_round, play, see, sit
from tournaments.events.models import Player
from tournaments.online.judging import pause
from tournaments.online.models import Move, Table
from tournaments.online.views.rows import rows_of

SCRIPT = {"X-Seen": "nothing"}


def browser_of(user=None):
    client = Client()
    if user:
        client.force_login(user)
    return client


def open_tag_challenge(client):
    terms = {"name": "Ann", "deck": starter_in(client, "/play/new/vanguard-tag/"), "best_of": 1}
    return client.post("/play/new/vanguard-tag/", terms | {"hands": "open"}).url


def starter_in(client, address):
    return next(iter(client.get(address).context["form"].fields["deck"].starters))


def test_a_side_that_has_filled_up_is_refused_and_not_swapped_for_the_other(db):
    address = open_tag_challenge(browser_of())
    deck = starter_in(browser_of(), address)
    for name, side in (("Cy", 1), ("Di", 1)):
        assert browser_of().post(address, {"name": name, "deck": deck, "side": side}).status_code == 302

    late = browser_of().post(address, {"name": "Eve", "deck": deck, "side": 1})
    assert late.context["form"].errors == {"side": ["That side is full now."]}
    assert 'value="Eve"' in late.text
    assert Table.objects.get().title == "Ann and … against Cy and Di"


@pytest.mark.parametrize("deck", ["nothing", "a\0b"], ids=["unknown", "with a NUL"])
def test_a_deck_that_is_not_there_is_refused_on_the_form(db, deck):
    address = "/play/new/vanguard-classic/"
    page = browser_of().post(address, {"deck": deck, "best_of": 1})
    assert list(page.context["form"].errors) == ["deck"]
    assert browser_of().get(address, {"deck": deck}).status_code < 500


def test_whoever_comes_too_late_for_the_last_seat_is_told_so(table):
    page = browser_of().post(table.get_absolute_url(), {"name": "Eve", "deck": "any"}, follow=True)
    assert "Every seat is taken, so you are watching." in page.text


def test_a_poll_with_no_news_is_one_query(table, two, django_assert_num_queries):
    address, pulse = table.get_absolute_url(), see(table, two[0]).pulse
    with django_assert_num_queries(1):
        assert browser_of().get(address, headers={"X-Seen": pulse}).status_code == 204
    play(table, two, count=1)
    assert 'id="table-mat"' in browser_of().get(address, headers={"X-Seen": pulse}).text


@pytest.mark.parametrize(("held", "left_out"), [("1.0:2", 2), ("2.0:2", 0), ("1.0:²", 0), ("junk", 0)])
def test_a_poll_leaves_out_only_the_turns_that_the_browser_has(table, two, held, left_out):
    play(table, two, count=12, choose=idle)
    news = browser_of().get(table.get_absolute_url(), headers=SCRIPT | {"X-Log": held}).text
    assert 'id="turn-2"' in news
    assert news.count("data-unchanged") == left_out


def test_a_move_needs_no_script(table, two):
    by = two[table.asked]
    action = msgspec.json.encode(idle(see(table, by))).decode()
    sent = {"version": table.version, "action": action}
    assert browser_of(by).post(f"{table.get_absolute_url()}move/", sent).url == table.get_absolute_url()
    assert fresh(table).version > table.version


@pytest.mark.parametrize(
    "action",
    ["", "pass", "[]", '{"seat": 0}', '{"x":' + "[" * 1990, "x" * 2001, '{"seat": 0, "do": "\\ud800"}'],
    ids=["empty", "a word", "a list", "no verb", "deep", "long", "half a letter"],
)
def test_what_is_not_a_move_is_refused_in_words(table, two, action):
    sent = {"version": table.version, "action": action}
    response = browser_of(two[table.asked]).post(f"{table.get_absolute_url()}move/", sent, headers=SCRIPT)
    assert "That is not a move" in unquote(response["X-Refusal"])
    assert fresh(table).version == table.version


def test_a_refusal_travels_as_text_whatever_it_quotes(table, two):
    sent = {"version": table.version, "action": json.dumps({"é\r\nSet-Cookie: a=b": 1})}
    response = browser_of(two[table.asked]).post(f"{table.get_absolute_url()}move/", sent, headers=SCRIPT)
    assert response["X-Refusal"].isascii()
    assert response["X-Refusal"].isprintable()
    assert "That is not a move" in unquote(response["X-Refusal"])


def test_the_lobby_puts_first_the_games_that_wait_for_you(two):
    first, second = challenge(*two), challenge(*two)
    by = two[first.asked]
    while fresh(second).asked == first.asked:
        play(second, two, count=1, choose=idle)
    rows = browser_of(by).get("/play/").context["unfinished"]
    assert [(row.table, row.status) for row in rows] == [(first, "Your move"), (second, "Playing")]


def test_a_slow_game_offers_to_pass_until_ones_turn(two, as_user):
    table = challenge(*two, days=3)
    address, client = table.get_absolute_url(), as_user(two[1 - table.asked])
    assert "Pass until my turn" in client.get(address).text
    assert "Ask me again" in client.post(f"{address}passing/", {"is_on": "yes"}, follow=True).text
    assert "Pass until my turn" in client.post(f"{address}passing/", follow=True).text
    assert "Pass until my turn" not in as_user(None).get(address).text


def test_a_list_of_tables_takes_two_queries(two, django_assert_num_queries):
    for _ in range(3):
        challenge(*two)
    tables = Table.objects.of(two[0])
    with django_assert_num_queries(2):
        titles = [row.table.title for row in rows_of(tables, two[0])]
    assert titles == ["player against opponent"] * 3


def spoil(table):
    """As a change to the rules would."""
    Move.objects.filter(game__table=table, version=3).update(action='{"seat":0,"do":"ride","card":"Nobody"}')


def test_a_challenge_that_no_longer_replays_can_be_closed_from_its_page(table, two):
    spoil(play(table, two, 5))
    player, address, way_out = (
        browser_of(two[0]),
        table.get_absolute_url(),
        reverse("table-concede", args=[table.code]),
    )
    for page in (player.get(address), player.get(address, headers=SCRIPT)):
        assert (way_out in page.text, "Close the table" in page.text, "Concede" in page.text) == (
            True,
            True,
            False,
        )
    assert way_out not in browser_of().get(address).text
    assert way_out not in player.post(way_out, {"game": 1}, follow=True).text
    assert fresh(table).stage == "closed"


def test_a_match_whose_game_no_longer_replays_can_be_handed_to_the_judges(new_event, cast):
    match = online_round(new_event).matches.get()
    table, people = sit(match)
    spoil(play(table, people, 5))
    Player.objects.filter(name=match.a.name).update(user=cast.player)
    player = browser_of(cast.player)
    assert "Stop play and call a judge" in player.get(table.get_absolute_url()).text
    page = player.post(reverse("table-concede", args=[table.code]), {"game": 1}, follow=True)
    assert (fresh(table).is_paused, "Stop play" in page.text) == (True, False)
    assert "no longer replays" in match.calls.get().note


def test_a_judge_can_resume_a_match_whose_last_game_no_longer_replays(new_event, cast):
    table, people = sit(online_round(new_event, best_of=3).matches.get())
    spoil(lose(play(table, people, 5), people[0]))
    pause(table=table, by=cast.judge)
    page = browser_of(cast.judge).get(table.get_absolute_url()).text
    assert ("cannot be shown" in page, "Resume play" in page) == (True, True)
