import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.consoles import listen_to

expect.set_options(timeout=30_000)


@pytest.fixture
def browser():
    # Playwright runs an event loop, which Django would mistake for async code in later tests if it lived on.
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=os.environ.get("CARDSITE_BROWSER") or shutil.which("chromium")
            )
        except Error as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(f"There is no browser to test with: {error.message.splitlines()[0]}")
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Each page is another person's browser. Anything in any console fails the test."""
    complaints = []

    def open_page(url, **options):
        context = browser.new_context(base_url=url, **options)
        listen_to(context, complaints)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_page
    assert complaints == []
