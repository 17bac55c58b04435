"""The time from a move to the opponent's browser showing it, and to a bot's reply while a simulation runs.

Run it as `python -m benchmarks.online`. It starts a site of its own, and plays Vanguard there in Chromium.
"""

import argparse
import os
import shutil
import statistics
import tempfile
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser import playing
from tests.site import Site

FORMAT = "vanguard-classic"

# The page takes the times itself, so that they leave out the driver's. A drawing counts at its next frame.
STOPWATCH = """
window.drawn = [];
addEventListener("submit", () => (window.movedAt = Date.now()), true);
document.addEventListener("table:changed", () => {
  const pulse = parseInt(document.getElementById("table-state").dataset.pulse);
  const isWaiting = Boolean(document.querySelector("h2.table-waiting"));
  requestAnimationFrame(() => drawn.push({ pulse, isWaiting, at: Date.now() }));
});
"""
PULSE = "parseInt(document.getElementById('table-state').dataset.pulse)"


def new_page(browser: Browser, url: str) -> Page:
    context = browser.new_context(base_url=url, viewport={"width": 1366, "height": 768})
    context.add_init_script(STOPWATCH)
    return context.new_page()


def first_drawing(page: Page, such_that: str) -> Any:
    return page.wait_for_function(f"() => drawn.find((each) => {such_that})", polling=50).json_value()


def moves(*pages: Page) -> Iterator[tuple[Page, int, Any]]:
    """Plays a game, and gives each move's page, its time, and the drawing that answered it."""
    for page in cycle(pages):
        if playing.question(page)["isOver"]:
            return
        pulse = page.evaluate(PULSE)
        if playing.move(page, playing.eager):
            yield page, page.evaluate("movedAt"), first_drawing(page, f"each.pulse > {pulse}")
        else:
            page.wait_for_timeout(20)


def until_the_opponent_sees(browser: Browser, url: str) -> Iterator[int]:
    while True:
        ann, bob = new_page(browser, url), new_page(browser, url)
        playing.open_challenge(ann, "Ann", FORMAT)
        playing.join(bob, ann.url, "Bob")
        ann.locator(".mat").wait_for()
        for page, moved_at, answer in moves(ann, bob):
            opponent = bob if page is ann else ann
            yield first_drawing(opponent, f"each.pulse >= {answer['pulse']}")["at"] - moved_at


def until_the_bot_has_replied(browser: Browser, url: str) -> Iterator[int]:
    """From a move that leaves the bot to act, until the page shows all that the bot then did."""
    while True:
        ann = new_page(browser, url)
        playing.open_challenge(ann, "Ann", FORMAT, bot_1="A bot")
        for _, moved_at, answer in moves(ann):
            if answer["isWaiting"]:
                yield (
                    first_drawing(ann, f"each.pulse > {answer['pulse']} && !each.isWaiting")["at"] - moved_at
                )


def simulate_an_event(site: Site, players: int) -> Callable[[], bool]:
    """Gives a way to ask whether the bots are still at it."""
    owner = site.as_owner()
    starter = next(each for each in owner.call("decks/starters/") if each["game"] == "vanguard")
    deck = owner.call("decks/", {"name": "Starter", "format": FORMAT, "text": starter["text"]})
    event = f"events/{owner.call('events/', {'name': 'Open', 'format': FORMAT, 'best_of': 3})['code']}"
    for entry in owner.call(f"{event}/players/", {"names": [f"Player {n}" for n in range(players)]}):
        owner.call(f"seats/{entry['seats'][0]['id']}/deck/", {"deck": deck["code"]}, method="PUT")
    job = owner.call(f"{event}/simulations/event/", {"confirmed": True})["job"]
    return lambda: owner.call(f"jobs/{job['id']}/")["state"] in ("queued", "running")


def report(what: str, browser: Browser, times: Iterator[int], count: int) -> None:
    taken = list(islice(times, count))
    for context in browser.contexts:
        context.close()
    median, high = statistics.median(taken), statistics.quantiles(taken, n=20, method="inclusive")[-1]
    print(
        f"{what}: median {median:.0f} ms, 95th percentile {high:.0f} ms, slowest {max(taken)} ms", flush=True
    )


def measure(site: Site, browser: Browser, count: int, players: int) -> None:
    report("A person's move", browser, until_the_opponent_sees(browser, site.url), count)
    report("A bot's reply", browser, until_the_bot_has_replied(browser, site.url), count)
    is_simulating = simulate_an_event(site, players)
    report("A bot's reply during a simulation", browser, until_the_bot_has_replied(browser, site.url), count)
    if not is_simulating():
        raise SystemExit("The simulation ended too soon, so the last figure is void. Give it more --players.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=100, help="to time, for each figure")
    parser.add_argument("--players", type=int, default=1000, help="of the simulated event")
    given = parser.parse_args()
    chromium = os.environ.get("CARDSITE_BROWSER") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as own, sync_playwright() as playwright:
        measure(own.serve(), playwright.chromium.launch(executable_path=chromium), given.moves, given.players)
