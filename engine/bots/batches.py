"""Many games of a run, in this process or in several. How they are split never changes the tally."""

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context, parent_process
from pathlib import Path
from typing import Final

from engine.bots.runs import Run, Tally
from engine.core import records

# Of two seats, by bot. A batch takes a few seconds at most, so progress shows and other work gets a turn.
GAMES_A_BATCH: Final = {"standard": 100, "strong": 1, "random": 200}


def play_batches(
    run: Run, games: int, *, processes: int = 1, record_to: Path | None = None
) -> Iterator[Tally]:
    size = max(1, min(games // processes, *(GAMES_A_BATCH[bot] for bot in run.bots)))
    batches = [range(start, min(start + size, games)) for start in range(0, games, size)]
    play = partial(_play_batch, run, record_to)
    if min(processes, len(batches)) <= 1:
        yield from map(play, batches)
        return
    pool = ProcessPoolExecutor(min(processes, len(batches)), get_context("spawn"), _end_with_the_parent)
    try:
        yield from pool.map(play, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_the_parent() -> None:
    """Or a killed run would leave its pool waiting for work for ever."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=watch, daemon=True).start()


def _play_batch(run: Run, record_to: Path | None, indexes: range) -> Tally:
    tally = Tally()
    for index in indexes:
        played = run.play(index)
        tally += Tally.of(played)
        if record_to:
            (record_to / f"game-{index:06}.json").write_bytes(records.encode(played.record))
    return tally
