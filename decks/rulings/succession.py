"""Which of many supersedings can stand together. No database."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Link(NamedTuple):
    game: str
    successor: str  # a slug, or nothing


def faulty_links(stored: Mapping[str, Link], wanted: Mapping[str, Link]) -> dict[str, str]:
    """Why those that cannot be had cannot, by slug. A new ruling that fails takes along any that name it."""
    naming = defaultdict(list)
    for slug, link in wanted.items():
        naming[link.successor].append(slug)
    faults: dict[str, str] = {}
    while True:
        links = {**stored, **{slug: link for slug, link in wanted.items() if slug not in faults}}
        found = [(slug, fault) for slug, fault in _faults(links) if slug in wanted and slug not in faults]
        if not found:
            return faults
        while found:
            slug, fault = found.pop()
            if slug not in faults and slug not in stored:
                found[:0] = [(each, f"The row of “{slug}” is rejected.") for each in naming[slug]]
            faults.setdefault(slug, fault)


def _faults(links: Mapping[str, Link]) -> Iterator[tuple[str, str]]:
    visited: set[str] = set()
    for slug, (game, successor) in links.items():
        if successor and successor not in links:
            yield slug, f"Neither the site nor a sound row of the file has the id “{successor:.100}”."
        elif successor and links[successor].game != game:
            yield slug, f"“{successor}” is a ruling of another game."
        path = []
        while slug in links and slug not in visited:
            visited.add(slug)
            path.append(slug)
            slug = links[slug].successor
        for each in path[path.index(slug) :] if slug in path else ():
            yield each, "It would be superseded, in the end, by itself."
