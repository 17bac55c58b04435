"""What every page must be: accessible, and no wider than the screen, in light and in dark."""

import os

from axe_playwright_python.sync_playwright import Axe


def assert_looks_right(page, name="page"):
    """With CARDSITE_SCREENSHOTS set to a folder, it also keeps a picture of each."""
    page.wait_for_load_state()
    before = page.viewport_size
    for width, scheme in ((360, "dark"), (1280, "light")):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("CARDSITE_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{width}.png", full_page=True, caret="initial")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
        results = Axe().run(page, options={"runOnly": ["wcag2a", "wcag2aa", "wcag21aa"], "preload": False})
        assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    page.set_viewport_size(before)
