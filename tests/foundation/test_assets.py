import gzip
from pathlib import Path

import pytest
from django.templatetags.static import static

from foundation.ui import assets

SCRIPT = Path(assets.__file__).parent / "static/ui/live.js"


def get(path, method="GET", **more):
    """The headers and the body, or None for what is left to Django."""
    started = []
    serve = assets.with_assets(lambda *_: [])
    body = serve({"PATH_INFO": path, "REQUEST_METHOD": method, **more}, lambda *given: started.extend(given))
    return (dict(started[1]), b"".join(body)) if started else None


def test_a_file_is_served_whole_and_may_be_kept_for_good():
    headers, body = get(static("ui/live.js"))
    assert body == SCRIPT.read_bytes()
    assert "javascript" in headers["Content-Type"]
    assert "immutable" in headers["Cache-Control"]
    assert get(static("ui/live.js"), "HEAD") == (headers, b"")


def test_a_file_is_compressed_for_a_browser_that_can_unpack_it():
    headers, body = get(static("ui/live.js"), HTTP_ACCEPT_ENCODING="gzip, br")
    assert gzip.decompress(body) == SCRIPT.read_bytes()
    assert (headers["Content-Encoding"], headers["Content-Length"]) == ("gzip", str(len(body)))


def test_a_page_from_before_an_upgrade_gets_the_file_but_may_not_keep_it():
    headers, body = get("/static/0123456789ab/ui/live.js")
    assert (body, headers["Cache-Control"]) == (SCRIPT.read_bytes(), "no-store")


def test_every_address_changes_when_any_file_does(settings, tmp_path):
    def address_with(content):
        (tmp_path / "other.css").write_text(content)
        assets.assets.cache_clear()
        return static("ui/live.js")

    settings.STATICFILES_DIRS = [tmp_path]
    try:
        assert address_with("a") == address_with("a") != address_with("b")
    finally:
        assets.assets.cache_clear()


@pytest.mark.parametrize("path", ["/static/", "/static/v/ui/", "/static/v/../assets.py", "/v/ui/live.js"])
def test_nothing_else_is_served(path):
    assert get(path) is None
