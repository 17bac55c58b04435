"""The round itself: who does what, and when."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Awaitable
from typing import Final, NamedTuple

from benchmarks.load.plans import Cast, Cookies
from benchmarks.load.tally import Tally
from benchmarks.load.venue import Venue
from benchmarks.load.visitors import Board, LivePage, Misled, Phone, until

GRACE_SECONDS: Final = 60  # after which whoever still cannot report or move gives up


class Terms(NamedTuple):
    warm_up: float  # seconds in which the boards are opened, and nothing is timed
    opening: float  # seconds in which all open their pairing
    reporting: float  # seconds, after those, in which all report
    new_phones: int  # the percentage that have no static file yet
    kills: bool


class Round:
    def __init__(self, venue: Venue, port: int, cast: Cast, terms: Terms) -> None:
        self.venue, self.port, self.cast, self.terms = venue, port, cast, terms
        self.tally, self.chance = Tally(), random.Random(1)
        self.killed: list[str] = []
        self.cores: dict[str, float] = {}

    async def play(self) -> None:
        cast, terms = self.cast, self.terms
        first = Phone(self.port, next(iter(cast.pairings[0].sessions.values())), self._pairing, self.tally)
        self.files = await first.static_files(await first.open("first", 0))
        first.line.close()
        self.begins = self.tally.counts_from = time.monotonic() + terms.warm_up
        self.ends = self.tally.counts_until = self.begins + terms.opening + terms.reporting
        async with asyncio.TaskGroup() as group:
            endless = [group.create_task(self._heed(self._organise()))]
            for each in cast.seated:
                board = Board(self.port, each.session, each.address, self.tally)
                due = self.begins - terms.warm_up * self.chance.uniform(0.5, 1)
                endless.append(group.create_task(self._heed(board.play(due, self.chance))))
            finite = [
                group.create_task(self._heed(self._attend(name, session, pairing.score)))
                for pairing in cast.pairings
                for name, session in pairing.sessions.items()
            ]
            finite.append(group.create_task(self._kill() if terms.kills else self._count_cores()))
            await asyncio.wait(finite, timeout=self.ends + GRACE_SECONDS - time.monotonic())
            await self._see_the_games_go_on()
            for task in (*endless, *finite):
                task.cancel()

    async def _see_the_games_go_on(self) -> None:
        self.tally.awaited = {each.address for each in self.cast.seated}
        deadline = time.monotonic() + GRACE_SECONDS
        while self.tally.awaited and time.monotonic() < deadline:
            await asyncio.sleep(0.1)

    async def _heed(self, visit: Awaitable[None]) -> None:
        try:
            await visit
        except Misled as error:
            self.tally.wrong[str(error)] += 1

    @property
    def _pairing(self) -> str:
        return f"{self.cast.event}me/"

    async def _attend(self, name: str, session: Cookies, score: str) -> None:
        phone, terms = Phone(self.port, session, self._pairing, self.tally), self.terms
        opens = self.begins + self.chance.uniform(0, terms.opening)
        reports = self.ends - self.chance.uniform(0, terms.reporting)
        is_new = self.chance.uniform(0, 100) < terms.new_phones
        await phone.visit(opens)
        if is_new:
            await phone.fetch(self.files)
        await phone.report(score, reports)
        self.tally.reported.add(name)
        await phone.watch(self.ends)

    async def _organise(self) -> None:
        desk = LivePage(self.port, self.cast.organiser, self.cast.event, self.tally)
        await desk.visit(self.begins - self.terms.warm_up)
        await desk.watch(self.ends)

    async def _kill(self) -> None:
        await until(self.begins + self.terms.opening)
        async for victim in self.venue.kill_in_turn(self.terms.reporting):
            self.killed.append(victim)

    async def _count_cores(self) -> None:
        await until(self.begins)
        before: Counter[str] = self.venue.processor_seconds()
        await until(self.ends)
        used = self.venue.processor_seconds() - before
        self.cores = {name: seconds / (self.ends - self.begins) for name, seconds in used.items()}
