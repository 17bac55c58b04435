from django import template

from decks.builder.lines import Line
from decks.formats.rules import MAIN, Rules

register = template.Library()


@register.filter
def moves(line: Line, rules: Rules) -> list[tuple[str, str, str]]:
    """The places that a copy can sensibly go to: the code, name and short name of each."""
    here = rules.zone(line.zone)
    if here and here.apart:
        return []
    places = [(role.code, role.trait) for role in rules.roles if line.zone == MAIN]
    places += [(zone.code, zone.admits) for zone in rules.zones]
    open_to_it = (
        code
        for code, trait in places
        if code != line.zone and (not trait or line.has(trait) or (line.has(trait) is None and not line.card))
    )
    return [(code, rules.places[code], _short(code, rules)) for code in open_to_it]


def _short(code: str, rules: Rules) -> str:
    words = rules.places[code].removesuffix("board").split()
    is_role = any(role.code == code for role in rules.roles)
    return "".join(word[0] for word in words).upper() if is_role else words[0].capitalize()


@register.filter
def percent(chance: float) -> str:
    """Only what is sure is shown as all or nothing."""
    return f"{100 * chance if chance in (0, 1) else min(max(100 * chance, 0.1), 99.9):.1f}%"


@register.filter
def spaced(code: str) -> str:
    return code.replace("-", " ")
