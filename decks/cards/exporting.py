"""A game's library as a card file that imports again."""

from collections.abc import Iterator

import msgspec

from decks.cards import columns
from decks.cards.access import require_may_add
from decks.cards.editing import cell_of
from decks.cards.models import Printing
from decks.cards.statements import Statement, combined
from decks.games.base import Game
from decks.games.fields import NONE, UNKNOWN
from foundation.accounts.actors import Actor
from foundation.files.delimited import as_csv


def export_cards(game: Game, kind: str, *, by: Actor) -> str:
    require_may_add(by, game)
    return _as_csv(game) if kind == "csv" else _as_json(game)


def _rows(game: Game) -> Iterator[Statement]:
    printings = Printing.objects.filter(game=game.slug)
    rows = printings.values_list("number", "statements", "card_set__era", "card_set__name")
    for number, statements, era, set_name in rows.iterator():
        row = {"number": number, **combined(game, statements, era).as_statement(), "set_name": set_name}
        yield row | {key: NONE for key, value in row.items() if value in (None, "") and key != "set_name"}


def _as_json(game: Game) -> str:
    """One printing a line. What is unknown is left out, and a dash is none."""
    return "[\n" + ",\n".join(msgspec.json.encode(row).decode() for row in _rows(game)) + "\n]\n"


def _as_csv(game: Game) -> str:
    """A question mark is unknown, and a dash is none."""
    labels = columns.labels(game)
    keys = ["number", "name", *game.field_of, "text", "rarity", "set_name", "image"]

    def cell(row: Statement, key: str) -> str:
        is_fact = key in game.field_of or key == "text"
        value = row.get(key, UNKNOWN if is_fact else "")
        return cell_of(game, key, value) if is_fact and value != NONE else str(value)

    return as_csv([[labels[key] for key in keys], *([cell(row, key) for key in keys] for row in _rows(game))])
