"""Makes the checkout's `.venv`, using nothing but the standard library."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
PACKAGES = ("engine", "foundation", "decks", "tournaments", "cardsite")


def install(*extras: str) -> None:
    _install_requirements(extras)
    # Where Python may not keep bytecode, as in many containers, each process would compile everything anew.
    subprocess.run([PYTHON, "-m", "compileall", "-qq", "-j0", *PACKAGES], cwd=ROOT)


def _install_requirements(extras: tuple[str, ...]) -> None:
    """And the checkout itself, unless that was done for the present requirements."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Cardsite needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if os.name != "posix":
        sys.exit("Cardsite runs on Linux and macOS. On Windows, use WSL.")
    requirements = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    wanted = hashlib.sha256(requirements + os.fsencode(ROOT)).hexdigest()
    stamps = [VENV / f".installed-{part}" for part in ("site", *extras)]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing into .venv. The first time, this takes a minute or two.", file=sys.stderr)
    if not (PYTHON.exists() and (VENV / "bin" / "pip").exists()):
        _run("make .venv (on Debian, install python3-venv)", sys.executable, "-m", "venv", "--clear", VENV)
    target = f".[{','.join(extras)}]" if extras else "."
    _run("install", PYTHON, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "--editable", target)
    for stamp in stamps:
        stamp.write_text(wanted)


def _run(purpose: str, *command: object) -> None:
    plain = os.environ | {"CARDSITE_COMPILE": "0"}  # a checkout is never compiled, so it needs no mypyc
    if subprocess.run([str(part) for part in command], cwd=ROOT, env=plain, stdout=sys.stderr).returncode:
        sys.exit(f"Could not {purpose}. The cause is above.")


if __name__ == "__main__":
    install(*sys.argv[1:])
