"""The journey again, on Cardsite as pip installs it, away from the checkout."""

import subprocess
import sys

import pytest

from tests.browser.journey import journey
from tests.data import ROOT

pytestmark = [pytest.mark.browser, pytest.mark.package]


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_cardsite_runs_the_journey(source, tmp_path, site, new_page):
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [target] = tmp_path.glob("cardsite-*.whl")
    else:
        target = f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "--constraint", ROOT / "constraints.txt", target)
    site.command = [str(tmp_path / "venv/bin/cardsite")]
    assert str(tmp_path / "venv") in site.run("shell", "-c", "import engine; print(engine.__file__)").stdout
    journey(site.serve("--demo"), new_page)
