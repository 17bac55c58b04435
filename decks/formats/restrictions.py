"""The entries of a restriction list, and the text in which people write them."""

import re
from collections.abc import Iterator, Sequence
from typing import Final, Literal

from msgspec import Struct, structs

from decks.formats.rules import Rules
from decks.games.names import fold
from foundation.errors import Unreadable

MAX_NAMES: Final = 1000


class Restriction(Struct, frozen=True, omit_defaults=True):
    kind: Literal["banned", "limited", "total", "choice", "not-as"]
    names: tuple[str, ...]  # a card number stands for that one card, and a name for all that bear it
    most: int = 0
    role: str = ""
    under: str = ""  # the only flag under which it holds

    @property
    def heading(self) -> str:
        heading = {
            "banned": "Banned",
            "limited": f"Limited to {self.most}",
            "total": f"At most {self.most} in total",
            "choice": "Only one of",
            "not-as": f"Not as {self.role.replace('-', ' ')}",
        }[self.kind]
        return f"{heading} under {self.under}" if self.under else heading


_HEADING = re.compile(
    r"(?:(?P<banned>ban(?:ned|s)?|forbidden)|(?:limit(?:ed)?|restricted)(?: to)? (?P<limited>\d{1,2})"
    r"|at most (?P<total>\d{1,2})(?: in (?:total|all))?(?: of)?"
    r"|(?P<choice>choice(?: restriction)?|only one of)"
    r"|not as (?:the )?(?P<role>.+?))(?: under (?P<under>.+))?",
    re.I,
)
HEADINGS: Final = "“Banned:”, “Limited to 1:”, “At most 2 in total:”, “Only one of:” or “Not as …:”"


def as_text(restrictions: Sequence[Restriction]) -> str:
    return "\n\n".join("\n".join([f"{each.heading}:", *each.names]) for each in restrictions)


def read_restrictions(text: str, rules: Rules) -> tuple[Restriction, ...]:
    """A heading, and then its cards: one a line, or after the colon with semicolons between."""
    found: list[tuple[int, Restriction]] = []
    total = 0
    for number, line in _lines(text):
        label, colon, rest = line.partition(":")
        if heading := _HEADING.fullmatch(label.strip()):
            found.append((number, _opened(heading, rules, number)))
            names = [name.strip() for name in rest.split(";") if fold(name)]
        elif not found or (colon and not rest):
            raise Unreadable("The list", f"“{line:.60}” is no heading. Use {HEADINGS}.", line=number)
        else:
            names = [line]
        if (total := total + len(names)) > MAX_NAMES or any(len(name) > 120 for name in names):
            raise Unreadable(
                "The list", f"it can have {MAX_NAMES} names, of up to 120 characters.", line=number
            )
        start, last = found[-1]
        found[-1] = start, structs.replace(last, names=tuple(dict.fromkeys([*last.names, *names])))
    for number, each in found:
        if len(each.names) < (2 if each.kind == "choice" else 1):
            raise Unreadable("The list", f"“{each.heading}” needs more cards under it.", line=number)
    return tuple(each for _, each in found)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), 1):
        if fold(line):
            yield number, " ".join(line.split()).lstrip("-*•· ")


def _opened(heading: re.Match[str], rules: Rules, line: int) -> Restriction:
    under = heading["under"] or ""
    if under and not rules.flag_zone:
        raise Unreadable("The list", "this format has no flags to restrict a card under.", line=line)
    if role := heading["role"]:
        roles = {fold(name): code for code, name in rules.places.items() if code != rules.main.code}
        if fold(role) not in roles:
            raise Unreadable("The list", f"this format has no {role}.", line=line)
        return Restriction("not-as", (), role=roles[fold(role)], under=under)
    if heading["limited"]:
        return Restriction("limited", (), int(heading["limited"]), under=under)
    if heading["total"]:
        return Restriction("total", (), int(heading["total"]), under=under)
    return Restriction("banned" if heading["banned"] else "choice", (), under=under)
