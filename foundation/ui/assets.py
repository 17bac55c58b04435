"""Static files, served from memory ahead of Django: compressed, and at addresses that can be cached for good.

A room of new phones asks for a thousand files a second. Libraries compress and version them only in a
`collectstatic` step, which a host would have to run after each upgrade.
"""

import gzip
import hashlib
import mimetypes
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import StaticFilesStorage

_FOR_GOOD: Final = "public, max-age=31536000, immutable"
_TYPES: Final = mimetypes.MimeTypes()  # Python's own table: a machine's may take a script for plain text


class Assets(NamedTuple):
    contents: dict[str, bytes]  # by name
    version: str  # of them all, since scripts import each other by relative addresses


@cache
def assets() -> Assets:
    contents: dict[str, bytes] = {}
    for finder in get_finders():
        for name, storage in finder.list([]):
            contents.setdefault(name, Path(storage.path(name)).read_bytes())
    digests = sorted((name, hashlib.sha256(content).hexdigest()) for name, content in contents.items())
    return Assets(contents, hashlib.sha256(repr(digests).encode()).hexdigest()[:12])


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{self.base_url}{assets().version}/{name}"


@cache
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def with_assets(application: WSGIApplication) -> WSGIApplication:
    prefix = str(settings.STATIC_URL)

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, method = environ["PATH_INFO"], environ["REQUEST_METHOD"]
        if not path.startswith(prefix) or method not in ("GET", "HEAD"):
            return application(environ, start_response)
        if settings.DEBUG:
            assets.cache_clear()  # so that an edit shows
        version, _, name = path.removeprefix(prefix).partition("/")
        if (content := assets().contents.get(name)) is None:
            return application(environ, start_response)
        headers = {
            "Content-Type": _type_of(name),
            # A page from before an upgrade gets today's file, which must not be kept as the old one.
            "Cache-Control": _FOR_GOOD if version == assets().version and not settings.DEBUG else "no-store",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        if "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""):
            content, headers["Content-Encoding"] = _compressed(content), "gzip"
        start_response("200 OK", [*headers.items(), ("Content-Length", str(len(content)))])
        return [content if method == "GET" else b""]

    return serve


@cache
def _type_of(name: str) -> str:
    kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
