"""Breaks rules one at a time in a copy of the project, and names the test that catches each."""

import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
BREAKS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["breaks"]


def first_failure(project: Path, game: str) -> str | None:
    """Among the game's own tests that need no database."""
    tests = [f"tests/engine/{game}", "-m", "not database", "-x", "-q", "--tb=no", "-rfE"]
    run = subprocess.run(
        [sys.executable, "-B", "-m", "pytest", *tests], cwd=project, capture_output=True, text=True
    )
    failure = re.search(r"^FAILED \S+::(\w+)", run.stdout, re.MULTILINE)
    if run.returncode and not failure:
        sys.exit(f"The tests of {game} did not run:\n{run.stdout}{run.stderr}")
    return failure[1] if failure else None


def catch(project: Path, fault: dict[str, str]) -> str | None:
    file = project / "engine" / fault["file"]
    source = file.read_text(encoding="utf-8")
    if source.count(fault["right"]) != 1:
        sys.exit(f"“{fault['right']}” does not stand exactly once in engine/{fault['file']}.")
    file.write_text(source.replace(fault["right"], fault["wrong"]), encoding="utf-8")
    failure = first_failure(project, game_of(fault))
    file.write_text(source, encoding="utf-8")
    return failure


def game_of(fault: dict[str, str]) -> str:
    return fault["file"].partition("/")[0]


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        project = Path(
            shutil.copytree(ROOT, Path(folder, "project"), ignore=shutil.ignore_patterns(".*", "__pycache__"))
        )
        for game in dict.fromkeys(map(game_of, BREAKS)):
            if failure := first_failure(project, game):
                sys.exit(f"{failure} fails with no rule broken.")
        caught = 0
        for fault in BREAKS:
            failure = catch(project, fault)
            caught += failure is not None
            print(f"{fault['rule']:4} {failure or 'NOT CAUGHT: ' + fault['right']}", flush=True)
    print(f"The tests catch {caught} of {len(BREAKS)}.")
    return caught < len(BREAKS)


if __name__ == "__main__":
    sys.exit(main())
