"""Which column of a table holds what: by its usual names, by what it holds, or as the user says."""

import re
from collections.abc import Mapping
from itertools import islice

from msgspec import Struct

from decks.games.base import Game
from decks.games.registry import GAMES
from foundation.errors import Unreadable
from foundation.files.tables import Table, column_key
from foundation.wording import printable

Chosen = Mapping[str, Mapping[str, str]]  # for each heading, the meaning of each column

_COMMON = {
    "number": ("Number", "numbers cardnumber cardno cardnum cardid cardcode collectornumber code id no #"),
    "name": ("Name", "cardname englishname nameen card title"),
    "text": ("Text", "effect effects cardtext abilityeffect ability abilities rulestext specialability"),
    "rarity": ("Rarity", ""),
    "image": ("Image address", "image imageurl"),
    "set_name": ("Set name", "productname product expansion"),
}
_VAGUE = ("code", "id", "no", "#")  # as often a row's or a set's as a card's
_NUMBER = re.compile(r"[A-Za-z][\w-]*[/_-]\S*\d\S*")


class Unmapped(Struct):
    """A table as the page for mapping columns shows it."""

    place: str
    heading: str
    columns: list[str]
    meanings: list[str]
    samples: list[list[str]]  # for each column

    @classmethod
    def of(cls, table: Table, meanings: Mapping[str, str]) -> "Unmapped":
        def samples(column: str) -> list[str]:
            values = (row.cells.get(column) for row in table.rows)
            return [printable(_as_text(value)[:40]) for value in islice(filter(None, values), 3)]

        columns = table.columns
        chosen = [meanings.get(column, "") for column in columns]
        return cls(table.place, heading(columns), columns, chosen, list(map(samples, columns)))


def _as_text(cell: object) -> str:
    return ", ".join(map(str, cell)) if isinstance(cell, list) else str(cell)


class NeedsMapping(Unreadable):
    def __init__(self, tables: list[Unmapped]) -> None:
        first = tables[0]
        lacking = " or ".join(f"card {each}s" for each in ("number", "name") if each not in first.meanings)
        super().__init__(
            first.place,
            f"no column was recognised as holding {lacking}. "
            f"Its columns are: {', '.join(first.columns)[:300]}. "
            "Call them Number and Name, or upload the file in the site and say which is which.",
            line=1,
        )
        self.tables = tables


def heading(columns: list[str]) -> str:
    """Names all the tables that have these columns."""
    return " | ".join(columns)


def labels(game: Game) -> dict[str, str]:
    """All that a column can mean."""
    common = {meaning: label for meaning, (label, _) in _COMMON.items()}
    return common | {field.key: field.label for field in game.fields}


def usual_names(game: Game) -> dict[str, str]:
    """The meaning of each column key. Of two that mean the same, the better stands first."""
    others = {meaning: names.split() for meaning, (_, names) in _COMMON.items()}
    others |= {field.key: list(field.columns) for field in game.fields}
    return {
        column_key(name): meaning
        for meaning, label in labels(game).items()
        for name in (meaning, label, *others[meaning])
    }


def meanings_of(game: Game, table: Table) -> dict[str, str]:
    """For each column that is understood, what it means."""
    usual = usual_names(game)
    rank = {key: place for place, key in enumerate(usual)}
    named = sorted((c for c in table.columns if column_key(c) in usual), key=lambda c: rank[column_key(c)])
    meanings = {
        column: usual[column_key(column)]
        for column in named
        if column_key(column) not in _VAGUE or _holds_numbers(table, column)
    }
    if "name" in meanings.values() and "number" not in meanings.values():
        unnamed = (column for column in table.columns if column_key(column) == "column")
        if found := next((column for column in unnamed if _holds_numbers(table, column)), None):
            meanings[found] = "number"
    return meanings


def _holds_numbers(table: Table, column: str) -> bool:
    values = [value for row in table.rows[:50] if (value := row.cells.get(column)) is not None]
    return 2 * sum(bool(_NUMBER.fullmatch(str(value)[:60])) for value in values) > len(values)


def lists_cards(game: Game, meanings: Mapping[str, str]) -> bool:
    return "name" in meanings.values() and (game.is_home_made or "number" in meanings.values())


def require_right_game(game: Game, table: Table) -> None:
    """Or else a pack list of one game would fill another with cards that are only names."""

    def essentials_for(each: Game) -> int:
        usual = usual_names(each)
        return len({usual.get(column_key(column)) for column in table.columns} & {*each.essentials})

    likeliest = max(GAMES.values(), key=essentials_for)
    if essentials_for(likeliest) > essentials_for(game) + 1:
        raise Unreadable(
            table.place, f"its columns are those of {likeliest.name}, not of {game.name}.", line=1
        )


def lists_sets(table: Table) -> bool:
    """As the index that comes with a folder of sets."""
    return "cardsurl" in map(column_key, table.columns)
