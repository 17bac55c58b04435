"""What the visitors saw: how long each request took, what failed, and what the site acknowledged."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from benchmarks.load.plans import Cast, Stored


class Tally:
    def __init__(self) -> None:
        self.counts_from = self.counts_until = math.inf
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.unanswered: Counter[str] = Counter()
        self.wrong: Counter[str] = Counter()  # answers that no outage excuses
        self.reported: set[str] = set()  # usernames
        self.moves: set[tuple[str, int, str]] = set()  # addresses, versions and actions
        self.awaited: set[str] = set()  # tables that have yet to show that their game goes on

    def note(self, kind: str, due: float) -> None:
        """From when it was due, so that a request which had to wait its turn counts the wait."""
        if self.counts_from <= due <= self.counts_until:
            self.seconds[kind].append(time.monotonic() - due)

    def table(self) -> Iterator[str]:
        yield f"{'In milliseconds':32}{'count':>8}{'median':>8}{'95th':>8}{'99th':>8}{'slowest':>8}"
        for kind, seconds in [*sorted(self.seconds.items()), ("all", [*chain(*self.seconds.values())])]:
            ranked = sorted(seconds)
            figures = (ranked[math.ceil(share * len(ranked)) - 1] for share in (0.5, 0.95, 0.99, 1))
            yield f"{kind:32}{len(ranked):8,}" + "".join(f"{1000 * each:8,.0f}" for each in figures)

    def faults(self, cast: Cast, stored: Stored) -> Iterator[str]:
        """Where the database differs from what was acknowledged."""
        for pairing in cast.pairings:
            result, where = stored.results[pairing.match], f"Match {pairing.match}"
            for name in pairing.sessions:
                if name not in self.reported:
                    yield f"{where}: {name} never got a report through."
                elif (times := result.reported_by.count(name)) != 1:
                    yield f"{where}: the acknowledged report of {name} is logged {times} times."
            if self.reported.issuperset(pairing.sessions):
                if result.score != pairing.score:
                    yield f"{where}: its result is “{result.score}”, not “{pairing.score}”."
                if result.decisions != 1:
                    yield f"{where}: it was decided {result.decisions} times."
        for address, version, action in sorted(self.moves):
            if (times := stored.moves[address].count((version, action))) != 1:
                yield f"{address}: the acknowledged move {version} is stored {times} times."
        for address in sorted({*stored.stuck, *self.awaited}):
            yield f"{address}: the game has stopped."
