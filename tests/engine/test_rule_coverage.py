"""No rule goes untried, and none is cited that the rulebook lacks."""

import re
from pathlib import Path

import pytest

from decks.games.registry import GAMES

RULES_BY_LETTER = {
    "vanguard": {"V": 32, "T": 11},
    "buddyfight": {"B": 28},
    "farmilliar": {"F": 10, "H": 9},
}
TESTS = Path(__file__).parent
ENGINE = TESTS.parents[1] / "engine"

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def source_in(folder):
    return "\n".join(path.read_text(encoding="utf-8") for path in folder.rglob("*.py"))


def test_the_rulebook_has_every_rule_once(game):
    listed = [rule.id for chapter in game.rulebook.chapters for rule in chapter.rules]
    counts = RULES_BY_LETTER[game.slug].items()
    assert sorted(listed) == sorted(f"{letter}{n}" for letter, last in counts for n in range(1, last + 1))


def test_every_rule_has_a_test_named_after_it(game):
    """A ruling may cite a rule in passing, so a citation alone does not count."""
    prefixes = re.findall(r"^def test_((?:[a-z]\d+_)+)", source_in(TESTS / game.slug), re.MULTILINE)
    tested = {each.upper() for prefix in prefixes for each in prefix.split("_") if each}
    assert tested == game.rulebook.rules.keys()


def test_every_rule_that_the_engine_or_the_glossary_cites_is_in_the_rulebook(game):
    cited = set(re.findall(r'"([A-Z]\d+)"', source_in(ENGINE / game.slug)))
    assert cited
    assert cited.union(*(keyword.rules for keyword in game.rulebook.keywords)) <= game.rulebook.rules.keys()
