"""Putting a neutral name in place of somebody's, in the texts that it was copied into."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Final

import msgspec
from django.db.models import QuerySet

from foundation.bulk import batches

# The site writes these itself. They identify nobody, and replacing one would garble a whole log.
_OUR_WORDS: Final = frozenset(
    re.findall(
        r"\w+",
        """a against and as at bot both by bye case caution deck deleted disqualification draw everybody extra
        failed for from game guest has imported in into is judge judged lose loss match minute minutes no
        nothing of on online out owner passed place player refereed reported result round ruled seat simulated
        site staff system table team the to user warning win wins with""",
    )
)
DISTINCTIVE: Final = 6  # characters, from which a name is known in any case: "will" need not be Will
# Under any other key of a stored object, a string is a code or a choice, whatever it may look like.
_PROSE_KEYS: Final = frozenset(
    {"what", "name", "was", "username", "question", "answer", "changes"}  # of audit entries
    | {"headline", "caveats", "chances", "workings", "notes", "tried", "legal"}  # of findings
)


class Renaming:
    """`kept` are other names, such as Ann Smith's beside Ann's. One that is also an old name stays too."""

    def __init__(self, old: Iterable[str], new: str, *, kept: Iterable[str] = ()) -> None:
        self.new, self.old = new, {name for name in old if name}
        self._kept: set[str] = set()
        self._compile()
        self._kept = {name for name in kept if self._pattern.search(name)}
        self._compile()

    def _compile(self) -> None:
        names = self._kept | {name for name in self.old if _identifies(name)}
        longest_first = sorted(names, key=lambda name: (-len(name), name not in self._kept))
        choices = [
            f"(?i:{re.escape(name)})" if len(name) >= DISTINCTIVE else re.escape(name)
            for name in longest_first
        ]
        self._pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(choices) or '(?!)'})(?![^\W_])")
        self._folded_kept = {name.casefold() for name in self._kept}

    def keeping(self, more: Iterable[str]) -> "Renaming":
        return Renaming(self.old, self.new, kept=[*self._kept, *more])

    def __call__(self, value: Any) -> Any:
        """Of a text, or of the prose in a JSON value."""
        match value:
            case str() if value in self.old - self._kept:
                return self.new
            case str():
                return self._pattern.sub(self._in_place_of, value)
            case list():
                return [self(each) for each in value]
            case dict():
                return {key: self(each) if key in _PROSE_KEYS else each for key, each in value.items()}
        return value

    def _in_place_of(self, found: re.Match[str]) -> str:
        return found[0] if found[0].casefold() in self._folded_kept else self.new

    def in_document(self, document: str) -> str:
        """Of a record, a position, a plan or a deck. Only decks and seats are renamed, so it plays alike."""
        if not document:
            return document
        before = msgspec.json.decode(document)
        after = self._in_part(before)
        return document if after == before else msgspec.json.encode(after).decode()

    def _in_part(self, part: Any) -> Any:
        if isinstance(part, list):
            return [self._in_part(each) for each in part]
        if not isinstance(part, dict):
            return part
        is_a_deck = "cards" in part and "name" in part
        changed = {key: self._in_part(part[key]) for key in ("decks", "sides") if key in part}
        changed |= {key: self(part[key]) for key in ["name" if is_a_deck else "names"] if key in part}
        return part | changed


def _identifies(name: str) -> bool:
    return len(name) > 1 and any(map(str.isalpha, name)) and name.casefold() not in _OUR_WORDS


def rewrite(rows: QuerySet[Any], change: Callable[[Any], Any], *fields: str) -> None:
    """A few rows at a time, as some hold whole records. A text that outgrows its column is cut."""
    every = rows.model._base_manager
    widths = {name: getattr(rows.model._meta.get_field(name), "max_length", None) for name in fields}
    for batch in batches(set(rows.values_list("pk", flat=True)), 100):
        for row in list(every.filter(pk__in=batch).values("pk", *fields)):
            changed = {name: new for name in fields if (new := change(row[name])) != row[name]}
            if changed:
                fitted = {name: new[: widths[name]] if widths[name] else new for name, new in changed.items()}
                every.filter(pk=row["pk"]).update(**fitted)
