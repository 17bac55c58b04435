"""Each script that sends changes says why one was throttled, stays on its page, and works again later."""

from contextlib import contextmanager

import pytest
from django.http import HttpResponse
from playwright.sync_api import expect

from foundation.throttles.answers import as_refusal
from foundation.throttles.counting import Throttled
from foundation.throttles.limits import CHANGES
from tests.browser.journey import button
from tests.browser.playing import LAPTOP
from tests.browser.test_disputes import editor_of_a_new_case, paired
from tests.browser.test_events import type_result
from tests.browser.test_online_mishaps import sit_down

pytestmark = pytest.mark.browser
REFUSAL = "There have been too many changes. Try again in 3 seconds."


@pytest.fixture(scope="module")
def new_site(module_site):
    return module_site.serve()


@pytest.fixture
def new_page(browser):
    """Without the check of the console, which shows every 429 as an error."""

    def open_page(url, **options):
        page = browser.new_context(base_url=url, **options).new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    return open_page


@contextmanager
def throttled(page):
    answer = {"status": 429, "headers": dict(as_refusal(HttpResponse(), Throttled(CHANGES, 3)).headers)}
    answer["headers"]["Content-Security-Policy"] = "default-src 'self'"
    page.route(
        "**/*", lambda route: route.fulfill(**answer) if route.request.method == "POST" else route.fallback()
    )
    yield
    expect(page.get_by_text(REFUSAL)).to_be_visible()
    page.unroute_all(behavior="wait")


def test_a_typed_result_and_a_tap_in_the_board_editor(new_site, new_page):
    judge = paired(new_site, new_page, "buddyfight", "buddyfight")
    with throttled(judge):
        judge.get_by_label("Type a result").fill("1 a")
        judge.keyboard.press("Enter")
    type_result(judge, "1 a")
    expect(judge.get_by_text(REFUSAL)).to_be_hidden()

    editor_of_a_new_case(judge)
    bo = judge.get_by_role("region", name="Bo", exact=True)
    with throttled(judge):
        bo.get_by_role("button", name="−3").tap()
    bo.get_by_role("button", name="−3").tap()
    expect(bo).to_contain_text("Life 7")
    expect(judge.get_by_text(REFUSAL)).to_be_hidden()


def test_a_concession_at_an_online_table(new_site, new_page):
    ann, bob = (new_page(new_site.url, **LAPTOP) for _ in range(2))
    sit_down(ann, bob)
    with throttled(bob):
        button(bob, "Concede")
    button(bob, "Concede")
    expect(ann.locator(".table-verdict")).to_contain_text("You win")
