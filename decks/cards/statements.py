"""What is said of a printing, by whom, and whose word counts. No database.

Each kind of source keeps its own statement, so that files merge to the same result in any order and an
import cannot overwrite an editor.
"""

from typing import Any, Final, NamedTuple

from decks.games.base import Game
from decks.games.fields import Facts

# From the weakest to the strongest. What a card's text states ranks between an outline and a full listing.
STARTER: Final = "starter"  # ships with Cardsite
OUTLINE: Final = "outline"  # a card file without text, such as a pack list
FULL: Final = "full"  # a card file with text
EDITOR: Final = "editor"
NOT_FACTS: Final = ("name", "text", "rarity", "image")

Statement = dict[str, Any]  # facts, and the keys above
Statements = dict[str, Statement]


class Printed(NamedTuple):
    """A printing, as all its sources together describe it."""

    name: str
    facts: Facts
    text: str | None
    rarity: str
    image: str

    def as_statement(self) -> Statement:
        given = {
            "name": self.name,
            "text": self.text,
            "rarity": self.rarity or None,
            "image": self.image or None,
        }
        return {key: value for key, value in given.items() if value is not None} | self.facts


def name_in(statements: Statements) -> str:
    sources = (EDITOR, STARTER, FULL, OUTLINE)  # the engine knows a starter card by its name
    return str(next(statements[s]["name"] for s in sources if "name" in statements.get(s, ())))


def combined(game: Game, statements: Statements, era: str) -> Printed:
    weak = statements.get(STARTER, {}) | statements.get(OUTLINE, {})
    strong = statements.get(FULL, {}) | statements.get(EDITOR, {})
    name, said = name_in(statements), weak | strong
    if (text := said.get("text")) is not None:
        said = weak | game.stated_in(text, name, said) | strong
    facts = {key: value for key, value in said.items() if key not in NOT_FACTS}
    game.settle(facts, era)
    return Printed(name, facts, text, said.get("rarity") or "", said.get("image") or "")
