"""Hostile values in every field and query parameter that a page looks for, whether or not its line has it."""

import re
from urllib.parse import quote

from django.urls import resolve

from tests.cardsite.routes import USERS
from tests.cardsite.world import ROUTES, fields_read
from tests.fuzzing.findings import Findings

WORDS = ["\0", "²", "-1", "NaN", str(2**63), "9" * 5_000, "ﷺ" * 40, "[" * 5_000]
MOMENTS = ["0001-01-01", "9999-12-31", "0001-01-01T00:00", "9999-12-31T23:59"]


class PageFuzzer:
    def __init__(self, world):
        self.world, self.findings = world, Findings()

    def hostile_requests(self, routes=ROUTES):
        seen = set()
        for line, allowed, data in routes:
            view = line.split()[0], resolve(self.world.filled(line, {})[1].partition("?")[0]).func
            role = "owner" if "owner" in allowed else min(allowed or USERS)
            for word in ("²", "9" * 5_000):
                for part in re.finditer(r"\{\w+\}|(?<=/)[\d-]+(?=/)", line):
                    yield line, role, line[: part.start()] + quote(word) + line[part.end() :], data
            if " /api/" not in line:
                with fields_read() as names:
                    self.world.ask(role, line, data)
                for name in sorted(names):
                    # Of numbered fields, such as one for each card, one stands for all.
                    if (field := (view, re.sub(r"\d+", "", name))) not in seen:
                        seen.add(field)
                        words = MOMENTS if re.search("date|due|deadline|starts|ends", name) else WORDS
                        yield from ((line, role, *_with(name, word, line, data)) for word in words)

    def send(self, target, role, line, data):
        with self.findings.trying(target, (line[:150], {k: str(v)[:30] for k, v in data.items()})):
            status = self.world.ask(role, line, data, follow=True).response.status_code
            assert status < 500
            self.findings.accepted[target] += status < 400


def _with(name, word, line, data):
    asked = f"{line}{'&' if '?' in line else '?'}{quote(name)}={quote(word)}"
    if line.startswith("GET"):
        return asked, data
    return line if "\0" in word else asked, data | {name: word.replace("{", "{{").replace("}", "}}")}
