import ctypes
import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def give_memory_back() -> None:
    """After a large import, glibc would keep the freed memory for as long as the process lives."""
    gc.collect()
    with suppress(OSError, AttributeError):  # other C libraries return it by themselves
        ctypes.CDLL(None).malloc_trim(0)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For short work that builds very many objects and keeps them: the collector would scan them in vain."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
