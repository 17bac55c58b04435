"""The part of a Match that the face of a card can answer."""

import re
from functools import lru_cache
from typing import Final

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.printed import MONSTERS, Kind, Printed

_PUNCTUATION: Final = re.compile(r"[\W_]+")


@lru_cache(maxsize=8192)
def plain(name: str) -> str:
    """Texts and names differ in case, commas and quotation marks."""
    return _PUNCTUATION.sub(" ", name.casefold()).strip()


@lru_cache(maxsize=4096)
def names_of(printed: Printed) -> tuple[str, ...]:
    others = [ability.name for ability in printed.abilities if isinstance(ability, t.AlsoNamed)]
    return tuple(plain(name) for name in (printed.name, *others))


def fits_type(kind: Kind, match: t.Match) -> bool:
    """An impact monster is both an impact and a monster."""
    types = ("impact", "monster") if kind == "impact-monster" else (kind,)
    return not match.types or any(each in match.types for each in types)


@lru_cache(maxsize=16384)
def fits_identity(printed: Printed, match: t.Match) -> bool:
    """Names, attributes, world and titles, which no effect changes."""
    attributes = printed.attributes
    return (
        (match.name is None or plain(match.name) in names_of(printed))
        and (match.name_has is None or any(_has(name, match.name_has) for name in names_of(printed)))
        and (match.attribute is None or plain(match.attribute) in map(plain, attributes))
        and (match.attribute_has is None or any(plain(match.attribute_has) in plain(a) for a in attributes))
        and (match.world is None or plain(match.world) in map(plain, printed.worlds))
        and (match.titled is None or plain(match.titled) in _titles(printed))
        and (match.printed_size is None or (printed.kind in MONSTERS and printed.size == match.printed_size))
    )


def _has(name: str, part: str) -> bool:
    """A single letter is a mark in a name, such as a model's, and not a piece of any word."""
    part = plain(part)
    return part in (name.split() if len(part) == 1 else name)


def _titles(printed: Printed) -> list[str]:
    return [plain(ability.name) for ability in printed.abilities if isinstance(ability, t.Title)]


def fits_size(size: int | None, match: t.Match) -> bool:
    """A card that is no monster has no size."""
    if match.min_size is None and match.max_size is None:
        return True
    return (
        size is not None
        and size >= (match.min_size or 0)
        and (match.max_size is None or size <= match.max_size)
    )


def fits_as_printed(printed: Printed, match: t.Match) -> bool:
    """By identity, type and size alone: a bot's guess at whether a card that it sees would fit."""
    return (
        fits_identity(printed, match)
        and fits_type(printed.kind, match)
        and fits_size(printed.size if printed.kind in MONSTERS else None, match)
        and (not match.any_of or any(fits_as_printed(printed, each) for each in match.any_of))
    )
