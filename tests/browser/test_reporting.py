"""A report that does not get through."""

import pytest
from playwright.sync_api import expect

from tests.browser.journey import button
from tests.browser.looks import assert_looks_right

pytestmark = pytest.mark.browser


def test_the_page_says_that_a_report_is_not_saved_and_sends_it_once_it_can(site, browser):
    owner = site.serve().as_owner()
    event = f"events/{owner.call('events/', {'name': 'Friday', 'format': 'vanguard-classic'})['code']}"
    owner.call(f"{event}/players/", {"names": ["Bob"]})
    page = browser.new_page(base_url=site.url, viewport={"width": 360, "height": 640})
    page.goto(f"/{event}/")
    page.get_by_label("Your name").fill("Ann")
    button(page, "Enter as a guest")
    expect(page.get_by_text("Your table appears here")).to_be_visible()
    owner.call(f"{event}/rounds/", {"preview": False})
    page.reload()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/result/", lose_the_answer)
    button(page, "Ann wins")
    expect(page.get_by_text("may not be saved")).to_be_in_viewport()
    assert_looks_right(page, "unsaved")
    page.unroute_all(behavior="wait")
    expect(page.get_by_text("may not be saved")).to_be_hidden()
    expect(page.get_by_text("You reported Ann wins")).to_be_visible()
    assert [line["verb"] for line in owner.call(f"{event}/log/")["results"]].count("reported") == 1

    page.get_by_text("Change my report").click()
    page.route("**/result/", lambda route: route.continue_(post_data=route.request.post_data + "0"))
    button(page, "Bob wins")
    expect(page.get_by_text("Choose a result.")).to_be_visible()
