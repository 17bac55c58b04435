"""Many games of a run, in this process or in several. How they are split never changes the tally."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Final

from engine.bots.runs import Run, Tally
from engine.core import records

BATCH: Final = 50


def play_batches(
    run: Run, games: int, *, processes: int = 1, record_to: Path | None = None
) -> Iterator[Tally]:
    batches = [range(start, min(start + BATCH, games)) for start in range(0, games, BATCH)]
    play = partial(_play_batch, run, record_to)
    if min(processes, len(batches)) <= 1:
        yield from map(play, batches)
        return
    pool = ProcessPoolExecutor(min(processes, len(batches)), get_context("spawn"))
    try:
        yield from pool.map(play, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _play_batch(run: Run, record_to: Path | None, indexes: range) -> Tally:
    tally = Tally()
    for index in indexes:
        played = run.play(index)
        tally += Tally.of(played)
        if record_to:
            (record_to / f"game-{index:06}.json").write_bytes(records.encode(played.record))
    return tally
