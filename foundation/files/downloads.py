"""Fetching a file from an address that the code or the host's settings name. Never a visitor's."""

import time
from http.client import HTTPException, HTTPMessage
from typing import IO
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from foundation.errors import Refused

SILENCE_SECONDS = 20


class _SameServerOnly(HTTPRedirectHandler):
    def redirect_request(
        self, req: Request, fp: IO[bytes], code: int, msg: str, headers: HTTPMessage, newurl: str
    ) -> Request | None:
        is_same = urlsplit(newurl)[:2] == urlsplit(req.full_url)[:2]
        return super().redirect_request(req, fp, code, msg, headers, newurl) if is_same else None


def download(url: str, *, max_bytes: int, deadline: float) -> bytes:
    """`deadline` is a time.monotonic(), and stops a server that sends a little now and then."""
    host = urlsplit(url).netloc
    content = bytearray()
    try:
        request = Request(url, headers={"User-Agent": "Cardsite"})
        with build_opener(_SameServerOnly).open(request, timeout=SILENCE_SECONDS) as response:
            while chunk := response.read1(65_536):
                content += chunk
                if len(content) > max_bytes:
                    raise Refused(f"{url} is larger than the limit of {max_bytes / 1e6:g} MB.")
                if time.monotonic() > deadline:
                    raise TimeoutError
    except HTTPError as error:
        error.close()
        raise Refused(f"{host} answered {error.code} for {url}. Try again later.") from None
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        if isinstance(cause, TimeoutError):
            raise Refused(f"{host} took too long to send {url}. Try again later.") from None
        raise Refused(f"{host} cannot be reached ({cause}). Is this machine offline?") from None
    return bytes(content)
