"""Whole matches on the live board, with real workers behind it."""

import json
import re
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from decks.games.registry import GAMES
from tests.browser.journey import button, follow, link, sign_up
from tests.browser.looks import assert_looks_right
from tests.browser.playing import (
    LAPTOP,
    PHONE,
    SLOW_THINKER,
    eager,
    idle,
    is_offered,
    join,
    log_of,
    open_challenge,
    play,
    verdict_of,
)
from tests.browser.test_events import standings

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def new_site(module_site):
    return module_site.serve()


def create_online_event(page):
    page.goto("/events/new/")
    page.get_by_label("Name", exact=True).fill("Net cup")
    button(page, "Create event")
    address = page.url
    link(page, "Settings")
    page.get_by_label("Matches are played").select_option("online")
    button(page, "Save the settings")
    page.goto(address)


def enter(page, event, name, deck):
    page.goto(event)
    page.get_by_label("Your name").fill(name)
    button(page, "Enter as a guest")
    expect(page.get_by_text("You have a place.")).to_be_visible()
    own_page = page.url
    link(page, "Register one")
    page.get_by_label("Deck", exact=True).select_option(label=deck.name)
    button(page, "Register this deck")
    expect(page.get_by_text("Registered the deck of")).to_be_visible()
    page.goto(own_page)


def test_two_people_finish_a_vanguard_event_match_and_the_standings_change(new_site, new_page):
    organiser = sign_up(new_site, new_page, "organiser")
    create_online_event(organiser)
    ann, eve = new_page(new_site.url, **PHONE), new_page(new_site.url, **LAPTOP)
    for page, name, deck in zip((ann, eve), ("Ann", "<b>Eve"), GAMES["vanguard"].starter_decks, strict=False):
        enter(page, organiser.url, name, deck)
    organiser.reload()
    button(organiser, "Pair round 1")
    expect(organiser.get_by_role("heading", name="Round 1")).to_be_visible()
    assert set(standings(organiser).values()) <= {0}

    ann.reload()
    button(ann, "Play online")
    expect(ann.get_by_text("Not here yet")).to_be_visible()
    promised = ann.locator("[data-hash]").inner_text()
    eve.reload()
    button(eve, "Play online")
    play({ann: idle, eve: idle}, until=lambda _: is_offered("call")(eve))  # she has a grade 0 to guard with
    play({ann: eager, eve: idle}, until=is_offered("guard"))
    assert_looks_right(eve, "board-vanguard")
    play({ann: eager, eve: idle})

    assert (verdict_of(ann), verdict_of(eve)) == ("You win the game", "You lose the game")
    expect(ann.get_by_text("The result has been checked, and reported to Net cup.")).to_be_visible()
    expect(ann.locator("[data-hash]")).to_have_text(promised)
    expect(ann.locator("[data-seed]")).to_have_count(0)  # it would give away a list that is not published
    organiser.reload()
    expect(organiser.locator("#pairings")).to_contain_text(re.compile("1–0|0–1"))
    assert standings(organiser) == {"Ann": 3, "<b>Eve": 0}


def say(page, text):
    page.get_by_label("Say to your partner").fill(text)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Say to your partner")).to_have_value("")


def test_four_people_finish_a_tag_fight(new_site, new_page):
    ann, bob, cy, di = (new_page(new_site.url, **screen) for screen in (LAPTOP, PHONE, LAPTOP, LAPTOP))
    for page in (cy, di):
        page.context.add_init_script(SLOW_THINKER)
    open_challenge(ann, "Ann", "vanguard-tag")
    address = ann.get_by_label("Challenge link").input_value()
    join(cy, address, "Cy", side="Against Ann")
    assert_looks_right(ann, "waiting-room")
    join(bob, address, "Bob", side="With Ann")
    join(di, address, "Di")
    expect(ann.get_by_role("heading", name="Ann and Bob against Cy and Di")).to_be_visible()

    say(ann, "<b>Go for it")
    say(cy, "We shall sit still")
    expect(bob.get_by_role("log")).to_have_text("Ann <b>Go for it")
    expect(bob.locator("#table-heard")).to_have_text("Ann <b>Go for it")
    expect(di.get_by_role("log")).to_have_text("Cy We shall sit still")

    def bob_sees_anns_battle(page):
        if page.locator("[data-prompt=guard]:not([aria-busy])").count():  # or it might pass between his polls
            expect(bob.locator("#table-mat .mat-clash").first).to_be_attached()
        return bob.locator("#table-afar .mat-clash").is_visible()

    players = {ann: eager, bob: eager, cy: idle, di: idle}
    play(players, until=bob_sees_anns_battle)
    assert_looks_right(ann, "board-tag")
    play(players)
    assert [verdict_of(page) for page in players] == [*["You win the game"] * 2, *["You lose the game"] * 2]
    assert "Victory for Ann and Bob" in log_of(di)[-1]


@pytest.mark.parametrize(
    ("name", "screen"), [("Buddyfight", PHONE), ("Farmilliar Battle", LAPTOP)], ids=["bf", "fb"]
)
def test_a_visitor_finishes_a_game_against_a_bot(new_site, new_page, name, screen):
    page = new_page(new_site.url, **screen)
    page.goto("/")
    link(page, "Play")
    follow(page.get_by_role("region", name=name).get_by_role("button", name="Play a bot"))
    promised = page.locator("[data-hash]").text_content()
    expect(page.locator("[data-seed]")).to_have_count(0)
    play({page: eager}, until=lambda page: page.locator("#turn-3").count())
    assert_looks_right(page, f"board-{name}")
    play({page: eager})

    has_won = verdict_of(page) == "You win the game"
    assert sha256(page.locator("[data-seed]").text_content().encode()).hexdigest() == promised
    told_bit_by_bit = log_of(page)
    page.reload()
    assert log_of(page) == told_bit_by_bit

    link(page, "Replay")
    with page.expect_download() as download:
        link(page, "Download the record")
    assert (json.loads(download.value.path().read_text())["outcome"]["winner"] == 0) == has_won
    link(page, "Play")
    expect(page.locator("section", has_text="Your latest results").locator(".badge")).to_have_count(1)
    assert_looks_right(page, "lobby")
