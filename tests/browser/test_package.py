"""Cardsite as pip installs it, away from the checkout: compiled from a wheel, and plain from git."""

import os
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.journey import journey
from tests.data import ROOT

pytestmark = [pytest.mark.browser, pytest.mark.package]

NO_COMPILER = {"CC": "no-such-compiler", "CARDSITE_COMPILE": ""}


def run(*command, cwd=None, **environment):
    words = list(map(str, command))
    done = subprocess.run(words, cwd=cwd, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(folder, **environment):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT, **environment)
    [wheel] = folder.glob("cardsite-*.whl")
    return wheel


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build(tmp_path_factory.mktemp("wheel"), CARDSITE_COMPILE="1")


@pytest.fixture(scope="module")
def unpacked(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    with ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def test_the_wheel_is_compiled_and_the_checkout_is_not(wheel, unpacked):
    suffix = EXTENSION_SUFFIXES[0]
    assert "none-any" not in wheel.name
    for module in ("core/game", "bots/searching", "vanguard/turn", "buddyfight/turn", "farmilliar/turn"):
        assert (unpacked / f"engine/{module}{suffix}").is_file()
    assert not list((ROOT / "engine").rglob(f"*{suffix}"))


def test_compiled_and_plain_give_the_same_records(unpacked):
    compiled, plain = (
        run(sys.executable, "-m", "tests.engine.digests", cwd=folder, PYTHONPATH=str(ROOT)).splitlines()
        for folder in (unpacked, ROOT)
    )
    assert (compiled[0], plain[0]) == ("as compiled code", "as plain Python")
    assert compiled[1:] == plain[1:]
    assert len(plain) > 100


def test_the_compiled_engine_passes_the_rules_tests(unpacked):
    """Compiled code checks its annotations as it runs, so a wrong one fails only there."""
    chosen = ("test_shipped_rulings.py", "test_positions.py", "test_resolving.py", "test_unseen.py")
    tests = [ROOT / "tests/engine" / name for name in chosen]
    path_first = ("-o", f"pythonpath={unpacked} {ROOT}", "-o", "django_find_project=false")
    said = run(sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *path_first, *tests, cwd=unpacked)
    assert "The engine runs as compiled code." in said


def test_a_build_that_must_compile_says_why_it_cannot(tmp_path):
    with pytest.raises(
        AssertionError, match=r"cannot be compiled: there is no C compiler \(no-such-compiler\)"
    ):
        build(tmp_path, **NO_COMPILER | {"CARDSITE_COMPILE": "1"})


@pytest.mark.parametrize(("source", "build"), [("wheel", "as compiled code"), ("git", "as plain Python")])
def test_an_installed_cardsite_runs_the_journey(source, build, wheel, tmp_path, site, new_page):
    target = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "--constraint", ROOT / "constraints.txt", target, **NO_COMPILER)
    site.command = [str(tmp_path / "venv/bin/cardsite")]
    assert str(tmp_path / "venv") in site.run("shell", "-c", "import engine; print(engine.__file__)").stdout
    assert f"The engine runs {build}." in site.run("--version").stdout
    served = site.serve("--demo")
    page = new_page(served.url)
    page.goto("/")
    expect(page.get_by_role("contentinfo")).to_contain_text(f"engine runs {build}")
    journey(served, new_page)
