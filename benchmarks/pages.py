"""One page of each route in a browser, at two widths, light and dark: axe, overflow and the console.

Run it as `python -m benchmarks.pages FOLDER`. It saves contact sheets there, and exits with 1 on a fault.
"""

import argparse
import io
import os
import re
import shutil
import sys
import tempfile
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from html import unescape
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple

import django
from axe_playwright_python.base import AXE_SCRIPT
from django.test.utils import setup_test_environment
from django.urls import Resolver404, URLPattern, URLResolver, get_resolver, resolve
from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.consoles import listen_to
from tests.site import Site

PHONE, DESKTOP = 360, 1280
SCHEMES: Final[tuple[Literal["light", "dark"], ...]] = ("light", "dark")
PICTURED: Final = {(PHONE, "dark"): (6, 1), (DESKTOP, "light"): (3, 3)}  # a sheet's columns and rows
PICTURE_HEIGHT: Final = 1100
AXE: Final = """async () => (await axe.run({preload: false, resultTypes: ["violations"]})).violations
    .map(each => [each.impact, `${each.id} at ${each.nodes[0].target}`])"""
SERIOUS: Final = ("serious", "critical")
PLAINEST_FIRST: Final[tuple[str, ...]] = ("player", "organiser", "owner", "guest", "visitor")


class Visit(NamedTuple):
    path: str
    role: str


class Survey:
    """Finds a page of each route, without a browser."""

    def __init__(self, world: Any) -> None:
        self.world = world
        self.pages: dict[str, Visit] = {}
        self.others: dict[str, str] = {}  # what the route is, if not a page

    def follow_links(self, role: str) -> None:
        """From the front page, so that pages are seen with the demo's fuller events and leagues."""
        paths = deque(["/"])
        while paths:
            html = self.try_out(Visit(paths.popleft(), role))
            paths += map(unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', html.partition("</header>")[2]))

    def try_lines(self, lines: Iterable[tuple[str, set[str], object]]) -> None:
        for line, allowed, _ in lines:
            roles = [role for role in PLAINEST_FIRST if role in allowed] or sorted(allowed) or ["owner"]
            for role in roles:
                self.try_out(Visit(line.format(**self.world.known).split()[1], role))

    def try_out(self, visit: Visit) -> str:
        """The page's HTML, if it is the first of its route."""
        try:
            route = resolve(visit.path.partition("?")[0]).route
        except Resolver404:
            return ""
        if route.startswith("api/") or route in self.pages:
            return ""
        response = self.world.ask(visit.role, f"GET {visit.path}", {}).response
        if response.status_code == 405:
            self.others[route] = "buttons"
        elif response.status_code == 200 and not response.streaming and b"<html" in response.content[:100]:
            self.pages[route] = visit
            return str(response.text)
        elif response.status_code in (200, 204):
            self.others[route] = "files and fragments"
        return ""

    def not_pages(self) -> dict[str, list[str]]:
        kinds = defaultdict(list)
        for route in dict.fromkeys(routes_in(get_resolver().url_patterns)):
            if not route.startswith("api/") and route not in self.pages:
                kinds[self.others.get(route, "not reached, or that only lead on")].append(route)
        return kinds


def routes_in(patterns: Iterable[URLPattern | URLResolver], prefix: str = "") -> Iterator[str]:
    for each in patterns:
        route = prefix + (str(each.pattern).removeprefix("^") if prefix else str(each.pattern))
        yield from routes_in(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


class Inspector:
    def __init__(self, browser: Browser, url: str, world: Any) -> None:
        self.browser, self.url, self.world = browser, url, world
        self.tabs: dict[str, Page] = {}
        self.console: list[str] = []
        self.pictures: dict[tuple[int, str], list[Image.Image]] = {look: [] for look in PICTURED}

    def tab_of(self, role: str) -> Page:
        if role not in self.tabs:
            context = self.browser.new_context(base_url=self.url)
            cookies = self.world.client(role).cookies.values()
            context.add_cookies([{"name": c.key, "value": c.value, "url": self.url} for c in cookies])
            listen_to(context, self.console)
            self.tabs[role] = context.new_page()
        return self.tabs[role]

    def inspect(self, visit: Visit) -> dict[str, bool]:
        """Each remark, and whether it is a fault."""
        page, remarks = self.tab_of(visit.role), {}
        page.goto(visit.path)
        page.evaluate(AXE_SCRIPT)
        for width, scheme in product((PHONE, DESKTOP), SCHEMES):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            if (wide := page.evaluate("document.documentElement.scrollWidth")) > width:
                remarks[f"{wide} px wide on a screen of {width}"] = True
            remarks |= {f"{impact}: {what}": impact in SERIOUS for impact, what in page.evaluate(AXE)}
            if (width, scheme) in PICTURED:
                self.pictures[width, scheme].append(picture_of(page, visit, width))
        page.goto("about:blank")  # so that it stops polling
        while self.console:
            remarks[f"console: {self.console.pop()}"] = True
        return remarks

    def save_sheets(self, folder: Path) -> None:
        for (width, scheme), (columns, rows) in PICTURED.items():
            pictures, (across, down) = self.pictures[width, scheme], (width + 10, PICTURE_HEIGHT + 30)
            for number, first in enumerate(range(0, len(pictures), columns * rows), 1):
                sheet = Image.new("RGB", (across * columns, down * rows), "grey")
                for at, picture in enumerate(pictures[first : first + columns * rows]):
                    sheet.paste(picture, (at % columns * across, at // columns * down))
                sheet.save(folder / f"{width}-{scheme}-{number:02}.png")


def picture_of(page: Page, visit: Visit, width: int) -> Image.Image:
    shot = page.screenshot(
        full_page=True, clip={"x": 0, "y": 0, "width": width, "height": PICTURE_HEIGHT}, caret="initial"
    )
    picture = Image.new("RGB", (width, PICTURE_HEIGHT + 20), "grey")
    picture.paste(Image.open(io.BytesIO(shot)), (0, 20))
    ImageDraw.Draw(picture).text((2, 2), f"{visit.path} as {visit.role}", font_size=14)
    return picture


def survey_of(site: Site) -> Survey:
    """Fills the site with the demo and with the route test's world, which has one of everything."""
    os.environ |= site.environment | {"DJANGO_SETTINGS_MODULE": "cardsite.settings"}
    assert site.run("migrate").returncode == 0
    django.setup()
    setup_test_environment()
    import_module("cardsite.demo").fill_empty_site()
    worlds = import_module("tests.cardsite.world")
    survey = Survey(worlds.World())
    survey.follow_links("owner")
    survey.try_lines(worlds.ROUTES)
    return survey


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", metavar="REGEX", help="Just the addresses that it finds.")
    options, faulty = parser.parse_args(), 0
    options.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home, Site(Path(home)) as site:
        survey = survey_of(site)
        visits = [visit for visit in survey.pages.values() if re.search(options.only, visit.path)]
        visits.sort(key=lambda visit: visit.role == "owner")  # the others have links that soon expire
        site.serve()
        with sync_playwright() as playwright:
            chromium = os.environ.get("CARDSITE_BROWSER") or shutil.which("chromium")
            inspector = Inspector(
                playwright.chromium.launch(executable_path=chromium), site.url, survey.world
            )
            for visit in visits:
                remarks = inspector.inspect(visit)
                faulty += any(remarks.values())
                for remark in remarks:
                    print(f"{visit.path} as {visit.role}: {remark}", flush=True)
    inspector.save_sheets(options.folder)
    print(f"{len(visits)} pages seen, {faulty} with a fault. The other routes:")
    for kind, routes in survey.not_pages().items():
        print(f"{len(routes)} {kind}" + ("" if kind == "buttons" else f": {' '.join(routes)}"))
    return int(bool(faulty))


if __name__ == "__main__":
    sys.exit(main())
