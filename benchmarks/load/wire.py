"""As little of HTTP as a browser's requests need: a library's client would take a core from the site."""

import asyncio
import gzip
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.load.plans import Cookies


class Unanswered(Exception):
    """What a page's script takes for the site being down."""


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self) -> str:
        is_packed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if is_packed else self.body).decode()


class Line:
    """One connection to loopback, which is kept alive."""

    def __init__(self, port: int, cookies: Cookies) -> None:
        self.port, self.cookies = port, cookies
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(
        self, path: str, headers: Mapping[str, str], form: Mapping[str, str] | None, patience: float
    ) -> Answer:
        try:
            async with asyncio.timeout(patience):
                if not self._streams or self._streams[0].at_eof():
                    self.close()
                    self._streams = await asyncio.open_connection("127.0.0.1", self.port)
                self._streams[1].write(self._request(path, headers, form))
                answer = await self._answer(self._streams[0])
        except (OSError, EOFError) as error:
            self.close()
            raise Unanswered(type(error).__name__) from None
        if answer.status >= 500:
            raise Unanswered(f"status {answer.status}")
        return answer

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    def _request(self, path: str, headers: Mapping[str, str], form: Mapping[str, str] | None) -> bytes:
        host, body = f"127.0.0.1:{self.port}", urlencode(form or {})
        sent = {"Host": host, "Accept-Encoding": "gzip", **headers}
        sent["Cookie"] = "; ".join(map("=".join, self.cookies.items()))
        if form:
            sent["Origin"], sent["Content-Length"] = f"http://{host}", str(len(body))
            sent["Content-Type"] = "application/x-www-form-urlencoded"
        lines = [f"{'POST' if form else 'GET'} {path} HTTP/1.1", *map(": ".join, sent.items()), "", body]
        return "\r\n".join(lines).encode()

    async def _answer(self, reader: asyncio.StreamReader) -> Answer:
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().rstrip().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.strip().partition(";")[0].partition("=")
                self.cookies[cookie] = content
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        while "transfer-encoding" in headers:
            size = int(await reader.readuntil(b"\r\n"), 16)
            body += (await reader.readexactly(size + 2))[:-2]
            if not size:
                break
        return Answer(int(first.split()[1]), headers, body)
