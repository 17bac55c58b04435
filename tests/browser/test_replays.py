"""A visitor uploads a record and steps through it."""

import pytest
from playwright.sync_api import expect

from engine.core import records
from tests.browser.journey import button, follow, link, step_to_turn
from tests.browser.looks import assert_looks_right
from tests.tournaments.play.games import played

pytestmark = pytest.mark.browser


def upload(page, content):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
    page.get_by_label("Game record").set_input_files(file)
    button(page, "Upload and watch")


def expect_at(page, moment):
    expect(page.locator("#replay")).to_have_attribute("data-at", str(moment))


def step_while_the_site_does_not_answer(page, first_turn):
    page.route("**/frames/*", lambda route: route.fulfill(body="Sign in to the venue's network"))
    page.goto(page.url.partition("?")[0])
    link(page, "Next turn")
    expect(page.get_by_text("Trying again")).to_be_visible()
    page.unroute("**/frames/*")
    expect_at(page, first_turn)
    expect(page.get_by_text("Trying again")).to_be_hidden()


def test_a_record_is_uploaded_stepped_through_and_linked_to(site, new_page):
    record = played("vanguard", ((60, 45),))
    turns = [event.step for event in record.events if event.kind == "turn"]
    steps = sorted({event.step for event in record.events})
    page = new_page(site.serve().url)
    page.goto("/games/")
    upload(page, b"4 Wingal")
    expect(page.get_by_role("alert")).to_contain_text("game.json")
    upload(page, records.encode(record))

    step_to_turn(page, 3)
    expect_at(page, turns[2])
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    expect_at(page, moment := steps[steps.index(turns[2]) + 2])
    page.wait_for_url(f"**/?at={moment}")
    friend = new_page(site.url)
    friend.goto(page.get_by_label("Link to this moment").input_value())
    expect_at(friend, moment)
    assert friend.locator(".replay-table").text_content() == page.locator(".replay-table").text_content()

    page.get_by_label("Watch as").select_option("spectator")
    page.wait_for_url("**as=spectator")
    expect_at(page, moment)
    expect(page.locator(".replay-log")).to_contain_text("draws a card")

    friend.get_by_label("Turn", exact=True).select_option("7")
    expect_at(friend, turns[6])
    friend.get_by_text("15 abandoned actions").click()
    assert_looks_right(friend, "replay")
    link(friend, "action 45")
    expect_at(friend, 45)
    friend.get_by_label("Speed").select_option("4×")
    friend.get_by_label("Moment", exact=True).fill(str(steps[-3]))
    expect_at(friend, steps[-3])
    button(friend, "Autoplay")
    expect_at(friend, len(record.actions))
    expect(friend.get_by_role("button", name="Autoplay")).to_have_attribute("aria-pressed", "false")

    step_while_the_site_does_not_answer(friend, turns[0])

    page.goto("/games/")
    assert_looks_right(page, "replays")
    follow(page.locator(".rows a"))
    button(page, "Remove the record")
    expect(page.get_by_text("The record is removed.")).to_be_visible()
