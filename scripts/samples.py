"""Store this release's files and interfaces, which the tests of every later release must still open.

Run it in a clone as the last step of a release: `.venv/bin/python scripts/samples.py`.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_WRITE = "from tests.compatibility.writing import write_samples; write_samples({folder!r})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="Only for a version that is not yet released.")
    replace = parser.parse_args().replace
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder = ROOT / "tests" / "compatibility" / "releases" / version
    if folder.exists() and not replace:
        parser.error(f"{version} has its samples. Raise the version, or add --replace if it is not released.")
    with tempfile.TemporaryDirectory() as scratch:
        written = Path(scratch, version)
        written.mkdir()
        command = [sys.executable, "-m", "cardsite", "shell", "--no-imports", "--command"]
        environment = _environment(Path(scratch, "home"))
        subprocess.run([*command, _WRITE.format(folder=str(written))], cwd=ROOT, env=environment, check=True)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(written, folder)
    print(f"Wrote {folder.relative_to(ROOT)}. Run the tests in tests/compatibility, and commit it.")


def _environment(home: Path) -> dict[str, str]:
    """A new embedded site, whatever site this shell is set up for."""
    settings = ("CARDSITE_", "DATABASE_URL", "CELERY_BROKER_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    return kept | {
        "CARDSITE_HOME": str(home),
        "CARDSITE_ALLOWED_HOSTS": "testserver",
        "CARDSITE_TIME_ZONE": "UTC",
    }


if __name__ == "__main__":
    main()
