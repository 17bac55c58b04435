"""How soon `cardsite serve --demo` is ready in a new folder, and the memory of all its processes."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil

PAGES = ("/", "/cards/", "/decks/", "/events/", "/api/v1/events/", "/api/v1/schema/")


def print_memory(moment: str, server: psutil.Process) -> None:
    each = [process.memory_full_info() for process in (server, *server.children(recursive=True))]
    resident = sum(memory.rss for memory in each) / 1e6
    # RSS counts a shared library once for each process; PSS, where the system has it, once in all.
    shared_out = sum(getattr(memory, "pss", 0) for memory in each) / 1e6
    print(f"{moment}: {len(each)} processes, {resident:.0f} MB by RSS, {shared_out:.0f} MB by PSS")


def use(url: str, owner_link: str, card_file: Path | None) -> None:
    cookies = CookieJar()
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))
    opener.open(owner_link).read()
    if card_file:
        head = b'--edge\r\nContent-Disposition: form-data; name="files"; filename="cards.json"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=edge"}
        headers["X-CSRFToken"] = next(cookie.value or "" for cookie in cookies if cookie.name == "csrftoken")
        body = head + card_file.read_bytes() + b"\r\n--edge--\r\n"
        opener.open(Request(f"{url}/api/v1/cards/vanguard/import/", body, headers)).read()
        time.sleep(8)
    for page in PAGES * 10:
        opener.open(url + page).read()


def measure(home: str, card_file: Path | None) -> None:
    environment = os.environ | {"CARDSITE_HOME": home, "DATABASE_URL": "", "CELERY_BROKER_URL": ""}
    command = [sys.executable, "-m", "cardsite", "serve", "--demo", "--port", "0"]
    began = time.monotonic()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url, owner_link = (server.stdout.readline().split()[-1] for _ in range(2))
            print(f"Ready in {time.monotonic() - began:.1f} s")
            time.sleep(5)
            print_memory("Idle", psutil.Process(server.pid))
            use(url.rstrip("/"), owner_link, card_file)
            print_memory("After use", psutil.Process(server.pid))
        finally:
            server.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("card_file", nargs="?", type=Path, help="to import through a worker")
    with tempfile.TemporaryDirectory() as folder:
        measure(folder, parser.parse_args().card_file)
