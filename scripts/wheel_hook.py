"""Adds the compiled engine to a wheel.

It is compiled in a temporary copy, so a checkout never holds a build that could go stale.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# mypyc changes quickly, so only the series that the tests ran with. The engine itself imports msgspec.
TOOLS = ["mypy>=2.5,<2.6", "setuptools>=77", "msgspec>=0.19"]


def wish() -> str:
    value = os.environ.get("CARDSITE_COMPILE", "")
    if value not in ("", "0", "1"):
        raise ValueError(f"CARDSITE_COMPILE is 0 (never), 1 (or fail) or unset (if possible), not “{value}”.")
    return value


def obstacle() -> str | None:
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")[0]
    if wish() == "0":
        return "CARDSITE_COMPILE is 0"
    if not shutil.which(compiler):
        return f"there is no C compiler ({compiler})"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Python's headers are missing (on Debian, install python3-dev)"
    return None


class CompiledEngine(BuildHookInterface[Any]):
    copy: Path | None = None

    def dependencies(self) -> list[str]:
        return [] if obstacle() else TOOLS

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        if reason := obstacle() or self._compile(build_data):
            self._remove_the_copy()
            if wish() == "1":
                raise RuntimeError(f"The engine cannot be compiled: {reason}.")
            self.app.display_warning(f"The engine will run as plain Python: {reason}.")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._remove_the_copy()

    def _compile(self, build_data: dict[str, Any]) -> str | None:
        """Why it failed, if it did."""
        root = Path(self.root)
        self.copy = copy = Path(mkdtemp(prefix="cardsite-engine-"))
        shutil.copytree(root / "engine", copy / "engine", ignore=shutil.ignore_patterns("__pycache__"))
        if subprocess.run([sys.executable, root / "scripts" / "compiling.py"], cwd=copy).returncode:
            return "compiling failed, for the cause above"
        for path in (copy / "engine").rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            build_data["force_include"][str(path)] = path.relative_to(copy).as_posix()
        build_data.update(pure_python=False, infer_tag=True)
        return None

    def _remove_the_copy(self) -> None:
        if self.copy:
            shutil.rmtree(self.copy, ignore_errors=True)
