"""From the cells of one row to what it says of a printing. No database."""

import hashlib
import re
from collections.abc import Mapping
from typing import NamedTuple

from decks.cards.markup import without_echo, without_markup
from decks.cards.report import Remark
from decks.cards.statements import Statement
from decks.games.base import Game, Reading
from decks.games.fields import NONE, UNKNOWN, BadValue, is_nothing
from decks.games.names import name_key, normal_number
from foundation.files.text import is_text

MAX_NAME_LENGTH = 120
MAX_TEXT_LENGTH = 5000
MAX_NUMBERS = 200


class Claim(NamedTuple):
    """What one row says of one printing."""

    number: str
    statement: Statement
    kind: str  # of file
    set_name: str
    file: str
    line: int

    def remark(self, message: str) -> Remark:
        return Remark(self.file, self.line, self.number, self.statement["name"], message)


def read_statement(game: Game, cells: Mapping[str, object]) -> Reading:
    """`cells` are by meaning. The reading's facts hold the name and text as well. Raises BadValue."""
    if not all(is_text(cell) for cell in cells.values() if isinstance(cell, str)):
        raise BadValue("the row holds control characters")
    reading = Reading({}, [], [])
    name = read_name(cells.get("name"), reading)
    for field in game.fields:
        cell = cells.get(field.key, UNKNOWN)
        if cell != UNKNOWN and (fact := field.read(cell)) != UNKNOWN:
            reading.facts[field.key] = fact
    for key in [key for key, fact in reading.facts.items() if fact is None and key not in game.essentials]:
        del reading.facts[key]  # a blank limit must not undo the one that the text states
    game.repair(reading)
    given = {
        "name": name,
        "text": read_text(cells.get("text"), reading),
        "rarity": _rarity(cells.get("rarity")),
        "image": _image(cells.get("image")),
    }
    reading.facts.update((key, value) for key, value in given.items() if value is not None)
    return reading


def read_name(cell: object, reading: Reading) -> str:
    written = str(cell) if type(cell) in (str, int) else ""
    name = without_markup(written) if "&" in written else written
    if not name_key(name[: MAX_NAME_LENGTH + 1]):
        raise BadValue("the row has no name")
    if len(name) > MAX_NAME_LENGTH:
        raise BadValue(f"its name is longer than {MAX_NAME_LENGTH} characters")
    if name != written:
        reading.repairs.append("HTML was taken out of its name")
    return " ".join(name.removesuffix("\n-").split())


def read_text(cell: object, reading: Reading) -> str | None:
    if cell is None or cell == UNKNOWN:
        return None
    if not isinstance(cell, str) or len(cell) > MAX_TEXT_LENGTH:
        raise BadValue(f"its text is not a text of at most {MAX_TEXT_LENGTH:,} characters")
    written = re.sub(r"\r\n?", "\n", cell).strip()
    plain = without_markup(written) if "<" in written or "&" in written else written
    if plain != written:
        reading.repairs.append("HTML was taken out of its text")
    if (text := without_echo(plain)) != plain:
        reading.repairs.append("its text stood there twice")
    return "" if text == NONE else text


def read_numbers(game: Game, cell: object, name: str) -> list[str]:
    given = cell if isinstance(cell, list) else [] if is_nothing(cell) else re.split(r"[;,]", str(cell))
    if not given and game.is_home_made:
        return [f"OWN/{int(hashlib.sha256(name_key(name).encode()).hexdigest(), 16) % 10**9:09}"]
    if not 0 < len(given) <= MAX_NUMBERS:
        raise BadValue(f"the row has over {MAX_NUMBERS} numbers" if given else "the row has no card number")
    return list(dict.fromkeys(_number(game, str(each)) for each in given))


def _number(game: Game, written: str) -> str:
    number = normal_number(written)
    if game.is_home_made and number.isdecimal():
        number = f"OWN/{number}"
    is_plain = len(number) <= 40 and number.isprintable() and number[:1].isalnum()
    if not (is_plain and re.search(r"\d|/.", number) and re.search(r"[^\d.]", number)):
        raise BadValue(f"“{written:.40}” is no card number, such as BT01/001EN")
    return game.normal_number(number)


def read_set_name(cell: object) -> str:
    """Without the code in front, as in `[TD01]Blaster Blade`."""
    return " ".join(re.sub(r"^\[[^\]]*\]", "", cell).split())[:120] if isinstance(cell, str) else ""


def _rarity(cell: object) -> str | None:
    return " ".join(cell.split())[:20] if isinstance(cell, str) and not is_nothing(cell) else None


def _image(cell: object) -> str | None:
    return cell if isinstance(cell, str) and re.fullmatch(r"https://[^\s\"'<>]{1,500}", cell) else None
