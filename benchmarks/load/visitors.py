"""People at their browsers, who send what the pages' own scripts send, when those would."""

import asyncio
import html
import random
import re
import time
from collections.abc import Mapping
from typing import Final
from urllib.parse import urljoin

from benchmarks.load.plans import Cookies
from benchmarks.load.tally import Tally
from benchmarks.load.wire import Answer, Line, Unanswered

# In seconds
LIVE_PACE: Final = 5  # as in ui/live.js
RETRY_AFTER: Final = 1
LONGEST_WAIT: Final = 8
PATIENCE: Final = 10
THINKING: Final = (2, 8)
LONE_PAUSES: Final = {"watched": (1, 3), "unwatched": (0.45, 0.45)}  # as in online/pausing.js

LINES: Final = 6  # which a browser opens to one site
_FILE: Final = re.compile(r'(?:href|src)="(/static/[^"]+)"')
_NESTED_FILE: Final = re.compile(r'^import (?:.* from )?"(.+)";|url\("?([\w./-]+)"?\)', re.M)
_ACTION: Final = re.compile(r'name="action" value="([^"]+)"')


class Misled(Exception):
    """The site gave an answer that no outage excuses. Its visitor goes home."""


def after(text: str, start: str) -> str:
    """Up to the next quotation mark, or nothing."""
    at = text.find(start)
    return "" if at < 0 else text[at + len(start) : text.index('"', at + len(start))]


async def until(due: float) -> None:
    await asyncio.sleep(due - time.monotonic())


class Browser:
    def __init__(self, port: int, session: Cookies, address: str, tally: Tally) -> None:
        self.line, self.address, self.tally = Line(port, dict(session)), address, tally

    async def ask(
        self, kind: str, path: str, headers: Mapping[str, str], form: Mapping[str, str] | None = None
    ) -> Answer | None:
        try:
            answer = await self.line.ask(path, headers, form, PATIENCE)
        except Unanswered as error:
            self.tally.unanswered[f"{kind}: {error}"] += 1
            return None
        if answer.status not in (200, 204):
            raise Misled(f"{kind}: status {answer.status}")
        return answer

    async def open(self, kind: str, due: float) -> str:
        await until(due)
        while not (answer := await self.ask(kind, self.address, {})):
            await asyncio.sleep(RETRY_AFTER)
        self.tally.note(kind, due)
        return answer.text

    async def static_files(self, page: str) -> list[str]:
        """Those that the page names, and those that they do."""
        files = list(dict.fromkeys(_FILE.findall(page)))
        for file in files:
            nested = _NESTED_FILE.findall((await self.line.ask(file, {}, None, PATIENCE)).text)
            files += {urljoin(file, script or image) for script, image in nested} - {*files}
        return files

    async def fetch(self, files: list[str]) -> None:
        """As with an empty cache. They count as one request, or they would drown all others."""
        kind, due, left = "pairing: all its static files", time.monotonic(), iter(files)

        async def take_from(browser: Browser) -> None:
            for file in left:
                await browser.ask(kind, file, {})

        others = [Browser(self.line.port, self.line.cookies, "", self.tally) for _ in range(LINES - 1)]
        await asyncio.gather(*map(take_from, [self, *others]))
        self.tally.note(kind, due)
        for other in others:
            other.line.close()


class LivePage(Browser):
    """What ui/live.js does."""

    name = "organiser"
    part = ""

    async def visit(self, due: float) -> None:
        self.part = await self.open(f"{self.name}: open", due)
        self.next_poll = time.monotonic() + LIVE_PACE

    async def watch(self, end: float) -> None:
        while self.next_poll < end:
            await until(self.next_poll)
            began = max(time.monotonic(), self.next_poll)
            await self.poll(self.next_poll)
            # Of those that fall due while one is under way, the script keeps the first.
            self.next_poll += LIVE_PACE * (1 + (began - self.next_poll) // LIVE_PACE)
        await until(end)

    async def poll(self, due: float) -> None:
        kind = f"{self.name}: poll"
        if answer := await self.ask(kind, self.address, {"X-Seen": after(self.part, 'data-version="')}):
            self.part = answer.text or self.part
            self.tally.note(f"{kind} with news" if answer.body else kind, due)


class Phone(LivePage):
    name = "pairing"

    async def report(self, score: str, due: float) -> None:
        """Presses the page's button for that score, until the site acknowledges it."""
        await self.watch(due)
        if f'name="score" value="{score}"' not in self.part:
            raise Misled("the page has no button for the result")
        path = re.findall(r'action="([^"]+/result/)"', self.part)[0]
        form = {"csrfmiddlewaretoken": after(self.part, 'name="csrfmiddlewaretoken" value="'), "score": score}
        wait = RETRY_AFTER
        while not await self.ask("report", path, {"X-Seen": "nothing"}, form):
            await asyncio.sleep(wait * random.uniform(0.5, 1.5))
            wait = min(2 * wait, LONGEST_WAIT)
        self.tally.note("report", due)
        await self.poll(time.monotonic())


class Board(Browser):
    """What online/line.js does, for a player who picks any of the moves on offer."""

    async def play(self, due: float, chance: random.Random) -> None:
        self.page, self.is_lost = await self.open("board: open", due), False
        while True:
            if not (actions := _ACTION.findall(self.page)):
                if "table-verdict" in self.page:
                    self.tally.awaited.discard(self.address)
                await self._poll_in(self._pace)
                continue
            version = after(self.page, 'name="version" value="')
            pause = LONE_PAUSES.get(after(self.page, 'data-lone="'), THINKING)
            due = time.monotonic() + chance.uniform(*pause)
            while time.monotonic() + self._pace < due:
                await self._poll_in(self._pace)
            await until(due)
            await self._move(version, html.unescape(chance.choice(actions)), due)

    @property
    def _pace(self) -> float:
        return RETRY_AFTER if self.is_lost else int(after(self.page, 'data-pace="')) / 1000

    async def _send(self, kind: str, path: str, form: Mapping[str, str] | None = None) -> Answer | None:
        seen = "nothing" if self.is_lost else after(self.page, 'data-pulse="')
        answer = await self.ask(kind, path, {"X-Seen": seen, "X-Log": after(self.page, 'data-log="')}, form)
        self.is_lost, self.page = not answer, (answer and answer.text) or self.page
        return answer

    async def _poll_in(self, seconds: float) -> None:
        due = time.monotonic() + seconds
        await until(due)
        if answer := await self._send("board: poll", self.address):
            self.tally.note("board: poll with news" if answer.body else "board: poll", due)

    async def _move(self, version: str, action: str, due: float) -> None:
        token = after(self.page, 'name="csrfmiddlewaretoken" value="')
        form = {"csrfmiddlewaretoken": token, "version": version, "action": action}
        while not (answer := await self._send("board: move", f"{self.address}move/", form)):
            await asyncio.sleep(RETRY_AFTER)
        self.tally.note("board: move", due)
        if refusal := answer.headers.get("x-refusal"):
            raise Misled(f"board: move: {refusal}")
        self.tally.moves.add((self.address, int(version), action))
        self.tally.awaited.discard(self.address)
