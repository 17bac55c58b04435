import pytest

from tests.browser.journey import journey

pytestmark = pytest.mark.browser


def test_from_a_new_site_to_a_match_that_a_worker_plays(site, new_page):
    journey(site.serve("--demo"), new_page)
    assert "Traceback" not in site.log
