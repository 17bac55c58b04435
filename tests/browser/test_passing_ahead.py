"""An order that only its player's pages hear of."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import assert_looks_right
from tests.browser.playing import LAPTOP, join, open_challenge

pytestmark = pytest.mark.browser


def test_passing_until_ones_turn_shows_in_every_tab_and_can_be_taken_back(module_site, new_page):
    url = module_site.serve().url
    ann, bob = new_page(url, **LAPTOP), new_page(url, **LAPTOP)
    open_challenge(ann, "Ann", clock="3 days a move")
    join(bob, ann.url, "Bob")
    expect(ann.locator(".mat")).to_be_visible()
    page = ann if ann.locator("h2.table-waiting").count() else bob
    tab = page.context.new_page()
    tab.goto(page.url)
    assert_looks_right(page, "passing-ahead")
    page.get_by_role("button", name="Pass until my turn").click()
    expect(page.get_by_role("button", name="Ask me again")).to_be_visible()
    tab.get_by_role("button", name="Ask me again").click()
    expect(page.get_by_role("button", name="Pass until my turn")).to_be_visible()
