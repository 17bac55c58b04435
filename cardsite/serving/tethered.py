"""Runs `MODULE ARGUMENTS...` as `python -m` would, for only as long as the supervisor lives."""

import os
import runpy
import signal
import sys
import threading


def _die_with_the_supervisor() -> None:
    """Standard input is a pipe from the supervisor, which closes even if that is killed outright."""
    while os.read(0, 1):
        pass
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_die_with_the_supervisor, daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__")
