from typing import Final, NamedTuple

from django import template
from django.urls import reverse

register = template.Library()

# A section's name, the route of its first page, and how the addresses of its pages begin.
_SECTIONS: Final = (
    ("Cards", "cards", {"cards"}),
    ("Decks", "decks", {"decks", "formats", "lab"}),
    ("Play", "lobby", {"play", "games", "pads"}),
    ("Events", "events", {"events", "matches", "seats", "join", "cases", "organisations"}),
    ("Leagues", "leagues", {"leagues", "players", "teams"}),
    ("Rules", "rulings", {"rules", "rulings"}),
)


class Section(NamedTuple):
    name: str
    url: str
    is_current: bool


@register.simple_tag
def sections_at(path: str) -> list[Section]:
    top = path.removeprefix("/").partition("/")[0]
    return [Section(name, reverse(route), top in tops) for name, route, tops in _SECTIONS]
