"""A judge at the board editor, who can only tap what the page shows."""

import json
from html.parser import HTMLParser
from typing import NamedTuple

from decks.formats.models import Format
from tests.tournaments.running import pair
from tests.tournaments.simulations.bots import with_decks
from tournaments.disputes.cases import open_case
from tournaments.disputes.models import Case

PAIRS = ["Knights: Ann, Bob", "Owls: Cy, Di"]
EVENTS = {
    "vanguard": ("vanguard-classic", ["Ann", "Bo"], {}),
    "vanguard-tag": ("vanguard-tag", PAIRS, {"hands": "open"}),
    "vanguard-tag-closed": ("vanguard-tag", PAIRS, {"hands": "closed"}),
    "buddyfight": ("buddyfight", ["Ann", "Bo"], {}),
    "farmilliar": ("farmilliar", ["Ann", "Bo"], {}),
}


def case_of(rules, new_event, cast, *, lists=True):
    """The players have the starter decks, in the order in which they entered."""
    slug, names, chosen = EVENTS[rules]
    event = new_event(names, format=Format.objects.named(slug), **chosen)
    if lists:
        with_decks(event, cast.organiser)
    match = pair(event).matches.get()
    return open_case(match=match, topic=Case.Topic.values[0], text="We disagree.", by=cast.judge)


class Control(NamedTuple):
    words: str
    within: str  # the labels of the groups around it
    id: str
    edit: str
    query: str


class _Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.controls, self.words, self._groups, self._open = [], [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("div", "span", "section", "ul"):
            self._groups.append(attrs.get("aria-label") or attrs.get("aria-labelledby") or "")
        edit = attrs["value"] if attrs.get("name") == "edit" else ""
        query = attrs["href"] if attrs.get("href", "").startswith("?") else ""
        if edit or query:
            within = "|".join(filter(None, self._groups))
            self._open = attrs.get("aria-label"), len(self.words), within, attrs.get("id"), edit, query

    def handle_data(self, data):
        self.words += data.split()

    def handle_endtag(self, tag):
        if tag in ("div", "span", "section", "ul"):
            self._groups.pop()
        if tag in ("a", "button") and self._open:
            label, start, *rest = self._open
            self.controls.append(Control(label or " ".join(self.words[start:]), *rest))
            self._open = None


class Editor:
    def __init__(self, client, case):
        self.client, self.case, self.taps = client, case, 0
        self.url, self.api = f"/cases/{case.code}/editor/", f"/api/v1/cases/{case.code}/sketch/"
        self.seats = {seat["name"]: number for number, seat in enumerate(self.sketch["seats"])}
        self.visit("")

    def visit(self, query):
        return self._show(self.client.get(self.url + query, headers={"HX-Request": "true"}))

    def _show(self, response):
        assert response.status_code == 200
        page = _Page(response.text)
        self.html, self.controls, self.text = response.text, page.controls, " ".join(page.words)
        self.query = response.context["focus"].query
        return self

    def press(self, control):
        self.taps += 1
        if control.query:
            return self.visit(control.query)
        data = {"edit": control.edit}
        return self._show(self.client.post(self.url + self.query, data, headers={"HX-Request": "true"}))

    def tap(self, *labels, within=""):
        """A control with just those words, or else the only one that begins with them."""
        for label in labels:
            near = [each for each in self.controls if within in each.within]
            found = [each for each in near if each.words == label]
            found = found or [each for each in near if each.words.startswith(label)]
            assert len(found) == 1, f"{label}: {[each.words for each in found or near]}\n{self.text}"
            self.press(found[0])
        return self

    def open(self, name, place):
        own_id = f"editor-{self.seats[name]}-{place}"
        return self.press(next(each for each in self.controls if each.id == own_id))

    def pick(self, *cards):
        return self.tap(*cards, within="Cards")

    def size(self, size):
        return self.tap(str(size), within="How many")

    def turn_of(self, name):
        return self.tap(name, within="Whose turn")

    def play(self, *labels):
        return self.tap(*labels, within="Legal plays")

    def compose(self, verb, *choices):
        return self.tap(verb, within="Compose").tap(*choices, within="editor-title")

    def send(self, key="", **edit):
        return self.client.post(self.api, {"edit": edit, "key": key}, format="json")

    @property
    def sketch(self):
        return self.client.get(self.api).json()

    def side(self, name):
        return self.sketch["board"]["sides"][self.seats[name]]

    def download(self):
        return json.loads(self.client.get(self.url + "position.json").content)

    def ask(self, button="resolve"):
        self.taps += 1
        self.client.post(self.url + "ask/", {button: ""})
        return self.case.findings.latest("pk")
