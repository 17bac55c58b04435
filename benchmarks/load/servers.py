"""A PostgreSQL and a Redis of the benchmark's own, as durable as they come by default."""

import os
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.site import eventually


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def program(name: str) -> str:
    debians = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if not (found := shutil.which(name) or (debians and str(debians[-1]))):
        raise SystemExit(f"This set-up needs {name}, which is not installed.")
    return found


@contextmanager
def postgresql(folder: Path) -> Iterator[tuple[str, psutil.Process]]:
    """Gives its address and its first process."""
    user, port = "postgres" if os.geteuid() == 0 else None, free_port()  # it refuses to run as root
    folder.mkdir()
    if user:
        folder.parent.chmod(0o711)
        shutil.chown(folder, user)

    def run(name: str, *arguments: str) -> None:
        command = [program(name), "--pgdata", str(folder), *arguments]
        subprocess.run(command, user=user, cwd="/", stdout=subprocess.DEVNULL, check=True)

    run("initdb", "--auth", "trust", "--username", "postgres", "--encoding", "UTF8", "--no-sync")
    run("pg_ctl", "start", "--log", f"{folder}/log", "--options", f"-p {port} -h 127.0.0.1 -k {folder}")
    try:
        first = int((folder / "postmaster.pid").read_text().split()[0])
        yield f"postgres://postgres@127.0.0.1:{port}/postgres", psutil.Process(first)
    finally:
        run("pg_ctl", "stop", "--mode", "immediate")


class Redis:
    """It saves nothing, so killing it loses every message."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self) -> None:
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        eventually(self._is_listening)

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
