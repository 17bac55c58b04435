import argparse
import asyncio
import gc
import resource
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Final

from benchmarks import load
from benchmarks.load.plans import Cast, Sizes, Stored
from benchmarks.load.playing import Round, Terms
from benchmarks.load.venue import Venue

GOES_ON_WITHIN: Final = 90  # seconds after the round, in which the simulation must store more games


def between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"it is from {least} to {most:,}")
        return int(text)

    return number


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=load.__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("set_up", choices=["embedded", "postgresql"], help="the second has Redis as its broker")
    add("--players", type=between(2, 4000), default=1000, help="in the round")
    add("--games", type=between(0, 200), default=50, help="online, a third of them against bots")
    add("--opening", type=between(1, 120), default=20, help="seconds in which all open their pairing")
    add("--reporting", type=between(1, 300), default=60, help="seconds in which all then report")
    add("--warm-up", type=between(0, 60), default=10, help="seconds of online play before anything is timed")
    add("--new-phones", type=between(0, 100), default=100, help="percent, which fetch every static file")
    add("--web-processes", type=between(1, 16), default=2, help="of the site")
    add("--kill", action="store_true", help="the web server, each worker and the broker, while all report")
    return parser.parse_args()


def simulation_goes_on(venue: Venue, stored: Stored) -> bool:
    deadline = time.monotonic() + GOES_ON_WITHIN
    while venue.backstage("read_the_database", Stored).simulated == stored.simulated:
        if time.monotonic() > deadline:
            return False
        time.sleep(3)  # or looking would take the spare time that it runs on
    return True


def faults_of(played: Round, stored: Stored) -> list[str]:
    tally = played.tally
    errors = tally.wrong if played.killed else tally.wrong + tally.unanswered
    faults = [*(f"{times:,} times, {error}" for error, times in errors.items())]
    faults += tally.faults(played.cast, stored)
    return faults if simulation_goes_on(played.venue, stored) else [*faults, "The simulation has stopped."]


def tell(played: Round, stored: Stored) -> None:
    tally = played.tally
    print(*tally.table(), sep="\n")
    if played.killed:
        print(f"Killed: {', '.join(played.killed)}. {tally.unanswered.total():,} requests went unanswered.")
    else:
        print("Cores used:", ", ".join(f"{name} {cores:.2f}" for name, cores in played.cores.items()))
    decided = sum(bool(result.score) for result in stored.results.values())
    print(f"Acknowledged: {len(tally.reported):,} reports and {len(tally.moves):,} moves.")
    print(f"Stored: {decided:,} results and {stored.simulated:,} simulated games.")
    print(f"A new phone fetches {len(played.files)} static files.")


def main() -> None:
    given = arguments()
    terms = Terms(given.warm_up, given.opening, given.reporting, given.new_phones, given.kill)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files % 2**63, 10_240), most_files))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        is_embedded = given.set_up == "embedded"
        venue = Venue(Path(folder), stack, is_embedded=is_embedded, web_processes=given.web_processes)
        cast = venue.backstage("set_the_scene", Cast, Sizes(given.players, given.games))
        played = Round(venue, venue.open(), cast, terms)
        gc.disable()  # its pauses would count as the site's
        asyncio.run(played.play())
        stored = venue.backstage("read_the_database", Stored)
        tell(played, stored)
        if faults := faults_of(played, stored):
            raise SystemExit("\n".join([venue.site.log[-4000:], f"{len(faults):,} faults:", *faults[:20]]))
    print("No errors, and nothing lost or doubled.")


if __name__ == "__main__":
    main()
