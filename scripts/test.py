#!/usr/bin/env python3
"""Install Cardsite into .venv, get a browser if there is none, and run pytest with any arguments given."""

import os
import shutil
import subprocess
import sys

from environment import PYTHON, ROOT, install

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def get_a_browser() -> None:
    """The tests use CARDSITE_BROWSER if it is set, and otherwise Playwright's own Chromium."""
    if found := os.environ.get("CARDSITE_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None):
        os.environ["CARDSITE_BROWSER"] = found
        return
    download = [str(PYTHON), "-m", "playwright", "install", "--only-shell", "chromium"]
    try:
        subprocess.run(download, check=True, timeout=600, capture_output=True)
    except subprocess.SubprocessError:
        fate = "will fail" if os.environ.get("CI") else "are skipped"
        print(f"There is no Chromium and none could be downloaded, so the browser tests {fate}.", flush=True)


if __name__ == "__main__":
    install("test")
    get_a_browser()
    os.chdir(ROOT)
    # Servers and browsers run beside the test processes, so more than a few only slow each other down.
    parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
    os.execv(PYTHON, [str(PYTHON), "-m", "pytest", *parallel, *sys.argv[1:]])
