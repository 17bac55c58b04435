import ctypes
import gc
from contextlib import suppress


def give_memory_back() -> None:
    """After a large import, glibc would keep the freed memory for as long as the process lives."""
    gc.collect()
    with suppress(OSError, AttributeError):  # other C libraries return it by themselves
        ctypes.CDLL(None).malloc_trim(0)
